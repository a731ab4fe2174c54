// Trees of texts, from the real compiler, for the tests of the model.
import assert from "node:assert/strict";
import {
    applyEdit,
    buildTree,
    confirmEdit,
    type Edit,
    type Template,
    templates,
    type Tree,
    type TreeNode,
} from "../../src/model";
import { nodesWithin } from "../../src/model/syntax";
import type { Studio } from "./studio";

export async function treeOf(studio: Studio, text: string, path = "main.ploy"): Promise<Tree> {
    return buildTree(text, await studio.call("analyse", { path, drafts: [{ path, text }] }));
}

/** As the editor does it. */
export async function edited(studio: Studio, tree: Tree, edit: Edit): Promise<Tree> {
    const after = await treeOf(studio, applyEdit(tree.text, edit), tree.analysis.path);
    confirmEdit(tree, edit, after);
    return after;
}

export function labelOf({ title, detail }: TreeNode): string {
    return `${title} ${detail}`.trim();
}

/** The first in the text whose title and detail begin so. */
export function find(tree: Tree, label: string): TreeNode {
    const nodes = nodesWithin(tree.root).sort((a, b) => a.from - b.from);
    return nodes.find((node) => labelOf(node).startsWith(label)) ?? assert.fail(`There is no ${label}.`);
}

export function template(tree: Tree, title: string): Template {
    return (
        templates(tree.analysis).find((one) => one.title === title) ?? assert.fail(`There is no ${title}.`)
    );
}

export function errorsOf({ analysis }: Tree): string[] {
    return analysis.diagnostics.filter(({ severity }) => severity === "error").map(({ message }) => message);
}

/** A line for each node below one, with two spaces for each level. */
export function outline(node: TreeNode): string[] {
    return node.children.flatMap((child) => [labelOf(child), ...outline(child).map((line) => `  ${line}`)]);
}
