// From the compiler's tree to the designer's. A block is folded into what owns it, and so is the first arm of an
// `if`. What the parser has left out becomes an ERROR node.
import type { Analysis, Range, Syntax } from "../protocol/language";
import { commentOf } from "./comments";
import { formOf } from "./forms";
import { looksOf } from "./looks";
import { Source } from "./source";
import type { Category, Family, Slot, Tree, TreeNode } from "./types";

const TAKES = new Map<string, Family>([
    ["FILE", "declaration"],
    ["AGENT", "member"],
    ["ENUM", "value"],
    ["BLOCK", "statement"],
    ["FIRST", "statement"],
    ["RACE", "statement"],
    ["ALL", "statement"],
    ["PREFER", "arm"],
    ["UTILITY", "arm"],
    ["PICK", "arm"],
    ["STATES", "state"],
]);

/** A node to be. */
interface Sketch extends Range {
    kind: string;
    family: Family;
    syntax: Syntax;
}

function sketchOf(syntax: Syntax, family: Family): Sketch {
    const isOverride = syntax.kind === "STRATEGY" || syntax.kind === "FUNCTION";
    return {
        from: syntax.from,
        to: syntax.to,
        kind: syntax.kind,
        syntax,
        family: isOverride ? "declaration" : family,
    };
}

// An arm that begins with `else`, which is not among its syntax's tokens.
function sketchAfterElse(source: Source, syntax: Syntax, kind: string): Sketch {
    return { from: source.tokenBefore(syntax.from).from, to: syntax.to, kind, syntax, family: "arm" };
}

function sketchOfError(source: Source, gap: Range, family: Family): Sketch | undefined {
    if (source.tokenAfter(gap.from).from >= gap.to) return undefined;
    const tokens = source.tokensIn(gap).filter((token) => !";,".includes(source.slice(token)));
    const [first, last] = [tokens[0], tokens.at(-1)];
    return first && last && sketchOf({ kind: "ERROR", from: first.from, to: last.to }, family);
}

/** Sets `takes` and `inside`, and gives the children. */
function openUp(source: Source, node: TreeNode): Sketch[] {
    const { syntax } = node;
    const [firstArm, ...laterArms] = node.kind === "IF" ? (syntax.items ?? []) : [];
    const list = TAKES.has(syntax.kind) ? syntax : (firstArm ?? syntax).body;
    if (!list) return [];
    const family = (node.takes = TAKES.get(list.kind) ?? "statement");

    const written = [...(node.kind === "STATE" ? (syntax.items ?? []) : []), ...(list.items ?? [])];
    const items = written.filter((item) => item.kind !== "ERROR").map((item) => sketchOf(item, family));
    const links = laterArms.map((arm) => sketchAfterElse(source, arm, "ARM"));
    if (syntax.otherwise)
        (node.kind === "PREFER" ? items : links).push(sketchAfterElse(source, syntax.otherwise, "ELSE"));

    const start = node.parent ? source.findToken(list, "{")?.to : source.lineStart(0);
    if (start === undefined) return [...items, ...links];
    const last = source.tokenBefore(list.to);
    const isClosed = source.slice(last) === "}" && last.from >= (items.at(-1)?.to ?? start);
    const end = node.parent && isClosed ? last.from : list.to;
    if (isClosed || !node.parent) node.inside = { from: start, to: end };

    const withErrors: Sketch[] = [];
    for (let index = 0; index <= items.length; index++) {
        const item = items[index];
        const error = sketchOfError(
            source,
            { from: items[index - 1]?.to ?? start, to: item?.from ?? end },
            family,
        );
        if (error) withErrors.push(error);
        if (item) withErrors.push(item);
    }
    return [...withErrors, ...links];
}

class Node implements TreeNode {
    readonly from: number;
    readonly to: number;
    readonly kind: string;
    readonly family: Family;
    readonly syntax: Syntax;
    readonly children: TreeNode[] = [];
    category: Category = "error";
    title = "";
    detail = "";
    comment = "";
    takes: Family | null = null;
    calls: string | null = null;
    inside: Range | null = null;
    private form: Slot[] | null = null;

    constructor(
        private readonly tree: () => Tree,
        sketch: Sketch,
        readonly parent: TreeNode | null,
        readonly key: string,
    ) {
        ({
            from: this.from,
            to: this.to,
            kind: this.kind,
            family: this.family,
            syntax: this.syntax,
        } = sketch);
    }

    // Few nodes ever show their form.
    get slots(): Slot[] {
        return (this.form ??= formOf(this.tree(), this).map(({ slot }) => slot));
    }
}

/** `text` must be the very text that was analysed. */
export function buildTree(text: string, analysis: Analysis): Tree {
    const source = new Source(text, analysis);
    const whole = (): Tree => tree;
    const root = new Node(whole, sketchOf(analysis.tree, "declaration"), null, "");
    const tree: Tree = { text, analysis, source, root };
    const nodes = [root];
    for (const node of nodes) {
        // A key counts only the siblings that are like it, so it outlasts most edits around its node.
        const counts = new Map<string, number>();
        for (const sketch of openUp(source, node)) {
            const step = `${sketch.kind} ${JSON.stringify(sketch.syntax.name ?? "")}`;
            const count = (counts.get(step) ?? 0) + 1;
            counts.set(step, count);
            const child = new Node(whole, sketch, node, `${node.key}/${step} ${count}`);
            node.children.push(child);
            nodes.push(child);
        }
        Object.assign(node, looksOf(source, analysis, node));
        node.comment = commentOf(source, node);
    }
    return tree;
}
