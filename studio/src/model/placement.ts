// What can stand where. These are the rules of the text; what a statement may do in its place is left to the
// compiler, whose message on the node explains more than a refusal could.
import type { Fragment, Sort } from "./fragments";
import { has, isChain, isOneOf, itemsOf } from "./syntax";
import { CannotEdit, type Position, type TreeNode } from "./types";

/** The word that an arm begins with in each statement. Those in one row have the same kind of value. */
const ARM_WORDS: Record<string, string>[] = [
    { IF: "else if", PREFER: "when" },
    { UTILITY: "score", PICK: "weight" },
];

export function armWordIn(parent: TreeNode, word: string): string | undefined {
    return ARM_WORDS.find((row) => Object.values(row).includes(word))?.[parent.kind];
}

const HOMES = {
    declaration: "A declaration belongs at the top of a file.",
    member: "That belongs directly in an agent.",
    statement: "A statement belongs in code, such as that of a strategy.",
    arm: "That arm belongs to another kind of statement.",
    state: "A state belongs directly in `states`.",
    value: "A value belongs in an enum.",
};

// Why it is no child for that parent at all.
function refusalByParent({ kind, family, word }: Sort, parent: TreeNode): string | undefined {
    if (kind === "ERROR") return "This cannot be read. Mend it first.";
    if (!parent.takes) return `\`${parent.title}\` has no children.`;
    if (!parent.inside) return `\`${parent.title}\` lacks a brace. Mend that in the text first.`;
    if (kind === "ELSE")
        return isChain(parent) || parent.kind === "PREFER"
            ? undefined
            : "Only `if`, `try`, `with` and `prefer` can have an `else`.";
    if (kind === "ARM") return armWordIn(parent, word) ? undefined : HOMES.arm;
    if (kind === "TRANSITION")
        return parent.kind === "STATE" ? undefined : "A transition belongs directly in a state.";
    if (parent.kind === "AGENT" && has(parent.syntax, "HOST") && kind !== "FIELD")
        return "A host's agent has only fields.";
    const isGuest =
        (kind === "ON" && isOneOf(parent, "AGENT")) || (word === "override" && parent.kind === "TEST");
    return isGuest || parent.takes === (kind === "ON" ? "statement" : family) ? undefined : HOMES[family];
}

// Children stand in the order of their ranks.
function rankOf({ kind }: { kind: string }): number {
    return ["TRANSITION", "", "ARM", "ELSE"].indexOf(
        isOneOf({ kind }, "TRANSITION", "ARM", "ELSE") ? kind : "",
    );
}

/** Why something cannot stand at a position, from which `moved` is to be gone; or undefined if it can. */
export function refusalOf(sort: Sort, { parent, index }: Position, moved?: TreeNode): string | undefined {
    const refusal = refusalByParent(sort, parent);
    if (refusal) return refusal;
    if (!Number.isInteger(index) || index < 0 || index > parent.children.length)
        return "There is no such place.";
    const others = (nodes: TreeNode[]): TreeNode[] =>
        nodes.filter((node) => node !== moved && node.kind !== "ERROR");
    const isSingle = isOneOf(sort, "ELSE", "SETUP", "IDLE", "BORN", "SLOTS");
    if (isSingle && others(parent.children).some(({ kind }) => kind === sort.kind))
        return `There is already one \`${sort.kind.toLowerCase()}\` here.`;

    const rank = rankOf(sort);
    const isInOrder =
        others(parent.children.slice(0, index)).every((node) => rankOf(node) <= rank) &&
        others(parent.children.slice(index)).every((node) => rankOf(node) >= rank) &&
        (sort.family !== "arm" || !isChain(parent) || index >= itemsOf(parent).length);
    if (isInOrder) return undefined;
    return parent.kind === "STATE"
        ? "A state's transitions come before its statements."
        : "An `else` comes last.";
}

/** A fragment as it must be written at a position. */
export function fitted(fragment: Fragment, position: Position, moved?: TreeNode): Fragment {
    const refusal = refusalOf(fragment, position, moved);
    if (refusal) throw new CannotEdit(refusal);
    const word = fragment.kind === "ARM" && armWordIn(position.parent, fragment.word);
    if (!word) return fragment;
    const lines = fragment.lines.map((line, at) =>
        at === fragment.start ? line.replace(/^(else\s+)?\w+/, word) : line,
    );
    return { ...fragment, word, lines };
}
