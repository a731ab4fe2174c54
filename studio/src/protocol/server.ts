// What the pages ask of `ploy studio`.
//
// Everything lies under the address that it prints, http://127.0.0.1:PORT/TOKEN/, so the pages use relative
// paths. A call is a POST of JSON to `api/NAME`. A refusal has a status of 400 or more, and a Refusal.
import type { Analysis, Completion, Dependencies, References } from "./language";

export interface Refusal {
    error: string; // for people
    /**
     * Of any call: "malformed", "too-large", "forbidden" (the token, Host or Origin) or "failed".
     * Of a file: "missing", "outside", "wrong-kind", "not-text" (no UTF-8), "read-only" or "conflict".
     * Of a program that must have none: "errors".
     * Of a game: "game" (its own error), "gone", "busy" or "timeout".
     */
    code: string;
}

/** A file's text is exact: it keeps its BOM and its line ends. Its path is from the folder, with `/`. */
export interface FileText {
    path: string;
    text: string;
}

export interface FileEntry {
    path: string;
    version: string; // changes with its bytes
}

export interface GameEntry {
    id: number;
    name: string;
    isOwn: boolean; // the studio runs it by itself
}

export interface Project {
    name: string;
    folder: string; // absolute
    isSample: boolean; // the folder is a temporary one
    isPartial?: boolean; // the folder is too large, and some files are not listed
    address: string; // for a game to join
    scripts: FileEntry[];
    recordings: string[];
    maps: string[];
    games: GameEntry[];
}

/** Each call, with what it takes and gives. `drafts` stand in for the files on disk, and are not written. */
export interface ServerCalls {
    project: { takes: object; gives: Project };
    read: { takes: { path: string }; gives: FileText & FileEntry };
    /** Up to `most` bytes of a recording, and 4 MiB at most, in Base64. `size` is that of the whole file. */
    readPiece: {
        takes: { path: string; offset: number; most: number };
        gives: { bytes: string; size: number };
    };
    /** Refused with "conflict" unless the file has `version`. With null it is made, with its folders. */
    write: { takes: FileText & { version: string | null }; gives: FileEntry };
    /** Writes the sample's files, and overwrites none. */
    addSample: { takes: object; gives: Project };

    /** Checks the program that the file is part of. */
    analyse: { takes: { path: string; drafts: FileText[] }; gives: Analysis };
    complete: { takes: { path: string; drafts: FileText[]; offset: number }; gives: { items: Completion[] } };
    references: { takes: { path: string; drafts: FileText[]; offset: number }; gives: References };
    dependencies: { takes: { path: string; drafts: FileText[] }; gives: Dependencies };

    /**
     * Runs the saved program that the file is part of, paused, in the place of the studio's last own game. It
     * answers once that has joined, or is refused with "errors" and what `ploy run` has said.
     */
    run: { takes: { path: string; seed?: number; map?: string }; gives: GameEntry };
    stop: { takes: object; gives: object };
    /**
     * Passes a question of game.ts on, and waits for the answer: for `seconds`, or a minute. One that finds four
     * others waiting for that game gives up after 10 s, since a browser has few connections.
     */
    ask: { takes: { game: number; question: object; seconds?: number }; gives: object };
}

/** Comes over the WebSocket `events`, at first and after each change. While one is open, a game may pause. */
export interface ProjectEvent {
    project: Project;
}
