// Random edits of a tree, each with what a model that knows nothing of text expects of it.
import * as model from "../../src/model";
import type { Edit, Position, Slot, Tree, TreeNode } from "../../src/model";
import { isLink, nodesWithin } from "../../src/model/syntax";
import { labelOf } from "./model";

/** What is left out is not foretold. */
export interface Shape {
    kind: string;
    label?: string;
    comment?: string;
    children?: Shape[];
}

export interface Trial {
    name: string;
    edit: Edit;
    expected: Shape;
    rewritten: TreeNode[]; // whose lines may change
    opened: TreeNode[]; // whose children change, so that the lines with their braces may
    lost?: TreeNode[]; // whose comments go with them
    selected?: Shape;
    slot?: { key: string; text: string };
}

export class Dice {
    constructor(private state: number) {}

    below(count: number): number {
        this.state = (Math.imul(this.state, 1664525) + 1013904223) >>> 0;
        return Math.floor((this.state / 2 ** 32) * count);
    }

    pick<T>(items: T[]): T {
        const item = items[this.below(items.length)];
        if (item === undefined) throw new model.CannotEdit("There is nothing to choose from.");
        return item;
    }
}

export function shapeOf(node: TreeNode, shapes = new Map<TreeNode, Shape>()): Shape {
    // An arm's first word is its parent's business.
    const label = !node.parent ? "" : node.kind === "ARM" ? node.detail : labelOf(node);
    const children = node.children.map((child) => shapeOf(child, shapes));
    const shape: Shape = { kind: node.kind, label, comment: node.comment, children };
    if (node.kind === "IMPORT") delete shape.comment; // above the first, it is the file's
    shapes.set(node, shape);
    return shape;
}

const FORKS = ["FIRST", "RACE", "ALL"];
const ARM_OF: Record<string, string> = { PREFER: "ARM", UTILITY: "ARM", PICK: "ARM", STATES: "STATE" };

export class Scene {
    private readonly shapes = new Map<TreeNode, Shape>();
    private readonly expected: Shape;
    private readonly nodes: TreeNode[];

    constructor(
        private readonly tree: Tree,
        private readonly dice: Dice,
    ) {
        this.expected = shapeOf(tree.root, this.shapes);
        this.nodes = nodesWithin(tree.root).slice(1);
    }

    /** Throws CannotEdit if the one that it has drawn is refused. */
    draw(): Trial {
        const { insert, move, paste, remove, wrap, unwrap, fill, comment, extract } = this;
        const kinds = [
            insert,
            insert,
            move,
            move,
            move,
            paste,
            remove,
            wrap,
            unwrap,
            fill,
            fill,
            comment,
            extract,
        ];
        return { ...this.dice.pick(kinds).call(this), expected: this.expected };
    }

    private shape(node: TreeNode): Shape {
        return this.shapes.get(node) as Shape;
    }

    private childrenOf(node: TreeNode | null): Shape[] {
        return (node && this.shape(node).children) ?? [];
    }

    private replace(nodes: TreeNode[], shapes: Shape[]): void {
        const first = nodes[0] as TreeNode;
        const siblings = this.childrenOf(first.parent);
        // A comment that stood before the last `else` ends up after the whole statement.
        if (first.parent && isLink(first)) delete this.shape(first.parent).comment;
        siblings.splice(siblings.indexOf(this.shape(first)), nodes.length, ...shapes);
    }

    private positionFor(what: model.Template | TreeNode): Position {
        const positions = [this.tree.root, ...this.nodes].flatMap((parent) =>
            Array.from({ length: parent.children.length + 1 }, (_, index) => ({ parent, index })),
        );
        return this.dice.pick(positions.filter((position) => model.canPlace(this.tree, what, position)));
    }

    // Each kind is as likely as any other, so that the rare ones get their turn.
    private someNode(nodes = this.nodes): TreeNode {
        const kind = this.dice.pick([...new Set(nodes.map((node) => node.kind))]);
        return this.dice.pick(nodes.filter((node) => node.kind === kind));
    }

    private statements(): TreeNode[] {
        const first = this.someNode(this.nodes.filter(({ family }) => family === "statement"));
        const siblings = first.parent?.children ?? [];
        const index = siblings.indexOf(first);
        return siblings.slice(index, index + 1 + this.dice.below(3));
    }

    private insert(): Omit<Trial, "expected"> {
        const all = model.templates(this.tree.analysis);
        const template = this.dice.pick(
            this.dice.below(4) ? all.filter(({ source }) => source === "language") : all,
        );
        const position = this.positionFor(template);
        const selected = { kind: template.kind, ...(template.kind !== "IMPORT" && { comment: "" }) };
        this.childrenOf(position.parent).splice(position.index, 0, selected);
        const edit = model.insert(this.tree, template, position);
        return { name: `insert ${template.id}`, edit, rewritten: [], opened: [position.parent], selected };
    }

    private move(): Omit<Trial, "expected"> {
        const node = this.someNode();
        const position = this.positionFor(node);
        const selected = { ...this.shape(node) };
        this.childrenOf(position.parent).splice(position.index, 0, selected);
        this.replace([node], []);
        const edit = model.move(this.tree, node, position);
        return { name: `move ${node.key}`, edit, rewritten: [node], opened: [position.parent], selected };
    }

