// The edits of the tree, as the user means them. Each is for a job whose turn it is.
import { redo, undo } from "@codemirror/commands";

import * as model from "../model";
import { CannotEdit, type Position, type Slot, type Template, type Tree, type TreeNode } from "../model";
import { call } from "../protocol/client";
import { toast } from "../shell/toasts";
import { drafts, replaceText, scriptAt, transact } from "./files/documents";
import { beside, firstFit, inside, positionsBy, type Relation } from "./placing";
import { select, siblingsOf, type Way } from "./selection";
import { change, type Current, current, followNode, stillThere } from "./trees";

/** Changes the selection, if there is one. */
export function changeSelected(
    path: string,
    plan: (tree: Tree, nodes: TreeNode[], last: TreeNode) => model.Edit | null,
): Promise<void> {
    return change(path, ({ tree, selection }) => {
        const nodes = [...selection].sort((a, b) => a.from - b.from);
        const last = nodes.at(-1);
        return last ? plan(tree, nodes, last) : null;
    });
}

export function add(path: string, template: Template, relation: Relation): Promise<void> {
    return change(path, ({ tree, selection }) => {
        const position = firstFit(tree, template, positionsBy(tree, selection.at(-1), relation));
        if (position) return model.insert(tree, template, position);
        throw new CannotEdit(`“${template.title}” does not fit here. Select the node that is to hold it.`);
    });
}

/** The selection goes to the nearest node that is left. */
export async function removeSelected({ path, tree, selection }: Current): Promise<void> {
    const [first] = selection;
    if (!first) return;
    const others = siblingsOf(first).filter((node) => !selection.includes(node));
    const heir = others.find((node) => node.from > first.from) ?? others.at(-1) ?? first.parent;
    await changeSelected(path, model.remove);
    const now = heir && followNode(tree, (await current(path)).tree, heir);
    select(path, now ? [now] : []);
}

export function wrapIn(path: string, template: Template): Promise<void> {
    return changeSelected(path, (tree, nodes) => model.wrap(tree, nodes, template));
}

function positionsToward(node: TreeNode, way: Way): Position[] {
    const siblings = siblingsOf(node);
    const [previous, next] = [siblings[siblings.indexOf(node) - 1], siblings[siblings.indexOf(node) + 1]];
    if (way === "previous") return previous ? beside(previous, "before") : [];
    if (way === "next") return next ? beside(next, "after") : [];
    if (way === "in") return previous ? [previous, ...previous.children.slice(-1)].flatMap(inside) : [];
    return [node.parent, node.parent?.parent].flatMap((above) => (above ? beside(above, "after") : []));
}

export function nudge(path: string, way: Way): Promise<void> {
    return changeSelected(path, (tree, nodes, node) => {
        if (nodes.length > 1) throw new CannotEdit("Move one node at a time, or cut and paste several.");
        const position = firstFit(tree, node, positionsToward(node, way));
        return position ? model.move(tree, node, position) : null;
    });
}

/** Only the compiler knows what a text is, so this tries each place until one takes it. */
export async function pasteText(path: string, text: string, relation: Relation): Promise<void> {
    const { tree: seen, selection } = await current(path);
    const positions = positionsBy(seen, selection.at(-1), relation);
    const tries = new Map<TreeNode, number>();
    let refusal: unknown;
    for (const { parent, index } of positions) {
        tries.set(parent, (tries.get(parent) ?? 0) + 1);
        if ((tries.get(parent) ?? 0) > 2) continue; // the end, and before a last `else`
        try {
            return await change(path, ({ tree }) =>
                model.paste(tree, text, { parent: stillThere(seen, tree, parent), index }),
            );
        } catch (error) {
            if (!(error instanceof CannotEdit)) throw error;
            refusal ??= error;
        }
    }
    throw refusal;
}

export function duplicate(path: string): Promise<void> {
    return changeSelected(path, (tree, nodes, last) => {
        const [position] = beside(last, "after");
        return position ? model.paste(tree, model.copy(tree, nodes), position) : null;
    });
}

export function stepHistory(path: string, way: "undo" | "redo"): void {
    const state = scriptAt(path)?.state;
    if (state)
        ({ undo, redo })[way]({ state, dispatch: (step) => transact(path, [step], { leader: "text" }) });
}

/** Renames what a slot declares, wherever it is used. Says whether that was possible. */
async function renameUses({ path, tree }: Current, { range }: Slot, name: string): Promise<boolean> {
    // With an error the name may be a second one, as after a paste, and the uses are then the first's.
    const isFaulty = tree.analysis.diagnostics.some(
        (each) => each.path === path && each.severity === "error" && each.from === range.from,
    );
    if (isFaulty) return false;
    const sent = drafts();
    const references = await call("references", { path, drafts: sent, offset: range.from });
    if (references.isFixed || references.places.length === 0) return false;
    if (JSON.stringify(sent) !== JSON.stringify(drafts()))
        throw new CannotEdit("The text has changed meanwhile.");

    const edits = model.rename(references, name);
    for (const [other, edit] of edits) {
        const text = scriptAt(other)?.text;
        if (text !== undefined) replaceText(other, model.applyEdit(text, edit), { leader: "tree" }, edit);
    }
    await current(path);
    if (edits.size > 1) toast(`Renamed in ${[...edits.keys()].join(", ")}.`);
    return true;
}

/** For the form that the user saw for a node of `seen`. The selection may have gone on, and then stays there. */
export function changeNode(
    path: string,
    seen: Tree,
    node: TreeNode,
    plan: (tree: Tree, node: TreeNode) => model.Edit,
): Promise<void> {
    return change(path, ({ tree, selection }) => {
        const now = stillThere(seen, tree, node);
        const edit = plan(tree, now);
        return selection.includes(now) ? edit : { ...edit, select: null };
    });
}

export async function fillIn(
    path: string,
    seen: Tree,
    node: TreeNode,
    key: string,
    text: string,
): Promise<void> {
    const script = await current(path);
    const slot = stillThere(seen, script.tree, node).slots.find((each) => each.key === key);
    const name = text.trim();
    if (slot?.declares && slot.text && name && (await renameUses(script, slot, name))) return;
    await changeNode(path, seen, node, (tree, now) => model.setSlot(tree, now, key, text));
}
