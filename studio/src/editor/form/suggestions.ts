// What a form offers for a slot while it is being typed in.
import type { Completion } from "@codemirror/autocomplete";

import { type Slot, slotDraft, type Tree, type TreeNode } from "../../model";
import { suggestionsAt } from "../text/completion";

export async function suggestionsFor(
    path: string,
    tree: Tree,
    node: TreeNode,
    slot: Slot,
    typed: string,
    caret: number,
): Promise<Completion[]> {
    const before = typed.slice(0, caret);
    const isFirstWord = /^\s*\w*$/.test(before);
    const choices = (isFirstWord ? (slot.choices ?? []) : []).map((label) => ({
        label,
        type: "enum",
        boost: 2,
    }));
    if (slot.input !== "expression" && slot.input !== "time") return choices;

    const { text, offset } = slotDraft(tree, node, slot.key, typed, caret);
    const known = await suggestionsAt(path, text, offset);
    return [...choices, ...known.filter(({ label }) => !choices.some((choice) => choice.label === label))];
}
