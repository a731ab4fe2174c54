// A script as designers see it: a tree of declarations and statements. The text is the only truth. A tree is
// made from the compiler's, and an edit of the tree is a few changes to the text.
import type { Analysis, Range, Syntax } from "../protocol/language";
import type { Source } from "./source";

/** What a node is to its parent. A parent takes mostly one family; placement.ts has the whole rule. */
export type Family = "declaration" | "member" | "statement" | "arm" | "state" | "value";

/** For colours and the palette's headings. */
export type Category =
    | "declaration"
    | "composite"
    | "decorator"
    | "branch"
    | "call"
    | "wait"
    | "event"
    | "effect"
    | "data"
    | "error";

/** One entry of a node's form. */
export interface Slot {
    key: string;
    label: string;
    input: "expression" | "name" | "type" | "time" | "text" | "flag" | "choice";
    text: string; // "" if it is left out; for a flag, "on" or ""
    type?: string; // what it must be, such as "float" or "Unit?"
    choices?: string[]; // for any input but a choice, they are only suggestions
    placeholder?: string; // the default
    doc?: string;
    declares?: boolean; // it gives something its name, which `rename` can change with all its uses
    isOptional: boolean;
    range: Range; // empty, at the place where it would go, if it is left out
}

export interface TreeNode extends Range {
    key: string; // unique in the file: its declaration's name and the way down from there
    kind: string; // the syntax's, or "ELSE"
    family: Family;
    category: Category;
    title: string; // "guard", "MoveTo"
    detail: string; // "self.hp > 0"
    comment: string;
    slots: Slot[];
    children: TreeNode[];
    takes: Family | null;
    calls: string | null; // the strategy or function to step into
    parent: TreeNode | null;
    syntax: Syntax;
    inside: Range | null; // between its braces; null if it has none, or lacks one
}

/** One version of a file. Its nodes are good only with it. */
export interface Tree {
    text: string; // exact, with its BOM and its line ends
    analysis: Analysis;
    source: Source;
    root: TreeNode; // the FILE, whose children are the declarations
}

/** Before the child at `index`, or after the last. */
export interface Position {
    parent: TreeNode;
    index: number;
}

export interface Change extends Range {
    insert: string;
}

/** Changes to the text as it was, in order and apart, and where the node to select then begins. */
export interface Edit {
    changes: Change[];
    select: number | null;
}

/** An entry of the palette. */
export interface Template {
    id: string;
    kind: string; // of the node that it makes
    title: string;
    doc: string;
    family: Family;
    category: Category;
    source: "language" | "project" | "host";
    canWrap: boolean;
}

/** Thrown by an edit that cannot be made, with the reason for the designer. */
export class CannotEdit extends Error {}
