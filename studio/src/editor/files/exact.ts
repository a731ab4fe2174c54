// CodeMirror holds lines, and a file holds bytes. This keeps the difference, a BOM and the end of each line,
// beside the document and in its history, so that the exact text can always be given back.
import { invertedEffects } from "@codemirror/commands";
import {
    type EditorState,
    type Extension,
    StateEffect,
    StateField,
    type Transaction,
} from "@codemirror/state";

interface Ends {
    bom: string;
    ends: readonly string[]; // one for each line but the last
    usual: string; // for when no line is left to take an end from
}

const BOM = "\uFEFF";
const LINE_END = /\r\n?|\n/g;

function endsOf(text: string): Ends {
    const ends = text.match(LINE_END) ?? [];
    return { bom: text.startsWith(BOM) ? BOM : "", ends, usual: ends[0] ?? "\n" };
}

/** New lines end as the line does in which they are typed. */
function afterTyping(before: Ends, transaction: Transaction): Ends {
    const { doc } = transaction.startState;
    let ends = before.ends;
    transaction.changes.iterChanges((from, to, newFrom, _, inserted) => {
        const first = doc.lineAt(from).number - 1;
        const removed = doc.lineAt(to).number - 1 - first;
        if (removed === inserted.lines - 1) return;
        const at = transaction.newDoc.lineAt(newFrom).number - 1;
        const end = before.ends[first] ?? before.ends.at(-1) ?? before.usual;
        ends = ends
            .slice(0, at)
            .concat(Array<string>(inserted.lines - 1).fill(end), ends.slice(at + removed));
    });
    return ends === before.ends ? before : { ...before, ends };
}

const setEnds = StateEffect.define<Ends>();

const endsField = StateField.define<Ends>({
    create: () => endsOf(""),
    // An undo of several steps has an effect for each, the oldest last.
    update: (before, transaction) =>
        transaction.effects.filter((effect) => effect.is(setEnds)).at(-1)?.value ??
        afterTyping(before, transaction),
});

export function keepExact(text: string): Extension {
    return [
        endsField.init(() => endsOf(text)),
        invertedEffects.of(({ startState, state }) => {
            const before = startState.field(endsField);
            return before === state.field(endsField) ? [] : [setEnds.of(before)];
        }),
    ];
}

/** Goes with changes that make the document `plainText(text)`. */
export function endAs(text: string): StateEffect<unknown> {
    return setEnds.of(endsOf(text));
}

/** As CodeMirror holds it. */
export function plainText(text: string): string {
    return text.slice(text.startsWith(BOM) ? 1 : 0).replace(LINE_END, "\n");
}

export function exactText(state: EditorState): string {
    const { bom, ends } = state.field(endsField);
    let text = bom;
    let index = 0;
    for (const line of state.doc.iterLines()) {
        // A lone CR and the LF of an empty line after it would be read as one end.
        const wouldJoin = line === "" && ends[index] === "\n" && ends[index - 1] === "\r";
        text += line + (wouldJoin ? "\r\n" : (ends[index] ?? ""));
        index++;
    }
    return text;
}

export function isChangedBy(transaction: Transaction): boolean {
    return transaction.docChanged || transaction.effects.some((effect) => effect.is(setEnds));
}

/** The offsets of what the document lacks: a BOM, and the LF of each CRLF. */
function hiddenIn(text: string): number[] {
    return Array.from(text.matchAll(/^\uFEFF|(?<=\r)\n/g), (match) => match.index);
}

/** From offsets in an exact text to positions in its document. */
export function positionsIn(text: string): (offset: number) => number {
    const hidden = hiddenIn(text);
    return (offset) => {
        const before = hidden.findIndex((each) => each >= offset);
        return offset - (before < 0 ? hidden.length : before);
    };
}

export function offsetIn(text: string, position: number): number {
    return hiddenIn(text).reduce((offset, each) => (each <= offset ? offset + 1 : offset), position);
}
