// What an edit does to the layout as a whole: which blocks must be spread over lines, and how far in each stands.
import { type Fragment, isOneLine } from "./fragments";
import { columnsOf, PAGE_COLUMNS, type Source } from "./source";
import { isChain, isLink, itemsOf, lineage } from "./syntax";
import { CannotEdit, type TreeNode } from "./types";

/** The children from `start` up to `end` go, with all between them, and the fragment takes their place. */
export interface Splice {
    parent: TreeNode;
    start: number;
    end: number;
    fragment?: Fragment;
    selects?: boolean;
}

/** Splices that touch. It reaches from the gap before the child at `start` to the gap before that at `end`. */
export interface Run {
    start: number;
    end: number;
    splices: Splice[];
}

/** Each of the first `gaps` gaps is in a run, whether or not it is spliced. */
export function runsOf(splices: Splice[], gaps: number): Run[] {
    const runs: Run[] = [];
    for (const splice of [...splices].sort((a, b) => a.start - b.start)) {
        const last = runs.at(-1);
        if (last?.end === splice.start) Object.assign(last, { end: splice.end }).splices.push(splice);
        else runs.push({ start: splice.start, end: splice.end, splices: [splice] });
    }
    const others = Array.from({ length: gaps }, (_, gap): Run => ({ start: gap, end: gap, splices: [] }));
    return [
        ...runs,
        ...others.filter((gap) => !runs.some(({ start, end }) => start <= gap.start && gap.start <= end)),
    ];
}

function isOfLinks({ parent, start, end, fragment }: Splice): boolean {
    if (!isChain(parent)) return false;
    return start < end ? start >= itemsOf(parent).length : fragment?.family === "arm";
}

export class Plan {
    readonly unfolded = new Set<TreeNode>(); // nodes whose braces were on one line, and will not be
    readonly emptied = new Set<TreeNode>(); // those that become `{}`; known once their lists are written

    constructor(
        readonly source: Source,
        private readonly splices: Splice[],
    ) {
        for (const splice of splices) {
            const { parent } = splice;
            const blocks = isOfLinks(splice) ? [parent, ...parent.children.filter(isLink)] : [parent];
            if (blocks.some(({ inside }) => !inside))
                throw new CannotEdit(`\`${parent.title}\` lacks a brace. Mend that in the text first.`);
            if (this.fitsOnItsLine(splice)) continue;
            // A line break inside a block spreads all the blocks around it too.
            let isOutsideBraces = isOfLinks(splice);
            for (const node of lineage(parent)) {
                if (!isOutsideBraces && this.wasFlat(node)) this.unfolded.add(node);
                isOutsideBraces = isLink(node);
            }
        }
    }

    // A statement that joins a block gets a line of its own, however short it is.
    private fitsOnItsLine(splice: Splice): boolean {
        const { parent, start, end, fragment } = splice;
        if (!fragment) return true;
        if (!isOneLine(fragment) || (start === end && fragment.family !== "value" && !isOfLinks(splice)))
            return false;
        const { source } = this;
        const line = source.lineAround(parent.inside?.to ?? 0);
        const to = source.commentsIn(line)[0]?.from ?? line.to;
        const freed = parent.children.slice(start, end).reduce((sum, node) => sum + node.to - node.from, 0);
        const kept = columnsOf(source.text.slice(line.from, to).trimEnd()) - freed;
        return kept + columnsOf(fragment.lines.join("")) + (start === end ? 1 : 0) <= PAGE_COLUMNS;
    }

    splicesOf(parent: TreeNode, ofLinks: boolean): Splice[] {
        return this.splices.filter((splice) => splice.parent === parent && isOfLinks(splice) === ofLinks);
    }

    wasFlat({ parent, inside }: TreeNode): boolean {
        return !!parent && !!inside && this.source.isOneLine(inside);
    }

    staysFlat(node: TreeNode): boolean {
        return this.wasFlat(node) && !this.unfolded.has(node);
    }

    /** Of the line on which a node will begin. */
    indentOf(node: TreeNode): string {
        if (!node.parent) return "";
        if (isLink(node)) return this.indentOf(node.parent);
        return this.source.beginsLine(node.from)
            ? this.source.indentAt(node.from)
            : this.indentInside(node.parent);
    }

    indentInside(node: TreeNode): string {
        const first = itemsOf(node).find(({ from }) => this.source.beginsLine(from));
        if (first) return this.source.indentAt(first.from);
        return node.parent ? this.indentOf(node) + this.source.step : "";
    }
}
