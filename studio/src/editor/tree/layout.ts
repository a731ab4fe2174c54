// Where each node's card lies. Declarations are stacked as in the text, and siblings keep their order.
import { hierarchy, tree as tidyTree } from "d3-hierarchy";

import type { Tree, TreeNode } from "../../model";

export type Growth = "right" | "down";

export interface Box {
    x: number;
    y: number;
    width: number;
    height: number;
}

export interface Card extends Box {
    node: TreeNode;
    parent: Card | null;
    level: number; // 1 for a declaration
    index: number; // among its siblings
    isTall: boolean; // the detail has a line of its own
    bounds: Box; // with all below it
}

export interface Layout {
    growth: Growth;
    cards: Map<TreeNode, Card>; // in the order of the text, less what is collapsed away
    bounds: Box;
}

/** The width of a card's title or detail. */
export type Measure = (text: string, part: "title" | "detail") => number;

// These agree with tree.css.
const LOW = 26;
const TALL = 40;
const CHROME = 39; // border, padding and icon
const TEXT_GAP = 6;
const COMMENT_ICON = 17;

const WIDEST = { leaf: 310, parent: 215, declaration: 180 };
const WIDEST_LOW_PARENT = 130;
export const LEVEL_GAP = 34;
export const SIBLING_GAP = 7;
const TREE_GAP = 22;

function sized(
    node: TreeNode,
    isParent: boolean,
    measure: Measure,
): Pick<Card, "width" | "height" | "isTall"> {
    const title = CHROME + measure(node.title, "title") + (node.comment ? COMMENT_ICON : 0);
    const detail = node.detail ? measure(node.detail, "detail") : 0;
    const inline = title + (detail && detail + TEXT_GAP);
    const isTall = detail > 0 && inline > (isParent ? WIDEST_LOW_PARENT : WIDEST.leaf);
    // A declaration's card pushes all its tree aside, so only its name may widen it.
    const widest = !isParent
        ? WIDEST.leaf
        : node.family === "declaration"
          ? WIDEST.declaration
          : WIDEST.parent;
    const width = Math.min(
        isTall ? Math.max(title, CHROME + detail) : inline,
        Math.max(widest, title),
        WIDEST.leaf,
    );
    return { width: 2 * Math.ceil(width / 2), height: isTall ? TALL : LOW, isTall };
}

function around(boxes: Box[]): Box {
    const x = boxes.reduce((least, box) => Math.min(least, box.x), Infinity);
    const y = boxes.reduce((least, box) => Math.min(least, box.y), Infinity);
    const right = boxes.reduce((most, box) => Math.max(most, box.x + box.width), -Infinity);
    const bottom = boxes.reduce((most, box) => Math.max(most, box.y + box.height), -Infinity);
    return boxes.length > 0
        ? { x, y, width: right - x, height: bottom - y }
        : { x: 0, y: 0, width: 0, height: 0 };
}

type ChildrenOf = (card: Card) => Card[];

/** A parent is level with its first child, so that an edit moves only what follows it. Gives the lower edge. */
function growRight(card: Card, x: number, top: number, childrenOf: ChildrenOf, rowHeight = 0): number {
    let row = rowHeight;
    for (let first: Card | undefined = card; first; first = childrenOf(first)[0])
        row = Math.max(row, first.height);
    card.x = x;
    card.y = top + (row - card.height) / 2;
    let bottom = top + row;
    childrenOf(card).forEach((child, index) => {
        const next = x + card.width + LEVEL_GAP;
        bottom =
            index === 0
                ? growRight(child, next, top, childrenOf, row)
                : growRight(child, next, bottom + SIBLING_GAP, childrenOf);
    });
    return bottom;
}

function growDown(root: Card, top: number, childrenOf: ChildrenOf): number {
    const placed = tidyTree<Card>()
        .nodeSize([1, TALL + LEVEL_GAP])
        .separation(
            (a, b) => (a.data.width + b.data.width) / 2 + SIBLING_GAP * (a.parent === b.parent ? 2 : 4),
        )(hierarchy(root, childrenOf))
        .descendants();
    const left = placed.reduce((least, { x, data }) => Math.min(least, x - data.width / 2), 0);
    for (const { x, y, data } of placed) {
        data.x = Math.round(x - data.width / 2 - left);
        data.y = top + y;
    }
    return placed.reduce((most, { data }) => Math.max(most, data.y + data.height), top);
}

/** It recurses as deep as blocks nest, which the compiler limits. */
export function layOut(
    tree: Tree,
    collapsed: ReadonlySet<TreeNode>,
    growth: Growth,
    measure: Measure,
): Layout {
    const cards = new Map<TreeNode, Card>();
    const children = new Map<Card, Card[]>();
    const childrenOf: ChildrenOf = (card) => children.get(card) ?? [];
    function makeCard(node: TreeNode, index: number, parent: Card | null): Card {
        const isNarrow = node.takes !== null || (growth === "down" && parent !== null);
        const box = { x: 0, y: 0, ...sized(node, isNarrow, measure) };
        const card = { ...box, node, parent, index, level: (parent?.level ?? 0) + 1, bounds: box };
        cards.set(node, card);
        if (!collapsed.has(node))
            children.set(
                card,
                node.children.map((child, at) => makeCard(child, at, card)),
            );
        return card;
    }
    const roots = tree.root.children.map((node, index) => makeCard(node, index, null));

    let top = 0;
    roots.forEach((root, index) => {
        const bottom =
            growth === "right" ? growRight(root, 0, top, childrenOf) : growDown(root, top, childrenOf);
        const isListed = [root, roots[index + 1]].every((each) => each && childrenOf(each).length === 0);
        top = bottom + (isListed ? SIBLING_GAP : TREE_GAP);
    });
    for (const card of [...cards.values()].reverse())
        card.bounds = around([card, ...childrenOf(card).map((child) => child.bounds)]);
    return { growth, cards, bounds: around(roots.map((root) => root.bounds)) };
}

/** The node's own card, or that of the collapsed node that hides it. */
export function cardFor({ cards }: Layout, node: TreeNode): Card | undefined {
    for (let each: TreeNode | null = node; each; each = each.parent)
        if (cards.has(each)) return cards.get(each);
    return undefined;
}

/** The line from a card's parent to it, as an SVG path. */
export function wireTo(card: Card, growth: Growth): string {
    const { parent } = card;
    if (!parent) return "";
    const isRight = growth === "right";
    const at = (depth: number, along: number): string =>
        isRight ? `${depth} ${along}` : `${along} ${depth}`;
    const middle = (box: Box): number => (isRight ? box.y + box.height / 2 : box.x + box.width / 2);
    const [start, end] = isRight ? [parent.x + parent.width, card.x] : [parent.y + parent.height, card.y];
    const [from, to] = [middle(parent), middle(card)];
    const bus = end - LEVEL_GAP / 2;
    const radius = Math.min(6, Math.abs(to - from));
    const corner = at(bus, to - Math.sign(to - from) * radius);
    return `M${at(start, from)}L${at(bus, from)}L${corner}Q${at(bus, to)} ${at(bus + radius, to)}L${at(end, to)}`;
}

export function overlap(a: Box, b: Box): boolean {
    return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}
