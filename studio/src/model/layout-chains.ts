// The gaps before each `else` of an `if`, a `try` or a `with`. As in `ploy fmt`, an `else` follows the closing brace
// of a block that has lines of its own, and begins a line after one that has not, unless all fits on one line.
import type { Patch } from "./changes";
import { extentOf } from "./comments";
import { type Fragment, indented } from "./fragments";
import { type Plan, type Run, runsOf } from "./layout-plan";
import { columnsOf, PAGE_COLUMNS } from "./source";
import { isLink, itemsOf } from "./syntax";
import type { TreeNode } from "./types";

/** The chain itself stands for its first block. */
type Part = TreeNode | Fragment;

function isFlat(plan: Plan, part: Part): boolean {
    if ("lines" in part) return part.lines.length === part.start + 1;
    return plan.emptied.has(part) || plan.staysFlat(part);
}

function hasCommentAbove({ source }: Plan, part: Part): boolean {
    return "lines" in part ? part.start > 0 : extentOf(source, part).from < part.from;
}

function endOf(part: TreeNode): number {
    return part.inside ? part.inside.to + 1 : part.to;
}

function widthOf(plan: Plan, part: Part): number {
    if ("lines" in part) return columnsOf(part.lines.join(""));
    const to = plan.emptied.has(part) && part.inside ? part.inside.from : endOf(part) - 1;
    return columnsOf(plan.source.flat({ from: part.from, to: endOf(part) }).slice(0, to - part.from + 1));
}

function fitsOneLine(plan: Plan, chain: TreeNode, parts: Part[]): boolean {
    if (!parts.every((part) => isFlat(plan, part) && (part === chain || !hasCommentAbove(plan, part))))
        return false;
    const width = parts.reduce((sum, part) => sum + widthOf(plan, part) + 1, -1);
    return columnsOf(plan.indentOf(chain)) + width <= PAGE_COLUMNS;
}

export function patchesForChain(plan: Plan, chain: TreeNode): Patch[] {
    const { source } = plan;
    const old = [chain, ...chain.children.filter(isLink)];
    if (old.some(({ inside }) => !inside)) return [];
    const shift = itemsOf(chain).length;
    const splices = plan
        .splicesOf(chain, true)
        .map((splice) => ({ ...splice, start: splice.start - shift, end: splice.end - shift }));
    const runs = runsOf(splices, old.length - 1).sort((a, b) => a.start - b.start);
    const fragmentsOf = (run: Run): Fragment[] => run.splices.flatMap(({ fragment }) => fragment ?? []);
    const parts = [
        chain,
        ...runs.flatMap((run) => [...fragmentsOf(run), ...old.slice(run.end + 1, run.end + 2)]),
    ];
    const isOneLine = fitsOneLine(plan, chain, parts);
    const indent = plan.indentOf(chain);
    const lineBreak = source.lineEnd + indent;

    const gapAfter = (index: number): { from: number; to: number } => {
        const next = old[index + 1];
        return { from: endOf(old[index] ?? chain), to: next ? extentOf(source, next).from : chain.to };
    };
    const jointOf = (before: Part, after: Part): string =>
        hasCommentAbove(plan, after) || (!isOneLine && isFlat(plan, before)) ? lineBreak : " ";

    return runs.flatMap((run): Patch[] => {
        const first = old[run.start] ?? chain;
        const next = old[run.end + 1];
        const gaps = [run.start, ...run.splices.flatMap(({ start, end }) => (start < end ? end : []))].map(
            gapAfter,
        );
        const comments = gaps
            .flatMap((gap) => source.commentsIn(gap))
            .map((comment) => source.slice(comment));
        const isAsItWas =
            isFlat(plan, first) === plan.wasFlat(first) && isOneLine === source.isOneLine(chain);
        if (!run.splices.length && (comments.length || isAsItWas)) return [];

        const patch: Patch = { from: gapAfter(run.start).from, to: gapAfter(run.end).to, insert: "" };
        if (comments.length) patch.insert = ` ${comments.join(lineBreak)}`;
        let before: Part = first;
        const join = (after: Part): void => {
            patch.insert += comments.length && before === first ? lineBreak : jointOf(before, after);
        };
        for (const { fragment, selects } of run.splices) {
            if (!fragment) continue;
            join(fragment);
            const lines = indented(fragment.lines, indent).map((line) => line + source.lineEnd);
            if (selects) patch.mark = patch.insert.length + lines.slice(0, fragment.start).join("").length;
            patch.insert += lines.join("").trim();
            before = fragment;
        }
        const endsInComment = before === first ? comments.length > 0 : /\/\/[^\r\n"]*$/.test(patch.insert);
        if (next && endsInComment) patch.insert += lineBreak;
        else if (next) join(next);
        else if (endsInComment && source.text.slice(chain.to, source.lineAround(chain.to).to).trim())
            patch.insert += lineBreak;
        return [patch];
    });
}
