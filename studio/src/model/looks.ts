// What a node shows: its title, its detail and its colour.
import type { Analysis, Syntax } from "../protocol/language";
import { CALLABLE, declared } from "./catalogue";
import type { Source } from "./source";
import type { Category, TreeNode } from "./types";

const KINDS: Record<Category, string> = {
    declaration:
        "FILE IMPORT CONST ENUM OPAQUE EVENT COMMAND AGENT STRATEGY FUNCTION SETUP TEST IDLE BORN EVERY SLOTS",
    composite: "BLOCK FIRST RACE ALL LOOP WHILE FOR REPEAT STATES",
    decorator: "RETRY GUARD UNTIL TIMEOUT TRY WITH CLAIM COOLDOWN RESTARTABLE FRAGILE COMMIT DEFER",
    branch: "IF PREFER UTILITY PICK ARM ELSE STATE TRANSITION GOTO BREAK RETURN FAIL",
    call: "CALL",
    wait: "WAIT WAIT_UNTIL EXPECT",
    event: "SEND EMIT ON AWAIT LISTEN",
    effect: "ORDER DIRECT INTERRUPT SPAWN DESTROY RELEASE PRINT",
    data: "LET ASSIGN METHOD FIELD DEFAULT ENUM_VALUE",
    error: "ERROR",
};

const CATEGORIES = new Map(
    Object.entries(KINDS).flatMap(([category, kinds]) =>
        kinds.split(" ").map((kind): [string, Category] => [kind, category as Category]),
    ),
);

export function categoryOf(kind: string): Category {
    return CATEGORIES.get(kind) ?? "error";
}

/** The call that a statement makes, or starts as a task. */
function callIn(syntax: Syntax): Syntax | undefined {
    if (syntax.kind === "CALL") return syntax;
    if (syntax.kind === "SEND" || syntax.kind === "EMIT") return undefined;
    const { value } = syntax;
    return value?.kind === "CALL" ? value : value?.kind === "SPAWN" ? value.value : undefined;
}

// All of a node that comes before its children.
function headingEnd(source: Source, node: TreeNode): number {
    return (node.takes && source.findToken(node, "{")?.from) ?? node.children[0]?.from ?? node.to;
}

function wordsFor(source: Source, node: TreeNode): [title: string, detail: string] {
    const { name, nameRange } = node.syntax;
    const to = headingEnd(source, node);
    const after = (from: number): string => (from < to ? source.flat({ from, to }) : "");
    const first = source.tokenAfter(node.from);
    switch (node.kind) {
        case "BLOCK":
            return ["sequence", ""];
        case "ERROR":
            return ["unreadable", after(node.from)];
        case "ASSIGN":
            return ["set", after(node.from)];
        case "CALL":
        case "METHOD": {
            const end = nameRange?.to ?? first.to;
            return [source.flat({ from: node.from, to: end }), after(end).replace(/^\((.*)\)$/, "$1")];
        }
        case "PRINT":
            return ["print", after(first.to).replace(/^\((.*)\)$/, "$1")];
        case "IMPORT":
        case "TEST":
            return [source.slice(first), name ?? ""];
        default:
    }
    if (node.kind === "WAIT_UNTIL" || (node.kind === "ARM" && node.parent?.kind === "IF")) {
        const second = source.tokenAfter(first.to);
        return [`${source.slice(first)} ${source.slice(second)}`, after(second.to)];
    }
    if (!name || !nameRange || node.family === "statement" || node.kind === "ON")
        return [source.slice(first), after(first.to)];
    const word = source.flat({ from: node.from, to: nameRange.from });
    const rest = after(nameRange.to);
    if (node.kind === "FIELD") return [name, rest.replace(/^:\s*/, "")];
    return [name, `${word}${rest.startsWith(":") ? "" : " "}${rest}`.replace(" ()", "").trim()];
}

type Looks = Pick<TreeNode, "title" | "detail" | "category" | "calls">;

export function looksOf(source: Source, analysis: Analysis, node: TreeNode): Looks {
    if (!node.parent) return { title: analysis.path, detail: "", category: "declaration", calls: null };
    const [title, detail] = wordsFor(source, node);
    const callee = node.kind === "ELSE" ? undefined : declared(analysis, CALLABLE, callIn(node.syntax)?.name);
    const isCommand = callee?.kind === "command";
    return {
        title,
        detail,
        category: isCommand ? "effect" : categoryOf(node.kind),
        calls: callee && !isCommand ? callee.name : null,
    };
}
