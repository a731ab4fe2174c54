// A node's form, and writing what is typed into it.
import { applyEdit, editOf, offsetAfter } from "./changes";
import { extentOf } from "./comments";
import { at, changeOf, type Field, Fields } from "./fields";
import { declarationFields } from "./forms-of-declarations";
import { effectFields } from "./forms-of-effects";
import { statementFields } from "./forms-of-statements";
import { editFor } from "./layout";
import { accepted } from "./typed";
import { CannotEdit, type Change, type Edit, type Tree, type TreeNode } from "./types";

export function formOf(tree: Tree, node: TreeNode): Field[] {
    const make = new Fields(tree, node);
    return declarationFields(make) ?? effectFields(make) ?? statementFields(make);
}

function fieldOf(tree: Tree, node: TreeNode, key: string): Field {
    const field = formOf(tree, node).find(({ slot }) => slot.key === key);
    if (!field) throw new CannotEdit(`\`${node.title}\` has no \`${key}\`.`);
    return field;
}

// A comment inside a value that is written anew goes above the node.
function rescuedComments({ source }: Tree, node: TreeNode, changes: Change[]): Change[] {
    const start = source.lineStart(extentOf(source, node).from);
    const lines = changes
        .flatMap((change) => source.commentsIn(change))
        .map((comment) => source.indentAt(start) + source.slice(comment) + source.lineEnd);
    return lines.length ? [changeOf(at(start), lines.join(""))] : [];
}

/** "" leaves an optional slot out. Clauses such as `else` and `every` are slots too. */
export function setSlot(tree: Tree, node: TreeNode, key: string, typed: string): Edit {
    const { slot, write } = fieldOf(tree, node, key);
    const text = typed === slot.text ? typed : accepted(slot, typed);
    if (text === slot.text) return { changes: [], select: node.from };
    const written = write(text);
    if (!Array.isArray(written)) {
        const { changes } = editFor(tree, [written]);
        return { changes, select: offsetAfter(changes, node.from) };
    }
    const rescued = rescuedComments(tree, node, written);
    return { ...editOf(tree.text, [...rescued, ...written]), select: offsetAfter(rescued, node.from) };
}

/** The file with unfinished text in a slot, and where the cursor then is: what `complete` needs for a form. */
export function slotDraft(
    tree: Tree,
    node: TreeNode,
    key: string,
    typed: string,
    cursor: number,
): { text: string; offset: number } {
    const HOLE = "0_hole_0";
    const { slot, write } = fieldOf(tree, node, key);
    const written = write(HOLE);
    const changes = Array.isArray(written) ? written : [];
    const index = changes.findIndex(({ insert }) => insert.includes(HOLE));
    const change = changes[index];
    if (!change) return { text: tree.text, offset: slot.range.from };
    const offset = offsetAfter(changes.slice(0, index), change.from) + change.insert.indexOf(HOLE);
    const text = applyEdit(tree.text, { changes });
    return {
        text: text.slice(0, offset) + typed + text.slice(offset + HOLE.length),
        offset: offset + cursor,
    };
}
