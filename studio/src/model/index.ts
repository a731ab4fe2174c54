// All that the editor needs of the model. Nothing here changes its arguments or touches the page. An edit is for
// the text of the tree that it was given; one that cannot be made throws CannotEdit.
import type { Analysis, Diagnostic, References } from "../protocol/language";
import { CannotEdit, type Edit, type Position, type Template, type Tree, type TreeNode } from "./types";

export * from "./types";

function pending(...given: unknown[]): never {
    throw new CannotEdit(`The model cannot do this yet (${given.length}).`);
}

/** `text` must be the very text that was analysed. */
export const buildTree: (text: string, analysis: Analysis) => Tree = pending;
export const templates: (analysis: Analysis) => Template[] = pending;

/** The innermost node, or the root. */
export const nodeAt: (tree: Tree, offset: number) => TreeNode = pending;
/** Both count from 1, and a column is a code point, as in the debugger. */
export const nodeAtPoint: (tree: Tree, line: number, column: number) => TreeNode = pending;
export const pointOf: (tree: Tree, node: TreeNode) => { line: number; column: number } = pending;
export const nodeByKey: (tree: Tree, key: string) => TreeNode | null = pending;
/** Those of this file, by the key of the innermost node. */
export const diagnosticsByNode: (tree: Tree) => Map<string, Diagnostic[]> = pending;

/** Whether a template can be inserted there, or a node moved there. Quick enough for each move of the mouse. */
export const canPlace: (tree: Tree, what: Template | TreeNode, position: Position) => boolean = pending;
export const insert: (tree: Tree, template: Template, position: Position) => Edit = pending;
/** The index counts the children as they are before the move. */
export const move: (tree: Tree, node: TreeNode, position: Position) => Edit = pending;
/** `nodes` are siblings next to each other, in any order. */
export const wrap: (tree: Tree, nodes: TreeNode[], template: Template) => Edit = pending;
export const unwrap: (tree: Tree, node: TreeNode) => Edit = pending;
export const remove: (tree: Tree, nodes: TreeNode[]) => Edit = pending;
/** Script text, with the comments, for the clipboard. */
export const copy: (tree: Tree, nodes: TreeNode[]) => string = pending;
export const paste: (tree: Tree, text: string, position: Position) => Edit = pending;
/** "" leaves an optional slot out. Clauses such as `else` and `every` are slots too. */
export const setSlot: (tree: Tree, node: TreeNode, key: string, text: string) => Edit = pending;
/** Plain lines. A declaration's or a field's become its documentation. */
export const setComment: (tree: Tree, node: TreeNode, comment: string) => Edit = pending;
/** Without a name it takes a free one. Selects the call. */
export const extract: (tree: Tree, nodes: TreeNode[], name?: string) => Edit = pending;
/** An edit for each path, from the server's `references` at the offset of a name. */
export const rename: (references: References, name: string) => Map<string, Edit> = pending;

export const applyEdit: (text: string, edit: Edit) => string = pending;
/**
 * Only the compiler knows whether typed or pasted text fits. Have the result of an edit analysed as a draft, and
 * call this before keeping it: it throws CannotEdit if the edit has broken the file's structure.
 */
export const confirmEdit: (before: Tree, edit: Edit, after: Tree) => void = pending;
