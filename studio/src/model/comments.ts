// Which comments are a node's own: the lines just above it, and one at the end of its last line. Any other
// belongs to the place where it stands.
import type { Range } from "../protocol/language";
import type { Source } from "./source";
import { isLink } from "./syntax";
import type { TreeNode } from "./types";

export function commentsAbove(source: Source, node: TreeNode): Range[] {
    if (!node.parent || !source.beginsLine(node.from)) return [];
    const comments = source.commentsIn({ from: source.tokenBefore(node.from).to, to: node.from });
    const line = source.lineAt(node.from);
    const own = comments.filter(
        (comment, index) =>
            source.beginsLine(comment.from) && source.lineAt(comment.from) === line - comments.length + index,
    );
    const isOfFile = node.kind === "IMPORT" && own.length === line;
    return isOfFile ? [] : own;
}

export function commentAfter(source: Source, node: TreeNode): Range | undefined {
    if (!node.parent || isLink(node)) return undefined; // that one is its chain's
    const [comment] = source.commentsIn({ from: node.to, to: source.lineAround(node.to).to });
    return comment && /^[ \t;,]*$/.test(source.text.slice(node.to, comment.from)) ? comment : undefined;
}

/** A node with its own comments. */
export function extentOf(source: Source, node: TreeNode): Range {
    return {
        from: commentsAbove(source, node)[0]?.from ?? node.from,
        to: commentAfter(source, node)?.to ?? node.to,
    };
}

export function wordsOf(source: Source, comment: Range): string {
    return source
        .slice(comment)
        .replace(/^\/\/\/? ?/, "")
        .trimEnd();
}

export function commentOf(source: Source, node: TreeNode): string {
    const after = commentAfter(source, node);
    return [...commentsAbove(source, node), ...(after ? [after] : [])]
        .map((comment) => wordsOf(source, comment))
        .join("\n");
}
