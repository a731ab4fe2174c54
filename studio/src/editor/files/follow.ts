// Where a statement of one version of a file is in another. It goes by the two texts alone, so it holds for
// typing, undo, a restored draft and a change on disk alike.
import { diff } from "@codemirror/merge";

import { plainText } from "./exact";

/** Both count from 1, and a column is a code point. */
export interface Spot {
    line: number;
    column: number;
}

/** Null if the statement has gone. */
export type Follower = (spot: Spot) => Spot | null;

const FIRST_SURROGATE = 0xd800;
const MOST_PAIRS = 10_000; // of changed lines that are compared for likeness

function sharedStart(a: string[], b: string[]): number {
    const index = a.findIndex((each, at) => each !== b[at]);
    return index < 0 ? a.length : index;
}

/** The index in `after` of each line of `before` that is still there, be it moved or rewritten. */
function matchLines(before: string[], after: string[]): Map<number, number> {
    const letters = new Map<string, string>();
    function spell(line: string): string {
        const letter = letters.get(line) ?? String.fromCharCode(letters.size % FIRST_SURROGATE);
        letters.set(line, letter);
        return letter;
    }
    const changes = diff(before.map(spell).join(""), after.map(spell).join(""), { scanLimit: 4000 });
    const matches = new Map<number, number>();
    const added = new Map<string, number[]>();
    let [a, b] = [0, 0];
    for (const change of changes) {
        while (a < change.fromA) matches.set(a++, b++);
        for (a = change.toA; b < change.toB; b++) {
            const line = after[b] ?? "";
            if (!added.get(line)?.push(b)) added.set(line, [b]);
        }
    }
    while (a < before.length) matches.set(a++, b++);

    before.forEach((line, index) => {
        const moved = matches.has(index) ? undefined : added.get(line)?.shift();
        if (moved !== undefined) matches.set(index, moved);
    });

    const taken = new Set(matches.values());
    const span = (from: number, to: number): number[] =>
        Array.from({ length: to - from }, (_, i) => from + i);
    for (const { fromA, toA, fromB, toB } of changes) {
        const olds = span(fromA, toA).filter((index) => !matches.has(index));
        const news = span(fromB, toB).filter((index) => !taken.has(index));
        if (olds.length * news.length > MOST_PAIRS) continue;
        const isOneForOne = olds.length === news.length;
        for (const old of olds) {
            const words = (before[old] ?? "").split(/\b/);
            const likeness = news.map((index) => sharedStart(words, (after[index] ?? "").split(/\b/)));
            const best = Math.max(...likeness);
            if (!isOneForOne && best <= 0) continue;
            const [match] = news.splice(isOneForOne ? 0 : likeness.indexOf(best), 1);
            if (match !== undefined) matches.set(old, match);
        }
    }
    return matches;
}

function makeFollower(beforeText: string, afterText: string): Follower {
    const before = plainText(beforeText).split("\n");
    const after = plainText(afterText).split("\n");
    const trim = (line: string): string => line.trim();
    const matches = matchLines(before.map(trim), after.map(trim));
    return ({ line, column }) => {
        const index = matches.get(line - 1);
        if (index === undefined) return null;
        const [was, is] = [before[line - 1] ?? "", after[index] ?? ""];
        const [wasIndent, indent] = [was.search(/\S|$/), is.search(/\S|$/)];
        const [old, now] = [[...was.trim()], [...is.trim()]];
        const at = column - 1 - wasIndent;
        if (at <= 0 || at < sharedStart(old, now))
            return { line: index + 1, column: indent + Math.max(at, 0) + 1 };

        // It is not the first of its line: look for its first words there, and on the lines that were split off.
        const words = old.slice(at).join("").split(/[;{}]/, 1).join("").trim();
        for (let next = index; next < (matches.get(line) ?? index + 1) || next === index; next++) {
            const found = after[next]?.lastIndexOf(words) ?? -1;
            if (found >= 0)
                return { line: next + 1, column: [...(after[next] ?? "").slice(0, found)].length + 1 };
        }
        return { line: index + 1, column: indent + Math.min(at, now.length) + 1 };
    };
}

const MOST_KEPT = 6;
let kept: { before: string; after: string; follower: Follower }[] = [];

export function follow(before: string, after: string, spot: Spot): Spot | null {
    if (before === after) return { line: spot.line, column: spot.column };
    const known = kept.find((each) => each.before === before && each.after === after);
    const follower = known?.follower ?? makeFollower(before, after);
    if (!known) kept = [{ before, after, follower }, ...kept].slice(0, MOST_KEPT);
    return follower(spot);
}

export function isSameSpot(a: Spot | null, b: Spot): boolean {
    return a?.line === b.line && a.column === b.column;
}
