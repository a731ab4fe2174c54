// Script text on its way to a new place.
import { commentAfter, commentsAbove, extentOf } from "./comments";
import { indentOf, LINE_END, type Source } from "./source";
import { indexOf, isLink } from "./syntax";
import type { Family, TreeNode } from "./types";

/** As much of a node as decides where it can stand. */
export interface Sort {
    kind: string;
    family: Family;
    word: string; // that it begins with, if it is an arm or an override
}

export interface Fragment extends Sort {
    lines: string[]; // as they would be at the margin
    start: number; // the line on which its first node begins, after any comments
}

export function sortOf(source: Source, node: TreeNode): Sort {
    const word = node.kind === "ARM" ? node.title : source.slice(source.tokenAfter(node.from));
    return { kind: node.kind, family: node.family, word };
}

function dedented(line: string, margin: string): string {
    return line.trim() ? line.slice(Math.min(margin.length, indentOf(line).length)) : "";
}

/** Siblings from `first` to `last`, with their own comments and all between them. */
export function fragmentOf(source: Source, first: TreeNode, last = first): Fragment {
    const { parent } = first;
    if (first !== last && parent?.inside && source.isOneLine(parent.inside) && !isLink(first)) {
        // They leave the braces that kept them on one line.
        const each = parent.children.slice(indexOf(first), indexOf(last) + 1);
        return {
            ...fragmentOf(source, first),
            lines: each.flatMap((node) => fragmentOf(source, node).lines),
        };
    }
    const comment = commentAfter(source, last);
    // Comments in a column stay in it, if more than one of them may be here.
    const space =
        comment && first !== last ? source.text.slice(last.to, comment.from).replace(/[;,]/g, "") : "";
    const text =
        source.text.slice(extentOf(source, first).from, last.to) +
        (last.family === "value" ? "," : "") +
        (comment ? (space || " ") + source.slice(comment) : "");
    const margin = source.indentAt(first.from);
    return {
        ...sortOf(source, first),
        lines: text.split(LINE_END).map((line) => dedented(line, margin)),
        start: commentsAbove(source, first).length,
    };
}

export function indented(lines: string[], indent: string): string[] {
    return lines.map((line) => line && indent + line);
}

/** Lines in a block for each heading, the outermost first. */
export function nested(source: Source, headings: string[], lines: string[]): string[] {
    return headings.reduceRight((inner, heading) => {
        const opening = `${heading} {`.trimStart();
        return inner.length ? [opening, ...indented(inner, source.step), "}"] : [`${opening}}`];
    }, lines);
}

export function isOneLine({ lines }: Fragment): boolean {
    return lines.length === 1 && !lines[0]?.includes("//");
}
