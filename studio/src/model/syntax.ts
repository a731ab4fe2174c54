// Walking the compiler's tree, and ours.
import type { Range, Syntax } from "../protocol/language";
import type { TreeNode } from "./types";

export function has(syntax: Syntax | undefined, flag: string): boolean {
    return syntax?.flags?.includes(flag) ?? false;
}

/** A node and all below it. */
export function syntaxWithin(syntax: Syntax): Syntax[] {
    const found = [syntax];
    for (const { items, declared, target, value, extra, body, otherwise } of found) {
        for (const part of [...(items ?? []), declared, target, value, extra, body, otherwise]) {
            if (part) found.push(part);
        }
    }
    return found;
}

/** A node and all below it, each before its children. */
export function nodesWithin(node: TreeNode): TreeNode[] {
    const found = [node];
    for (const { children } of found) for (const child of children) found.push(child);
    return found;
}

/** A node and all above it, the innermost first. */
export function lineage(node: TreeNode): TreeNode[] {
    const found: TreeNode[] = [];
    for (let at: TreeNode | null = node; at; at = at.parent) found.push(at);
    return found;
}

export function indexOf(node: TreeNode): number {
    return node.parent?.children.indexOf(node) ?? 0;
}

export function contains(range: Range, offset: number): boolean {
    return range.from <= offset && offset < range.to;
}

export function isOneOf(node: { kind: string } | null | undefined, ...kinds: string[]): boolean {
    return kinds.includes(node?.kind ?? "");
}

/** Whether each of its statements is an arm of its own. */
export function isFork(node: TreeNode | null): boolean {
    return isOneOf(node, "FIRST", "RACE", "ALL");
}

/** Whether an `else` can follow its closing brace. */
export function isChain(node: TreeNode | null): boolean {
    return isOneOf(node, "IF", "TRY", "WITH");
}

/** Whether it is such an `else` or `else if`. These are the last children of their chain. */
export function isLink(node: TreeNode): boolean {
    return node.family === "arm" && isChain(node.parent);
}

/** The children that stand between its braces. */
export function itemsOf(node: TreeNode): TreeNode[] {
    return node.children.filter((child) => !isLink(child));
}
