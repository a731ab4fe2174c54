// The edits of a tree's shape.
import { extentOf } from "./comments";
import { type Fragment, fragmentOf, nested, sortOf } from "./fragments";
import { editFor } from "./layout";
import type { Splice } from "./layout-plan";
import { errorsIn } from "./lookup";
import { armWordIn, fitted, refusalOf } from "./placement";
import { positionOf, surroundingsAt } from "./surroundings";
import { indexOf, isFork, isLink, lineage } from "./syntax";
import { recipeFor } from "./templates";
import { CannotEdit, type Edit, type Position, type Template, type Tree, type TreeNode } from "./types";

/** Children that are next to each other. */
export interface Stretch extends Splice {
    first: TreeNode;
    last: TreeNode;
}

export function stretchOf(nodes: TreeNode[]): Stretch {
    const sorted = outermost(nodes);
    const [first, last] = [sorted[0], sorted.at(-1)];
    if (!first?.parent || !last) throw new CannotEdit("Select a node first.");
    const { parent } = first;
    const start = indexOf(first);
    if (sorted.some((node, at) => parent.children[start + at] !== node))
        throw new CannotEdit("Select nodes that are next to each other.");
    return { parent, start, end: start + sorted.length, first, last };
}

// In the order of the text, and without those that are inside others.
function outermost(nodes: TreeNode[]): TreeNode[] {
    const all = new Set(nodes);
    return [...all]
        .filter((node) => !lineage(node).some((above) => above !== node && all.has(above)))
        .sort((a, b) => a.from - b.from);
}

// Text that the parser could not follow might take its new neighbours with it.
function refusalIfBroken(tree: Tree, node: TreeNode): string | undefined {
    const isBroken = node.kind === "ERROR" || errorsIn(tree, node).some(({ isSyntax }) => isSyntax);
    return isBroken ? `Part of \`${node.title}\` cannot be read. Mend that first.` : undefined;
}

function refuse(refusal: string | undefined): void {
    if (refusal) throw new CannotEdit(refusal);
}

export function requireStatements(tree: Tree, { parent, start, end }: Stretch, deed: string): void {
    for (const node of parent.children.slice(start, end)) {
        refuse(refusalIfBroken(tree, node));
        if (node.family !== "statement" || node.kind === "TRANSITION")
            refuse(`Only statements can be ${deed}.`);
    }
}

function refusalOfMove(tree: Tree, node: TreeNode, position: Position): string | undefined {
    if (lineage(position.parent).includes(node)) return "A node cannot go inside itself.";
    return refusalIfBroken(tree, node) ?? refusalOf(sortOf(tree.source, node), position, node);
}

/** Whether a template can be inserted there, or a node moved there. Quick enough for each move of the mouse. */
export function canPlace(tree: Tree, what: Template | TreeNode, position: Position): boolean {
    if (!("id" in what)) return !refusalOfMove(tree, what, position);
    const recipe = recipeFor(tree.analysis, what);
    const isOwnWord = recipe.kind !== "ARM" || armWordIn(position.parent, recipe.word) === recipe.word;
    return isOwnWord && !refusalOf(recipe, position);
}

export function insertion(fragment: Fragment, { parent, index }: Position): Splice {
    return { parent, start: index, end: index, fragment, selects: true };
}

export function removal(node: TreeNode): Splice {
    const { parent, start, end } = stretchOf([node]);
    return { parent, start, end };
}

export function insert(tree: Tree, template: Template, position: Position): Edit {
    const recipe = recipeFor(tree.analysis, template);
    const { headings, lines } = recipe.write(surroundingsAt(tree, position));
    const fragment = { ...recipe, lines: nested(tree.source, headings, lines), start: 0 };
    return editFor(tree, [insertion(fitted(fragment, position), position)]);
}

/** The index counts the children as they are before the move. */
export function move(tree: Tree, node: TreeNode, position: Position): Edit {
    refuse(refusalOfMove(tree, node, position));
    const { parent, start, end } = removal(node);
    if (parent === position.parent && (position.index === start || position.index === end))
        return { changes: [], select: node.from };
    const fragment = fitted(fragmentOf(tree.source, node), position, node);
    return editFor(tree, [{ parent, start, end }, insertion(fragment, position)]);
}

