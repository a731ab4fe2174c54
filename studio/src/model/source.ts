// A file's exact text, with its lines, and the tokens and comments that the compiler has found in it.
import type { Analysis, Range } from "../protocol/language";

/** The width and the indentation of `ploy fmt`. */
export const PAGE_COLUMNS = 110;
export const INDENT_COLUMNS = 4;

export const LINE_END = /\r\n|\r|\n/;

export function indentOf(line: string): string {
    return /^[ \t]*/.exec(line)?.[0] ?? "";
}

export function columnsOf(text: string): number {
    return [...text.replaceAll("\t", " ".repeat(INDENT_COLUMNS))].length;
}

/** The first index below `count` that passes a test which all later ones pass too; or `count`. */
export function firstIndex(count: number, passes: (index: number) => boolean): number {
    let low = 0;
    for (let high = count; low < high;) {
        const middle = (low + high) >> 1;
        if (passes(middle)) high = middle;
        else low = middle + 1;
    }
    return low;
}

export class Source {
    readonly text: string;
    readonly lineStarts: number[];
    readonly lineEnd: string; // the commonest
    readonly step: string; // one level of indentation
    private readonly tokens: number[];
    private readonly comments: Range[];

    constructor(text: string, analysis: Analysis) {
        this.text = text;
        this.tokens = analysis.tokens;
        this.comments = analysis.comments;
        this.lineStarts = [text.startsWith("\uFEFF") ? 1 : 0];
        const ends: string[] = [];
        for (const end of text.matchAll(new RegExp(LINE_END, "g"))) {
            this.lineStarts.push(end.index + end[0].length);
            ends.push(end[0]);
        }
        this.lineEnd = commonest(ends) ?? "\n";
        this.step = commonest(this.stepsAfterBraces()) ?? " ".repeat(INDENT_COLUMNS);
    }

    private stepsAfterBraces(): string[] {
        const steps: string[] = [];
        for (let index = 1; index < this.tokens.length / 2; index++) {
            const before = this.token(index - 1).from;
            const first = this.token(index).from;
            if (this.text[before] !== "{" || !this.beginsLine(first)) continue;
            const step = this.indentAt(first).slice(this.indentAt(before).length);
            if (step) steps.push(step);
        }
        return steps;
    }

    slice(range: Range): string {
        return this.text.slice(range.from, range.to);
    }

    /** From 0. */
    lineAt(offset: number): number {
        const starts = this.lineStarts;
        return Math.max(firstIndex(starts.length, (line) => (starts[line] ?? 0) > offset) - 1, 0);
    }

    lineStart(offset: number): number {
        return this.lineStarts[this.lineAt(offset)] ?? 0;
    }

    /** Without its end. */
    lineAround(offset: number): Range {
        const line = this.lineAt(offset);
        const from = this.lineStarts[line] ?? 0;
        const next = this.lineStarts[line + 1];
        if (next === undefined) return { from, to: this.text.length };
        return { from, to: next - (this.text.startsWith("\r\n", next - 2) ? 2 : 1) };
    }

    indentAt(offset: number): string {
        const from = this.lineStart(offset);
        let to = from;
        while (this.text[to] === " " || this.text[to] === "\t") to++;
        return this.text.slice(from, to);
    }

    beginsLine(offset: number): boolean {
        return this.lineStart(offset) + this.indentAt(offset).length === offset;
    }

    isOneLine(range: Range): boolean {
        return this.lineAt(range.from) === this.lineAt(range.to);
    }

    /** Before the first and after the last there are empty ones. */
    private token(index: number): Range {
        const edge = index < 0 ? 0 : this.text.length;
        return { from: this.tokens[2 * index] ?? edge, to: this.tokens[2 * index + 1] ?? edge };
    }

    private indexAfter(offset: number): number {
        return firstIndex(this.tokens.length / 2, (index) => (this.tokens[2 * index] ?? 0) >= offset);
    }

    /** The first token that begins at an offset or later. */
    tokenAfter(offset: number): Range {
        return this.token(this.indexAfter(offset));
    }

    /** The last token that begins before an offset, or the one `skipped` before that. */
    tokenBefore(offset: number, skipped = 0): Range {
        return this.token(this.indexAfter(offset) - 1 - skipped);
    }

    tokensIn(range: Range): Range[] {
        const first = this.indexAfter(range.from);
        return Array.from({ length: this.indexAfter(range.to) - first }, (_, at) => this.token(first + at));
    }

    findToken(range: Range, spelling: string): Range | undefined {
        for (let index = this.indexAfter(range.from); this.token(index).from < range.to; index++) {
            if (this.slice(this.token(index)) === spelling) return this.token(index);
        }
        return undefined;
    }

    commentsIn(range: Range): Range[] {
        const after = (offset: number): number =>
            firstIndex(this.comments.length, (index) => (this.comments[index]?.from ?? 0) >= offset);
        return this.comments.slice(after(range.from), after(range.to));
    }

    /** Its tokens as they would stand on one line, without comments. */
    flat(range: Range): string {
        if (this.isOneLine(range)) return this.slice(range).trim();
        const pieces: string[] = [];
        let end = range.from;
        for (const token of this.tokensIn(range)) {
            const [word, before = "("] = [this.slice(token), pieces.at(-1)];
            const closes = word === ")" || word === "]";
            if (closes && before === ",") pieces.pop();
            if (!closes && token.from > end && before !== "(" && before !== "[") pieces.push(" ");
            pieces.push(word);
            end = token.to;
        }
        return pieces.join("");
    }
}

function commonest(texts: string[]): string | undefined {
    const counts = new Map<string, number>();
    for (const text of texts) counts.set(text, (counts.get(text) ?? 0) + 1);
    return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
}
