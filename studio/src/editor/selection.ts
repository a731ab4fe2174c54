// Selecting nodes, folding them, and going from one place in the project to another.
import { EditorView } from "@codemirror/view";
import { create } from "zustand";

import { CannotEdit, nodeAt, nodeAtPoint, type Tree, type TreeNode } from "../model";
import { type Point, useWorkbench } from "../workbench";
import { fromSaved } from "./breakpoints";
import { amend, dispatch, scriptAt } from "./files/documents";
import { positionsIn } from "./files/exact";
import { type Current, current, followNode, upToDeclaration, selecting } from "./trees";

export function siblingsOf(node: TreeNode): TreeNode[] {
    return node.parent?.children ?? [];
}

/** `nodes` are of the script's own tree. The caret goes to the last, or to `offset`. */
export function select(
    path: string,
    nodes: TreeNode[],
    options: { offset?: number; turn?: number } = {},
): void {
    const script = scriptAt(path);
    if (!script) return;
    const { offset = nodes.at(-1)?.from, turn = script.turn + 1 } = options;
    const view = { ...selecting(script, nodes), turn, leader: "tree" } as const;
    if (offset === undefined || script.tree?.text !== script.text) return amend(path, view);
    const anchor = positionsIn(script.text)(offset);
    dispatch(
        path,
        { selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { yMargin: 80 }) },
        view,
    );
}

/** Selects the siblings from where the selection began up to `node`. */
export function extendSelection({ path, selection }: Current, node: TreeNode): void {
    const siblings = siblingsOf(node);
    const [from, to] = [siblings.indexOf(selection[0] ?? node), siblings.indexOf(node)];
    if (from < 0) return select(path, [node]);
    select(path, from <= to ? siblings.slice(from, to + 1) : siblings.slice(to, from + 1).reverse());
}

export type Way = "previous" | "next" | "out" | "in";

export function neighbour({ tree, selection }: Current, way: Way): TreeNode | undefined {
    const node = selection.at(-1);
    if (!node) return tree.root.children[0];
    const beside = (each: TreeNode, step: number): TreeNode | undefined =>
        siblingsOf(each)[siblingsOf(each).indexOf(each) + step];
    if (way === "in") return node.children[0];
    if (way === "out") return upToDeclaration(node)[1];
    if (way === "previous") return beside(node, -1) ?? upToDeclaration(node)[1];
    return upToDeclaration(node).flatMap((each) => beside(each, 1) ?? [])[0];
}

export function toggleCollapsed({ path, collapsed, selection }: Current, node: TreeNode): void {
    const now = new Set(collapsed);
    if (!now.delete(node) && node.children.length > 0) now.add(node);
    amend(path, { collapsed: now });
    if (selection.some((each) => upToDeclaration(each).includes(node))) select(path, [node]);
}

/** Folds every declaration, or if anything is folded opens all. */
export function toggleAllCollapsed({ path, tree, collapsed, selection }: Current): void {
    const folded = collapsed.size > 0 ? [] : tree.root.children.filter((node) => node.children.length > 0);
    amend(path, { collapsed: new Set(folded) });
    select(path, folded.length > 0 ? selection.flatMap(upToDeclaration).slice(-1) : selection);
}

export async function show(path: string): Promise<Current> {
    if (!scriptAt(path)) throw new CannotEdit(`${path} is not a file of this folder.`);
    useWorkbench.setState({ path });
    return current(path);
}

export async function showOffset(path: string, offset: number): Promise<void> {
    const { tree } = await show(path);
    select(path, [nodeAt(tree, offset)], { offset: Math.min(offset, tree.text.length) });
}

export async function reveal(point: Point): Promise<void> {
    const { path, tree } = await show(point.path);
    const [now] = fromSaved([point], path, tree.text);
    if (!now) throw new CannotEdit(`Line ${point.line} of ${path} is gone from the unsaved text.`);
    select(path, [nodeAtPoint(tree, now.line, now.column)]);
}

/** The calls that have been stepped into, the latest last. */
export const useTrail = create<{ calls: { path: string; tree: Tree; node: TreeNode }[] }>(() => ({
    calls: [],
}));

export async function stepInto({ path, tree }: Current, node: TreeNode): Promise<void> {
    const callee = tree.analysis.declarations.find(
        ({ kind, name }) => name === node.calls && ["strategy", "function", "command"].includes(kind),
    );
    if (!callee) throw new CannotEdit(`${node.calls} is not declared.`);
    if (callee.path === null || !callee.range)
        throw new CannotEdit(`${callee.name} comes with the game, so it has no tree here.`);
    const there = await show(callee.path);
    const target = upToDeclaration(nodeAt(there.tree, callee.range.from)).slice(-1);
    amend(there.path, { collapsed: new Set([...there.collapsed].filter((each) => each !== target[0])) });
    select(there.path, target);
    useTrail.setState(({ calls }) => ({ calls: [...calls, { path, tree, node }] }));
}

export async function stepBack(): Promise<void> {
    const { calls } = useTrail.getState();
    const last = calls.at(-1);
    if (!last) return;
    useTrail.setState({ calls: calls.slice(0, -1) });
    const { tree } = await show(last.path);
    const node = followNode(last.tree, tree, last.node);
    if (node) select(last.path, [node]);
}