export function remove(tree: Tree, nodes: TreeNode[]): Edit {
    return editFor(tree, outermost(nodes).map(removal));
}

/** `nodes` are siblings next to each other, in any order. */
export function wrap(tree: Tree, nodes: TreeNode[], template: Template): Edit {
    const recipe = recipeFor(tree.analysis, template);
    if (!recipe.canWrap) refuse(`\`${recipe.title}\` cannot go around other statements.`);
    const stretch = stretchOf(nodes);
    requireStatements(tree, stretch, "wrapped");
    const { headings } = recipe.write(surroundingsAt(tree, positionOf(stretch.first)));
    const lines = nested(tree.source, headings, fragmentOf(tree.source, stretch.first, stretch.last).lines);
    return editFor(tree, [{ ...stretch, fragment: { ...recipe, lines, start: 0 }, selects: true }]);
}

// The node whose children take the place of one that is unwrapped: itself, or its one branch that has any.
function bodyOf(node: TreeNode): TreeNode {
    const isBranch = ({ family }: TreeNode): boolean => family === "arm" || family === "state";
    const bodies = [node, ...node.children.filter(isBranch)].filter(
        ({ children }) => !children.every(isBranch),
    );
    if (bodies.length > 1) refuse(`\`${node.title}\` has several branches. Remove all but one first.`);
    return bodies[0] ?? node;
}

/** Puts a statement's children in its place. All its comments stay. */
export function unwrap(tree: Tree, node: TreeNode): Edit {
    const { source } = tree;
    const stretch = stretchOf([node]);
    requireStatements(tree, stretch, "unwrapped");
    if (!node.takes) refuse(`\`${node.title}\` is not around anything.`);
    const body = bodyOf(node);
    const kept = body.children.filter(({ family }) => family === "statement");
    if (kept.some(({ kind }) => kind === "TRANSITION"))
        refuse("A transition cannot stand outside its state.");

    const { from, to } = extentOf(source, node);
    const commentsIn = (range: { from: number; to: number }): string[] =>
        source.commentsIn(range).map((comment) => source.slice(comment));
    const [first, last] = [kept[0], kept.at(-1)];
    if (!first || !last) {
        const lines = commentsIn({ from, to });
        // The blank line keeps them from becoming the next node's.
        if (lines.length && stretch.parent.children.slice(stretch.end).some((next) => !isLink(next)))
            lines.push("");
        const fragment = lines.length ? { ...sortOf(source, node), lines, start: 0 } : undefined;
        return editFor(tree, [{ ...stretch, fragment }]);
    }
    const inner = fragmentOf(source, first, last);
    const above = commentsIn({ from, to: extentOf(source, first).from });
    const below = commentsIn({ from: extentOf(source, last).to, to });
    // Where each statement is an arm, those that ran in turn must stay one.
    const staysOne = isFork(stretch.parent) && kept.length > 1 && !isFork(node) && node.kind !== "BLOCK";
    const lines = [...above, ...nested(source, staysOne ? [""] : [], inner.lines), ...below];
    const fragment = { ...inner, lines, start: above.length + (staysOne ? 0 : inner.start) };
    return editFor(tree, [{ ...stretch, fragment, selects: true }]);
}

/** Script text, with the comments, for the clipboard. */
export function copy({ source }: Tree, nodes: TreeNode[]): string {
    const stretches: [first: TreeNode, last: TreeNode][] = [];
    for (const node of outermost(nodes)) {
        const open = stretches.at(-1);
        const follows = open?.[1].parent === node.parent && indexOf(open[1]) + 1 === indexOf(node);
        if (follows && isLink(open[1]) === isLink(node)) open[1] = node;
        else stretches.push([node, node]);
    }
    return stretches.map(([first, last]) => `${fragmentOf(source, first, last).lines.join("\n")}\n`).join("");
}
