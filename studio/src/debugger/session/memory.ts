// What the debugger keeps through a reload of the page. Each tab has its own.
import type { Agent } from "../../protocol/game";
import type { GameEntry } from "../../protocol/server";

export interface RunOptions {
    path: string | null; // of the last run
    seed: number;
    map: string | null;
}

interface Memory {
    game: GameEntry | null; // the last that was attached
    selected: Agent | null;
    shownHit: string | null;
    kin: string[]; // the paths of the files that are known to be that game's
    run: RunOptions;
}

const blank: Memory = {
    game: null,
    selected: null,
    shownHit: null,
    kin: [],
    run: { path: null, seed: 0, map: null },
};

// The path has the server's token, so what one server's games were called is not taken for another's.
const key = `debugger ${location.pathname}`;

function load(): Memory {
    try {
        return { ...blank, ...(JSON.parse(sessionStorage.getItem(key) ?? "{}") as Partial<Memory>) };
    } catch {
        return blank;
    }
}

let memory = load();

export function recall(): Memory {
    return memory;
}

export function remember(changes: Partial<Memory>): void {
    memory = { ...memory, ...changes };
    try {
        sessionStorage.setItem(key, JSON.stringify(memory));
    } catch {
        // Storage is full or switched off, so it lasts only as long as the page.
    }
}
