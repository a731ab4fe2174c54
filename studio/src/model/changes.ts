// From rewritten stretches of text to the least changes, so that cursors and breakpoints stay where they are.
import { nodeAt } from "./lookup";
import { indentOf } from "./source";
import { nodesWithin } from "./syntax";
import { CannotEdit, type Change, type Edit, type Tree } from "./types";

export interface Patch extends Change {
    mark?: number; // where in `insert` the node to select begins
}

/** Each with its end. */
export function linesOf(text: string): string[] {
    return text.match(/[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+/g) ?? [];
}

function lengthOf(pieces: string[]): number {
    return pieces.reduce((sum, piece) => sum + piece.length, 0);
}

// Without the pieces that both begin or end with.
function trimmed(
    from: number,
    old: string[],
    fresh: string[],
): [from: number, old: string[], fresh: string[]] {
    const most = Math.min(old.length, fresh.length);
    let head = 0;
    let tail = 0;
    while (head < most && old[head] === fresh[head]) head++;
    while (head + tail < most && old.at(-1 - tail) === fresh.at(-1 - tail)) tail++;
    const middle = (pieces: string[]): string[] => pieces.slice(head, pieces.length - tail);
    return [from + lengthOf(old.slice(0, head)), middle(old), middle(fresh)];
}

function replacement(start: number, before: string, after: string): Change[] {
    const words = (text: string): string[] => text.match(/\w+|\r\n|[^]/gu) ?? [];
    const [from, old, fresh] = trimmed(start, words(before), words(after));
    return old.length || fresh.length ? [{ from, to: from + lengthOf(old), insert: fresh.join("") }] : [];
}

// For lines that were wrapped or unwrapped: the fewer are all among the more, but for their indentation.
function reindentation(start: number, old: string[], fresh: string[]): Change[] | undefined {
    const changes: Change[] = [];
    const grows = fresh.length > old.length;
    let [from, oldIndex, freshIndex] = [start, 0, 0];
    while (oldIndex < old.length || freshIndex < fresh.length) {
        const [before, after] = [old[oldIndex], fresh[freshIndex]];
        if (before !== undefined && before.replace(/^[ \t]*/, "") === after?.replace(/^[ \t]*/, "")) {
            changes.push(...replacement(from, indentOf(before), indentOf(after)));
            [from, oldIndex, freshIndex] = [from + before.length, oldIndex + 1, freshIndex + 1];
        } else if (grows && after !== undefined) {
            changes.push({ from, to: from, insert: after });
            freshIndex++;
        } else if (!grows && before !== undefined) {
            changes.push({ from, to: from + before.length, insert: "" });
            [from, oldIndex] = [from + before.length, oldIndex + 1];
        } else {
            return undefined;
        }
    }
    return changes;
}

function narrowed(text: string, patch: Patch): Change[] {
    const [from, old, fresh] = trimmed(
        patch.from,
        linesOf(text.slice(patch.from, patch.to)),
        linesOf(patch.insert),
    );
    return reindentation(from, old, fresh) ?? replacement(from, old.join(""), fresh.join(""));
}

/** Where an offset is after some changes. Text that is inserted just there comes before it. */
export function offsetAfter(changes: Change[], offset: number): number {
    return changes.reduce(
        (moved, { from, to, insert }) => (to <= offset ? moved + insert.length - (to - from) : moved),
        offset,
    );
}

/** The patches must not overlap. Without a mark among them, nothing is selected. */
export function editOf(text: string, patches: Patch[]): Edit {
    const changes: Change[] = [];
    let select: number | null = null;
    let growth = 0;
    for (const patch of [...patches].sort((a, b) => a.from - b.from || a.to - b.to)) {
        if (patch.mark !== undefined) select = patch.from + growth + patch.mark;
        growth += patch.insert.length - (patch.to - patch.from);
        for (const change of narrowed(text, patch)) {
            const last = changes.at(-1);
            if (last?.to === change.from)
                Object.assign(last, { to: change.to, insert: last.insert + change.insert });
            else changes.push(change);
        }
    }
    return { changes, select };
}

export function applyEdit(text: string, { changes }: Pick<Edit, "changes">): string {
    const pieces = changes.map(({ from, insert }, at) => text.slice(changes[at - 1]?.to ?? 0, from) + insert);
    return pieces.join("") + text.slice(changes.at(-1)?.to ?? 0);
}

/**
 * Only the compiler knows whether typed or pasted text fits. Have the result of an edit analysed as a draft, and
 * call this before keeping it: it throws CannotEdit if the edit has broken the file's structure.
 */
export function confirmEdit(before: Tree, edit: Edit, after: Tree): void {
    const mistakes = ({ analysis }: Tree): typeof analysis.diagnostics =>
        analysis.diagnostics.filter(({ isSyntax, path }) => isSyntax && path === analysis.path);
    const old = mistakes(before);
    if (mistakes(after).length > old.length) {
        const fresh = mistakes(after).find(({ message }) => !old.some((known) => known.message === message));
        const reason = fresh ? `: ${fresh.message}${fresh.hint ? `; ${fresh.hint}` : ""}` : "";
        throw new CannotEdit(`That would not be readable${reason}`.replace(/(?<!\?)$/, "."));
    }
    if (old.length) return;
    for (const node of nodesWithin(before.root).slice(1)) {
        if (edit.changes.some(({ from, to }) => from <= node.from && node.from <= to)) continue;
        const start = offsetAfter(edit.changes, node.from);
        if (nodeAt(after, start).from !== start)
            throw new CannotEdit(`That is not complete, and would swallow the \`${node.title}\` after it.`);
    }
}
