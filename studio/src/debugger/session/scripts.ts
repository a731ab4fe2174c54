// Which file of the project each file of the game is. A game may know them under another folder.
import type { Breakpoint, GameProgram, Place } from "../../protocol/game";
import type { FileText } from "../../protocol/server";
import type { Point, Stop } from "../../workbench";

export interface Script {
    name: string; // the game's
    path: string; // the project's
    isSame: boolean; // if not, a line in one says nothing of the other
}

function commonEnding(name: string, path: string): number {
    const ours = path.split("/").reverse();
    const theirs = name.split(/[/\\]/).reverse();
    const apart = ours.findIndex((part, index) => part !== theirs[index]);
    return apart < 0 ? ours.length : apart;
}

/** Without what moves no statement: a BOM, and the kind of line end. */
function plain(text: string): string {
    return text.replace(/^\uFEFF/, "").replaceAll("\r\n", "\n");
}

/** Pairs files one to one: by the longest common ending, then by equal text, then by the shortest path. */
export function matchScripts(files: GameProgram["files"], saved: FileText[]): Script[] {
    const pairs = files.flatMap((file) =>
        saved.flatMap(({ path, text }) => {
            const parts = commonEnding(file.name, path);
            return parts ? [{ name: file.name, path, parts, isSame: plain(text) === plain(file.text) }] : [];
        }),
    );
    pairs.sort(
        (a, b) => b.parts - a.parts || Number(b.isSame) - Number(a.isSame) || a.path.length - b.path.length,
    );
    const scripts: Script[] = [];
    for (const { name, path, isSame } of pairs) {
        const isTaken = scripts.some((script) => script.name === name || script.path === path);
        if (!isTaken) scripts.push({ name, path, isSame });
    }
    return scripts;
}

export function asReloaded(scripts: Script[]): Script[] {
    return scripts.map((script) => ({ ...script, isSame: true }));
}

/** The name of what the file `from` imports, as the compiler spells it. */
export function resolveImport(from: string, imported: string): string {
    const parts = from.split("/").slice(0, -1);
    for (const part of imported.split(/[/\\]/)) {
        const last = parts.at(-1);
        if (part === ".." && last && last !== "..") parts.pop();
        else if (part !== "." && part !== "") parts.push(part);
    }
    return parts.join("/");
}

/** Null unless the project has the very text that the game runs. */
export function pointOf(scripts: Script[], place: Place): Point | null {
    const script = scripts.find(({ name }) => name === place.file);
    return script?.isSame ? { path: script.path, line: place.line, column: place.column } : null;
}

export function breakpointOf(scripts: Script[], stop: Stop): Breakpoint | null {
    const script = scripts.find(({ path }) => path === stop.path);
    if (!script?.isSame) return null;
    return { file: script.name, line: stop.line, column: stop.column, agent: stop.agent?.id };
}

export function lastPart(path: string): string {
    return path.split(/[/\\]/).at(-1) ?? path;
}
