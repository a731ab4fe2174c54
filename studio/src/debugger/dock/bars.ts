// Laying out an agent's runs as nested bars.
import type { Run } from "../../protocol/game";

export interface Bar {
    run: Run;
    row: number;
    // In ticks. The whole number is the moment after that tick, so a bar covers those at which it was running.
    left: number;
    right: number;
}

/** A run that begins and ends in one tick fits between the one before and the one after. */
function extentOf({ start, end }: Run): { left: number; right: number } {
    if (start !== null && start === end) return { left: start - 0.7, right: start - 0.3 };
    return { left: start === null ? -Infinity : start - 0.3, right: end === null ? Infinity : end - 0.7 };
}

interface Block extends Bar {
    inside: Block[];
    height: number; // in rows, with all that is inside
}

/** Gives each block, in order of start, the topmost rows that are free. Returns how many are used. */
function pack(blocks: Block[]): number {
    const freeFrom: number[] = [];
    for (const block of blocks.sort((a, b) => Number(a.left > b.left) - Number(a.left < b.left))) {
        const isFree = (row: number): boolean =>
            freeFrom.slice(row, row + block.height).every((from) => from <= block.left + 1e-6);
        while (!isFree(block.row)) block.row++;
        for (let row = block.row; row < block.row + block.height; row++) freeFrom[row] = block.right;
    }
    return freeFrom.length;
}

/** Each run lies under its parent, and runs that go on side by side get rows of their own. */
export function layOutBars(runs: Run[]): { bars: Bar[]; rows: number } {
    const blocks = runs.map((run): Block => ({ run, ...extentOf(run), row: 0, inside: [], height: 1 }));
    const roots: Block[] = [];
    for (const block of blocks) (blocks[block.run.parent ?? -1]?.inside ?? roots).push(block);

    const outsideIn = [...roots];
    for (const block of outsideIn) for (const inner of block.inside) outsideIn.push(inner);
    for (const block of [...outsideIn].reverse()) block.height += pack(block.inside);
    const rows = pack(roots);
    for (const block of outsideIn) for (const inner of block.inside) inner.row += block.row + 1;
    return { bars: outsideIn, rows };
}
