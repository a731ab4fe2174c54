// Where something new goes, given the node that the user means.
import { canPlace, type Position, type Template, type Tree, type TreeNode } from "../model";
import { siblingsOf } from "./selection";
import { upToDeclaration } from "./trees";

/** "near" is inside the node if it fits there, and otherwise after it. */
export type Relation = "near" | "before" | "after";

export function beside(node: TreeNode, side: "before" | "after"): Position[] {
    const index = siblingsOf(node).indexOf(node) + (side === "after" ? 1 : 0);
    return node.parent ? [{ parent: node.parent, index }] : [];
}

/** From the end backwards, since some children must stay last, such as an `else`, and some first. */
export function inside(parent: TreeNode): Position[] {
    if (!parent.takes) return [];
    const count = parent.children.length;
    return Array.from({ length: count + 1 }, (_, back) => ({ parent, index: count - back }));
}

/** The best first. What does not fit by the node may fit by one above it, as a new declaration does. */
export function positionsBy(tree: Tree, node: TreeNode | undefined, relation: Relation): Position[] {
    if (!node) return inside(tree.root);
    const side = relation === "before" ? "before" : "after";
    const firstArm = node.takes === "arm" || node.takes === "state" ? node.children[0] : undefined;
    return [
        ...(relation === "near" ? [...inside(node), ...(firstArm ? inside(firstArm) : [])] : []),
        ...upToDeclaration(node).flatMap((each) => beside(each, side)),
        ...upToDeclaration(node).flatMap((each) => (each === node ? [] : inside(each))),
    ];
}

export function firstFit(tree: Tree, what: Template | TreeNode, positions: Position[]): Position | undefined {
    return positions.find((position) => canPlace(tree, what, position));
}
