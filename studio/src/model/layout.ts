// Writes changes to lists of children into the text, as `ploy fmt` would lay them out. Only the gaps beside what
// comes or goes are written anew, so the changes to one list never meet those to another.
import type { Range } from "../protocol/language";
import { editOf, linesOf, type Patch } from "./changes";
import { extentOf } from "./comments";
import { patchesForChain } from "./layout-chains";
import type { Fragment } from "./fragments";
import { Plan, type Run, type Splice, runsOf } from "./layout-plan";
import { indentOf, LINE_END } from "./source";
import { isChain, isLink, isOneOf, itemsOf } from "./syntax";
import type { Edit, Tree, TreeNode } from "./types";

/** The text between two items, cut at its line ends. */
interface Gap {
    head: string; // the rest of the line before, with its end; "" if the gap lies within one line
    rows: string[]; // whole lines
    foot: string; // the beginning of the line after
}

function isBlank(row: string | undefined): boolean {
    return row?.trim() === "";
}

class ListWriter {
    private readonly items: TreeNode[];
    private readonly lineEnd: string;
    private readonly indent: string;
    private rows: string[] = [];
    private markedRow: number | undefined;

    constructor(
        private readonly plan: Plan,
        private readonly parent: TreeNode,
        private readonly inside: Range,
    ) {
        this.items = itemsOf(parent);
        this.lineEnd = plan.source.lineEnd;
        this.indent = plan.indentInside(parent);
    }

    patches(splices: Splice[]): Patch[] {
        const { plan, parent } = this;
        const runs = runsOf(splices, plan.unfolded.has(parent) ? this.items.length + 1 : 0);
        return runs.map((run) => {
            const range = { from: this.rangeBefore(run.start).from, to: this.rangeBefore(run.end).to };
            return { ...range, ...(plan.staysFlat(parent) ? this.onOneLine(run) : this.onLines(run)) };
        });
    }

    private rangeBefore(index: number): Range {
        const [before, after] = [this.items[index - 1], this.items[index]];
        return {
            from: before ? extentOf(this.plan.source, before).to : this.inside.from,
            to: after ? extentOf(this.plan.source, after).from : this.inside.to,
        };
    }

    private gapBefore(index: number): Gap {
        const { source } = this.plan;
        const isFile = !this.parent.parent;
        const lacksEnd = isFile && index === this.items.length && this.lacksLastLineEnd();
        const rows = linesOf(source.slice(this.rangeBefore(index)) + (lacksEnd ? this.lineEnd : ""));
        const foot = LINE_END.test(rows.at(-1) ?? "\n") ? "" : (rows.pop() ?? "");
        return { head: isFile && index === 0 ? "" : (rows.shift() ?? ""), rows, foot };
    }

    private lacksLastLineEnd(): boolean {
        const { source } = this.plan;
        return source.lineStart(source.text.length) < source.text.length;
    }

    private onOneLine({ start, end, splices }: Run): Omit<Patch, keyof Range> {
        const joint =
            this.parent.takes === "value"
                ? ", "
                : isOneOf(this.parent, "PREFER", "UTILITY", "PICK", "STATES")
                  ? " "
                  : "; ";
        const [hasBefore, hasAfter] = [start > 0, end < this.items.length];
        const fragments = splices.flatMap(({ fragment }) => fragment ?? []);
        if (!fragments.length) {
            if (!hasBefore && !hasAfter) this.plan.emptied.add(this.parent);
            return { insert: hasBefore && hasAfter ? joint : hasBefore || hasAfter ? " " : "" };
        }
        const opening = hasBefore ? joint : " ";
        const code = fragments.map(({ lines }) => lines.join("").replace(/,$/, "")).join(joint);
        const insert = opening + code + (hasAfter ? joint : " ");
        return splices.some(({ selects }) => selects) ? { insert, mark: opening.length } : { insert };
    }

    private onLines(run: Run): Omit<Patch, keyof Range> {
        const { parent, items, lineEnd } = this;
        const [first, last] = [this.gapBefore(run.start), this.gapBefore(run.end)];
        const isFile = !parent.parent;
        [this.rows, this.markedRow] = [[], undefined];
        if (run.start < run.end) this.replace(run);
        else this.insert(run, first);

        const isEmpty = run.start === 0 && run.end === items.length && this.rows.every(isBlank);
        if (isEmpty && isBlank(first.head)) {
            this.plan.emptied.add(parent);
            return { insert: "" };
        }
        const comma = parent.takes === "value" && run.start > 0 ? "," : "";
        const head = isFile && run.start === 0 ? "" : first.head || comma + lineEnd;
        const usualFoot = run.end < items.length ? this.indent : this.plan.indentOf(parent);
        const foot = last.head || (isFile && run.end === 0) ? last.foot : usualFoot;
        let insert = head + this.rows.join("") + foot;
        if (isFile && run.end === items.length && this.lacksLastLineEnd())
            insert = insert.replace(/\r?\n$|\r$/, "");
        if (this.markedRow === undefined) return { insert };
        const before = head + this.rows.slice(0, this.markedRow).join("");
        return { insert, mark: before.length + indentOf(this.rows[this.markedRow] ?? "").length };
    }

