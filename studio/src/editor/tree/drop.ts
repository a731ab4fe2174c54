// What dropping something at a point of the layout would do.
import { canPlace, type Position, type Template, type Tree, type TreeNode } from "../../model";
import type { ScreenPoint } from "../overlay";
import { beside, inside } from "../placing";
import { upToDeclaration } from "../trees";
import { type Box, type Card, cardFor, type Layout, LEVEL_GAP, SIBLING_GAP } from "./layout";

export type Drop = { tree: Tree; label: string } & (
    { position: Position; line: Box; parent: Card | undefined } | { wrapped: Card }
);

const EDGE = 0.28; // the part of a card, at each end, that means "beside"
const LINE = { length: 110, thickness: 3 };

function distance(box: Box, { x, y }: ScreenPoint, isRight: boolean): number {
    const across = Math.max(box.x - x, 0, x - box.x - box.width);
    const down = Math.max(box.y - y, 0, y - box.y - box.height);
    return isRight ? across + 4 * down : 4 * across + down; // a card's row matters more than its level
}

function lineAt(layout: Layout, { parent, index }: Position): Box {
    const [next, previous] = [index, index - 1].map(
        (at) => parent.children[at] && layout.cards.get(parent.children[at]),
    );
    const sibling = next ?? previous;
    const { length, thickness } = LINE;
    const lying = (x: number, y: number): Box => ({
        x,
        y: y - thickness / 2,
        width: length,
        height: thickness,
    });
    if (sibling && (layout.growth === "right" || !sibling.parent)) {
        const { y, height } = sibling.bounds;
        return lying(sibling.x, next ? y - SIBLING_GAP / 2 : y + height + SIBLING_GAP / 2);
    }
    if (sibling) {
        const x = next ? sibling.x - SIBLING_GAP : sibling.x + sibling.width + SIBLING_GAP;
        return { x: x - thickness / 2, y: sibling.y - 4, width: thickness, height: sibling.height + 8 };
    }
    const card = cardFor(layout, parent);
    if (!card) return lying(0, 0);
    return layout.growth === "right"
        ? lying(card.x + card.width + LEVEL_GAP, card.y + card.height / 2)
        : lying(card.x + (card.width - length) / 2, card.y + card.height + LEVEL_GAP);
}

function describe({ parent, index }: Position, near: TreeNode | undefined): string {
    const [next, previous] = [parent.children[index], parent.children[index - 1]];
    if (parent === near) return `into ${parent.title}`;
    if (previous && (previous === near || !next)) return `after ${previous.title}`;
    return next ? `before ${next.title}` : "here";
}

export function dropAt(
    tree: Tree,
    layout: Layout,
    what: Template | TreeNode,
    point: ScreenPoint,
): Drop | null {
    const isRight = layout.growth === "right";
    let card: Card | undefined;
    for (const each of layout.cards.values())
        if (!card || distance(each, point, isRight) < distance(card, point, isRight)) card = each;
    const fitting = (positions: Position[]): Drop | null => {
        const position = positions.find((each) => canPlace(tree, what, each));
        if (!position) return null;
        const label = describe(position, card?.node);
        return {
            tree,
            label,
            position,
            line: lineAt(layout, position),
            parent: layout.cards.get(position.parent),
        };
    };
    if (!card) return fitting(inside(tree.root));
    if ("key" in what && upToDeclaration(card.node).includes(what)) return null;

    const along =
        isRight || !card.parent ? (point.y - card.y) / card.height : (point.x - card.x) / card.width;
    const isBeyond = isRight ? point.x > card.x + card.width : point.y > card.y + card.height;
    const isCentral = (along > EDGE && along < 1 - EDGE) || (isBeyond && along > -EDGE && along < 1 + EDGE);
    const side = along < 0.5 ? "before" : "after";
    const canWrap = "canWrap" in what && what.canWrap && card.node.family === "statement";
    const wrapping =
        canWrap && !isBeyond ? { tree, label: `around ${card.node.title}`, wrapped: card } : null;
    return (
        (isCentral ? (fitting(inside(card.node)) ?? wrapping) : null) ??
        fitting([
            ...beside(card.node, side),
            ...inside(card.node),
            ...upToDeclaration(card.node).flatMap((each) => beside(each, "after")),
        ])
    );
}
