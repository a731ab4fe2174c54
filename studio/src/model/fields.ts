// A slot, together with the way in which its text is written into the file; and the usual ways.
import type { Range, Syntax } from "../protocol/language";
import { typeNames, valuesOf } from "./catalogue";
import type { Splice } from "./layout-plan";
import { CannotEdit, type Change, type Slot, type Tree, type TreeNode } from "./types";
import { quoted } from "./typed";

export interface Field {
    slot: Slot;
    /** Gets text that `accepted` has passed, and that is not the slot's present one. */
    write: (text: string) => Change[] | Splice;
}

/** What a slot is for. Its input is an expression unless this says otherwise. */
export type About = Pick<Slot, "key" | "label"> &
    Partial<Pick<Slot, "input" | "type" | "choices" | "placeholder" | "doc" | "declares">>;

export const CONDITION: About = { key: "condition", label: "Condition", type: "bool" };
export const AGENT: About = { key: "agent", label: "Agent", type: "Agent?" };

export function at(offset: number): Range {
    return { from: offset, to: offset };
}

export function changeOf({ from, to }: Range, insert: string): Change {
    return { from, to, insert };
}

/** Makes the fields of one node. */
export class Fields {
    constructor(
        readonly tree: Tree,
        readonly node: TreeNode,
    ) {}

    /** Just after its first token. */
    get afterWord(): number {
        return this.tree.source.tokenAfter(this.node.from).to;
    }

    /** The end of its heading: of all that comes before its block. */
    get end(): number {
        const { source } = this.tree;
        const brace = this.node.takes && source.findToken(this.node, "{");
        return brace ? source.tokenBefore(brace.from).to : this.node.to;
    }

    field(about: About, range: Range, isOptional: boolean, write: Field["write"], text?: string): Field {
        const { analysis, source } = this.tree;
        const input = about.input ?? "expression";
        const choices =
            about.choices ?? (input === "type" ? typeNames(analysis) : valuesOf(analysis, about.type));
        const { from, to } = range;
        return {
            slot: {
                ...about,
                input,
                choices,
                isOptional,
                range: { from, to },
                text: text ?? source.flat(range),
            },
            write,
        };
    }

    /** A value of the type `string` is plain text, as long as it is no more than a literal. */
    private valued(about: About, part: Syntax | Range | undefined, make: (about: About) => Field): Field {
        const isLiteral = !part || ("kind" in part && part.kind === "STRING");
        if (about.type !== "string" || !isLiteral) return make(about);
        const doc = [about.doc, "For a value in the place of text, write its name alone in braces: {name}."];
        const { slot, write } = make({ ...about, input: "text", doc: doc.filter(Boolean).join("\n") });
        return {
            slot: { ...slot, text: (part && "kind" in part && part.name) || "" },
            write: (text) =>
                write(/^\{([\w.]+)\}$/.exec(text)?.[1] ?? (text || !slot.isOptional ? quoted(text) : "")),
        };
    }

    /** A value that `write` puts in, or takes out. */
    value(
        about: About,
        part: Syntax | Range | undefined,
        place: number,
        isOptional: boolean,
        write: Field["write"],
    ): Field {
        return this.valued(about, part, (own) => this.field(own, part ?? at(place), isOptional, write));
    }

    /** A part that must be there. In a node with an error it may be empty. */
    part(about: About, part: Syntax | Range | undefined = at(this.afterWord)): Field {
        const space = part.from === part.to ? " " : "";
        return this.value(about, part, part.from, false, (text) => [changeOf(part, space + text)]);
    }

    /** The name of the node or of one of its parts. It declares that, unless there are choices. */
    name(about: Partial<About> = {}, syntax = this.node.syntax): Field {
        return this.part(
            { key: "name", label: "Name", input: "name", declares: !about.choices, ...about },
            syntax.nameRange,
        );
    }

    /** A part that comes and goes with what leads up to it, such as " every " or ": ". */
    clause(about: About, lead: string, part: Syntax | Range | undefined, place = this.end): Field {
        return this.value(about, part, place, true, (text) => {
            if (!part) return [changeOf(at(place), lead + text)];
            if (text) return [changeOf(part, (part.from === part.to ? " " : "") + text)];
            const tokens = lead.trim() ? lead.trim().split(" ").length : 0;
            return [changeOf({ from: this.tree.source.tokenBefore(part.from, tokens).to, to: part.to }, "")];
        });
    }

    /** Words that are there or not. */
    flag(key: string, label: string, words: string, found: Range | undefined, place = this.end): Field {
        const { source } = this.tree;
        const write = (): Change[] => [
            found
                ? changeOf({ from: source.tokenBefore(found.from).to, to: found.to }, "")
                : changeOf(at(place), ` ${words}`),
        ];
        return this.field({ key, label, input: "flag" }, found ?? at(place), true, write, found ? "on" : "");
    }

    /** One of the node's own words, outside the parts that are given. */
    word(spelling: string, ...parts: (Range | undefined)[]): Range | undefined {
        const { source } = this.tree;
        return source
            .tokensIn({ from: this.afterWord, to: this.end })
            .filter(({ from }) => !parts.some((part) => part && part.from <= from && from < part.to))
            .find((token) => source.slice(token) === spelling);
    }

    /** What lies between the brackets after a name, and their items. */
    brackets(syntax: Syntax): Brackets | undefined {
        const { source } = this.tree;
        const items = syntax.items ?? [];
        const opener = syntax.nameRange && source.tokenAfter(syntax.nameRange.to);
        if (!opener || source.slice(opener) !== "(") return undefined;
        let closer = source.tokenAfter(items.at(-1)?.to ?? opener.to);
        if (source.slice(closer) === ",") closer = source.tokenAfter(closer.to);
        return source.slice(closer) === ")"
            ? new Brackets({ from: opener.to, to: closer.from }, items)
            : undefined;
    }

    requireBrackets(syntax: Syntax): Brackets {
        const brackets = this.brackets(syntax);
        if (!brackets)
            throw new CannotEdit(`\`${syntax.name}\` lacks a bracket. Mend that in the text first.`);
        return brackets;
    }
}

export class Brackets {
    constructor(
        readonly inside: Range,
        readonly items: Syntax[],
    ) {}

    get end(): number {
        return this.items.at(-1)?.to ?? this.inside.from;
    }

    add(text: string): Change {
        return changeOf(at(this.end), this.items.length ? `, ${text}` : text);
    }

    remove(item: Syntax): Change {
        const index = this.items.indexOf(item);
        const [before, after] = [this.items[index - 1], this.items[index + 1]];
        if (before) return changeOf({ from: before.to, to: item.to }, "");
        return changeOf(after ? { from: item.from, to: after.from } : this.inside, "");
    }
}
