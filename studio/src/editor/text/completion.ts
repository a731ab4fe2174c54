// The compiler's suggestions, for the text and for forms.
import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";

import { call } from "../../protocol/client";
import { drafts } from "../files/documents";

/** CodeMirror's names for its icons. */
const ICONS: Record<string, string> = {
    agent: "class",
    event: "interface",
    command: "function",
    strategy: "function",
    opaque: "type",
    field: "property",
    parameter: "variable",
    value: "enum",
};

export async function suggestionsAt(path: string, text: string, offset: number): Promise<Completion[]> {
    const { items } = await call("complete", { path, drafts: drafts({ path, text }), offset });
    return items.map(({ label, kind, type, doc }, index) => ({
        label,
        boost: -Math.min(index, 99), // the likeliest come first

        type: ICONS[kind] ?? kind,
        detail: type,
        info: doc || undefined,
    }));
}

/** Completes the word at the caret. Without the server there is just nothing to offer. */
export async function completeWord(
    context: CompletionContext,
    suggest: () => Promise<Completion[]>,
): Promise<CompletionResult | null> {
    const word = context.matchBefore(/\w*/);
    const isWanted =
        context.explicit || (context.matchBefore(/[A-Za-z_]\w*\.?/) && !/^\d/.test(word?.text ?? ""));
    const isInProse = /^([^"]|"[^"]*")*?(\/\/.*|"[^"{]*)$/.test(context.matchBefore(/.*/)?.text ?? "");
    if (!word || !isWanted || isInProse) return null;
    return { from: word.from, options: await suggest().catch(() => []), validFor: /^\w*$/ };
}