    private paste(): Omit<Trial, "expected"> {
        const node = this.someNode();
        const position = this.positionFor(node);
        const selected = shapeOf(node);
        this.childrenOf(position.parent).splice(position.index, 0, selected);
        const edit = model.paste(this.tree, model.copy(this.tree, [node]), position);
        return { name: `paste ${node.key}`, edit, rewritten: [], opened: [position.parent], selected };
    }

    private remove(): Omit<Trial, "expected"> {
        const nodes = [...new Set([this.someNode(), this.someNode()].slice(this.dice.below(2)))];
        for (const node of nodes) this.replace([node], []);
        const edit = model.remove(this.tree, nodes);
        return {
            name: `remove ${nodes.map(({ key }) => key).join()}`,
            edit,
            rewritten: nodes,
            opened: [],
            lost: nodes,
        };
    }

    private wrap(): Omit<Trial, "expected"> {
        const nodes = this.statements();
        const template = this.dice.pick(model.templates(this.tree.analysis).filter(({ canWrap }) => canWrap));
        const inner = nodes.map((node) => this.shape(node));
        const arm = ARM_OF[template.kind];
        const selected = {
            kind: template.kind,
            comment: "",
            children: arm ? [{ kind: arm, children: inner }] : inner,
        };
        this.replace(nodes, [selected]);
        const edit = model.wrap(this.tree, nodes, template);
        return { name: `wrap in ${template.id}`, edit, rewritten: nodes, opened: [], selected };
    }

    private unwrap(): Omit<Trial, "expected"> {
        const node = this.someNode(this.nodes.filter(({ family, takes }) => family === "statement" && takes));
        const edit = model.unwrap(this.tree, node);
        const inner = node.children
            .flatMap((child) => (child.family === "statement" ? child : child.children))
            .map((child) => this.shape(child));
        // The comments of what has gone are now above the first.
        if (inner[0]) delete inner[0].comment;
        const isArm = FORKS.includes(node.parent?.kind ?? "") && ![...FORKS, "BLOCK"].includes(node.kind);
        const staysOne = isArm && inner.length > 1;
        if (inner.length && !staysOne) this.forgetCommentAfter(node);
        this.replace([node], staysOne ? [{ kind: "BLOCK", children: inner }] : inner);
        if (staysOne) this.forgetCommentAfter(node);
        return { name: `unwrap ${node.key}`, edit, rewritten: [node], opened: [] };
    }

    // A comment that came after the children is now above the next node.
    private forgetCommentAfter(node: TreeNode): void {
        const next = node.parent?.children[node.parent.children.indexOf(node) + 1];
        if (next) delete this.shape(next).comment;
    }

    private valueFor(slot: Slot): string {
        if (slot.input === "flag") return slot.text ? "" : "on";
        if (slot.isOptional && slot.text && this.dice.below(2)) return "";
        if (slot.choices?.length && (slot.input === "choice" || this.dice.below(4)))
            return this.dice.pick(slot.choices);
        if (slot.input === "text")
            return this.dice.pick(['say "hi"', "größe 🧟 // no comment", "a {{brace}}"]);
        if (slot.input === "time") return this.dice.pick(["3 ticks", "1.5s", "n * 1s"]);
        if (slot.input === "name") return this.dice.pick(["thing", "Other_2"]);
        if (slot.key === "target") return "self.things[1]";
        return slot.key === "reads" ? "self.a, b.c" : this.dice.pick(["7", "min(1, 2)", "a.b < 3"]);
    }

    private fill(): Omit<Trial, "expected"> {
        const node = this.someNode();
        const slot = this.dice.pick(node.slots);
        const text = this.valueFor(slot);
        const edit = model.setSlot(this.tree, node, slot.key, text);
        const selected = this.shape(node);
        const trial = {
            name: `set ${slot.key} of ${node.key} to ${text}`,
            edit,
            selected,
            slot: { key: slot.key, text },
        };
        if (slot.key !== "else") {
            delete selected.label;
            if (this.tree.source.commentsIn(node).length) delete selected.comment;
            return { ...trial, rewritten: node.children.length ? [] : [node], opened: [node] };
        }
        const gone = node.children.filter(({ kind }) => kind === "ELSE");
        if (text) selected.children?.push({ kind: "ELSE", children: [] });
        else this.replace(gone, []);
        return { ...trial, rewritten: gone, opened: [node], lost: gone };
    }

    private comment(): Omit<Trial, "expected"> {
        const node = this.someNode(this.nodes.filter(({ kind }) => kind !== "IMPORT"));
        const selected = this.shape(node);
        selected.comment = this.dice.pick(["", 'Why { it\'s "here"', "Two lines, ü\nof comment."]);
        const edit = model.setComment(this.tree, node, selected.comment);
        return { name: `comment ${node.key}`, edit, rewritten: [node], opened: [], lost: [node], selected };
    }

    private extract(): Omit<Trial, "expected"> {
        const nodes = this.statements();
        const edit = model.extract(this.tree, nodes);
        const { parent, from } = nodes[0] as TreeNode;
        const inner = nodes.map((node) => this.shape(node));
        const isFork = parent && FORKS.includes(parent.kind) && nodes.length > 1;
        const selected = { kind: "CALL", comment: "" };
        this.replace(nodes, [selected]);
        const index = this.tree.root.children.findIndex(({ to }) => to > from) + 1;
        const children = isFork ? [{ kind: parent.kind, children: inner }] : inner;
        this.childrenOf(this.tree.root).splice(index, 0, { kind: "STRATEGY", comment: "", children });
        return { name: "extract", edit, rewritten: nodes, opened: [], selected };
    }
}