    private addFragment({ fragment, selects }: Splice): void {
        if (selects && fragment) this.markedRow = this.rows.length + fragment.start;
        for (const line of fragment?.lines ?? []) this.rows.push((line && this.indent + line) + this.lineEnd);
    }

    // Text that the compiler could not make tokens of is not this edit's to drop.
    private addStray(text: string): void {
        if (/[^\s;,]/.test(text)) this.rows.push(this.indent + text.trim() + this.lineEnd);
    }

    private addBlank(): void {
        if (!isBlank(this.rows.at(-1))) this.rows.push(this.lineEnd);
    }

    // Declarations stand apart, and so do members with code, but a group of short ones does not.
    private standsApart(node: TreeNode | undefined, fragment: Fragment): boolean {
        if (!node || !isOneOf(this.parent, "FILE", "AGENT")) return false;
        const isShort = (kind: string): boolean =>
            isOneOf({ kind }, "IMPORT", "CONST", "EVENT", "COMMAND", "OPAQUE", "FIELD", "DEFAULT", "SLOTS");
        return (
            !isShort(node.kind) ||
            !isShort(fragment.kind) ||
            (!this.parent.parent && node.kind !== fragment.kind)
        );
    }

    // A comment that is left just above a node would become that node's.
    private endsWithComment(next: { kind: string }, index: number): boolean {
        const isOfFile = next.kind === "IMPORT" && index === 0 && !this.rows.some(isBlank);
        return !isOfFile && (this.rows.at(-1)?.trimStart().startsWith("//") ?? false);
    }

    private insert({ start, splices: [splice] }: Run, gap: Gap): void {
        const fragment = splice?.fragment;
        if (!splice || !fragment) return;
        const [before, after] = [this.items[start - 1], this.items[start]];
        const [leavesBefore, leavesAfter] = [
            this.standsApart(before, fragment),
            this.standsApart(after, fragment),
        ];
        const comesFirst = before ? !leavesBefore || !after || leavesAfter : !after && !!this.parent.parent;
        if (!comesFirst) this.rows = [...gap.rows];
        if (leavesBefore || this.endsWithComment(fragment, start)) this.addBlank();
        this.addFragment(splice);
        if (leavesAfter && !(comesFirst && isBlank(gap.rows[0]))) this.addBlank();
        if (comesFirst) this.rows = this.rows.concat(gap.rows);
    }

    // The gaps around what goes are joined, with one blank line where each had one, and none beside a brace.
    private replace({ start, end, splices }: Run): void {
        this.rows = [...this.gapBefore(start).rows];
        let follows: string[] = [];
        for (const splice of splices) {
            const gap = this.gapBefore(splice.end);
            this.addStray(this.gapBefore(splice.start).foot);
            this.addFragment(splice);
            this.addStray(gap.head);
            follows = gap.rows;
            const dropsBlanks = this.rows.length ? isBlank(this.rows.at(-1)) : start === 0;
            const skipped = dropsBlanks ? follows.findIndex((row) => !isBlank(row)) : 0;
            if (skipped >= 0) this.rows = this.rows.concat(follows.slice(skipped));
        }
        const after = this.items[end];
        if (!after && !follows.length) while (isBlank(this.rows.at(-1))) this.rows.pop();
        if (after && !splices.at(-1)?.fragment && this.endsWithComment(after, start)) this.addBlank();
    }
}

/** Splices of one parent must not overlap, and none may lie in a node that another takes away. */
export function editFor(tree: Tree, splices: Splice[]): Edit {
    const plan = new Plan(tree.source, splices);
    const patches: Patch[][] = [];
    const chains = new Set<TreeNode>();
    for (const parent of new Set([...splices.map((splice) => splice.parent), ...plan.unfolded])) {
        const own = plan.splicesOf(parent, false);
        if (parent.inside && (own.length || plan.unfolded.has(parent)))
            patches.push(new ListWriter(plan, parent, parent.inside).patches(own));
        const chain = isLink(parent) ? parent.parent : parent;
        if (chain && isChain(chain)) chains.add(chain);
    }
    for (const chain of chains) patches.push(patchesForChain(plan, chain));
    return editOf(tree.text, patches.flat());
}
