// Finding nodes.
import type { Diagnostic } from "../protocol/language";
import { firstIndex } from "./source";
import type { Tree, TreeNode } from "./types";

/** The innermost node that an offset lies in or just after, or the root. */
export function nodeAt(tree: Tree, offset: number): TreeNode {
    for (let node = tree.root; ;) {
        const { children } = node;
        const child = children[firstIndex(children.length, (at) => (children[at]?.from ?? 0) > offset) - 1];
        const isInside = child && (offset < child.to || (offset === child.to && child.family !== "arm"));
        if (!isInside) return node;
        node = child;
    }
}

/** Both count from 1, and a column is a code point, as in the debugger. */
export function nodeAtPoint(tree: Tree, line: number, column: number): TreeNode {
    const start = tree.source.lineStarts[line - 1];
    if (start === undefined) return tree.root;
    const characters = [...tree.source.slice(tree.source.lineAround(start))];
    return nodeAt(tree, start + characters.slice(0, Math.max(column - 1, 0)).join("").length);
}

/** Where a node begins. */
export function pointOf({ source }: Tree, node: TreeNode): { line: number; column: number } {
    const before = source.slice({ from: source.lineStart(node.from), to: node.from });
    return { line: source.lineAt(node.from) + 1, column: [...before].length + 1 };
}

export function nodeByKey(tree: Tree, key: string): TreeNode | null {
    let node: TreeNode | undefined = tree.root;
    while (node && node.key !== key)
        node = node.children.find((child) => `${key}/`.startsWith(`${child.key}/`));
    return node ?? null;
}

/** Those of this file, by the key of the innermost node. */
export function diagnosticsByNode(tree: Tree): Map<string, Diagnostic[]> {
    const found = new Map<string, Diagnostic[]>();
    for (const diagnostic of tree.analysis.diagnostics) {
        if (diagnostic.path !== tree.analysis.path) continue;
        const { key } = nodeAt(tree, diagnostic.from);
        found.set(key, [...(found.get(key) ?? []), diagnostic]);
    }
    return found;
}

/** The errors that lie in a node. */
export function errorsIn({ analysis }: Tree, node: TreeNode): Diagnostic[] {
    return analysis.diagnostics.filter(
        ({ path, severity, from }) =>
            path === analysis.path && severity === "error" && node.from <= from && from <= node.to,
    );
}
