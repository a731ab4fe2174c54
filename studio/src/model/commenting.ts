// Writing a node's own comments.
import { commentAfter, commentsAbove, wordsOf } from "./comments";
import { stretchOf } from "./edits";
import { fragmentOf } from "./fragments";
import { editFor } from "./layout";
import { LINE_END } from "./source";
import { indexOf, isOneOf } from "./syntax";
import { CannotEdit, type Edit, type Tree, type TreeNode } from "./types";

function markerFor(node: TreeNode): string {
    const isDeclared = node.family === "declaration" && node.kind !== "IMPORT";
    return isDeclared || isOneOf(node, "FIELD", "ENUM_VALUE") ? "///" : "//";
}

/** Plain lines. A declaration's or a field's become its documentation. */
export function setComment(tree: Tree, node: TreeNode, comment: string): Edit {
    const { source } = tree;
    const stretch = stretchOf([node]);
    if (comment === node.comment) return { changes: [], select: node.from };
    if (comment.includes("\0")) throw new CannotEdit("A comment cannot have a null character.");
    const words = comment.trim() ? comment.trimEnd().split(LINE_END) : [];
    const [oldAbove, oldAfter] = [commentsAbove(source, node), commentAfter(source, node)];

    // What stands above a file's first import is about the file, so that one's goes after it.
    if (node.kind === "IMPORT" && indexOf(node) === 0 && !oldAbove.length && words.length) {
        const change = { from: node.to, to: oldAfter?.to ?? node.to, insert: ` // ${words.join(" ")}` };
        const endsLine = !source.text.slice(change.to, source.lineAround(node.to).to).trim();
        if (endsLine) return { changes: [change], select: node.from };
    }

    const fragment = fragmentOf(source, node);
    const code = fragment.lines.slice(fragment.start);
    if (oldAfter) {
        const isAlone = words.length === 1 && !oldAbove.length;
        const after = isAlone || words.at(-1) === wordsOf(source, oldAfter) ? words.pop() : undefined;
        const bare = code.pop()?.slice(0, oldAfter.from - oldAfter.to - 1) ?? "";
        const space = /[ \t]*$/.exec(source.text.slice(node.to, oldAfter.from))?.[0] ?? "";
        code.push(after === undefined ? bare : `${bare}${space}// ${after}`.trimEnd());
    }
    const above = words.map((line) => `${markerFor(node)} ${line}`.trimEnd());
    const written = { ...fragment, lines: [...above, ...code], start: above.length };
    return editFor(tree, [{ ...stretch, fragment: written, selects: true }]);
}
