// What a script's document gains when it is first shown as text.
import {
    acceptCompletion,
    autocompletion,
    closeBrackets,
    closeBracketsKeymap,
} from "@codemirror/autocomplete";
import { defaultKeymap, historyKeymap, indentWithTab } from "@codemirror/commands";
import { bracketMatching, indentOnInput } from "@codemirror/language";
import { lintKeymap } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import { type Extension, Facet } from "@codemirror/state";
import { drawSelection, EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";

import { CannotEdit, pointOf, type TreeNode } from "../../model";
import { useWorkbench } from "../../workbench";
import { canStopAt, removeStops, stopsIn, toggleBreakpoint } from "../breakpoints";
import { onShown } from "../commands";
import { exactText, offsetIn } from "../files/exact";
import { completeWord, suggestionsAt } from "./completion";
import { indentLike } from "./indentation";
import { scriptLanguage } from "./language";
import { textSigns } from "./signs";

export const isSetUp = Facet.define<true, boolean>({ combine: (values) => values.length > 0 });

/** With Shift it is for the selected agent. */
function onGutter(line: number, { shiftKey }: MouseEvent): void {
    onShown(({ path, tree }) => {
        const agent = (shiftKey && useWorkbench.getState().selected) || undefined;
        const there = stopsIn(path, tree.text).filter((stop) => stop.line === line);
        if (there.length > 0 && !agent) return removeStops(there);
        const firstOnLine = (node: TreeNode): TreeNode | undefined => {
            if (canStopAt(node) && pointOf(tree, node).line === line) return node;
            const begun = node.children.filter((child) => pointOf(tree, child).line <= line);
            return begun.map(firstOnLine).find(Boolean);
        };
        const node = firstOnLine(tree.root);
        if (!node) throw new CannotEdit(`No statement begins on line ${line}.`);
        toggleBreakpoint(path, tree, node, agent);
    });
}

export function textSetup(path: string, text: string): Extension {
    return [
        isSetUp.of(true),
        textSigns(onGutter),
        lineNumbers(),
        highlightSpecialChars(),
        drawSelection(),
        scriptLanguage,
        indentLike(text),
        indentOnInput(),
        bracketMatching(),
        closeBrackets(),
        search({ top: true }),
        autocompletion({
            override: [
                (context) =>
                    completeWord(context, () => {
                        const exact = exactText(context.state);
                        return suggestionsAt(path, exact, offsetIn(exact, context.pos));
                    }),
            ],
        }),
        keymap.of([
            { key: "Tab", run: acceptCompletion },
            indentWithTab,
            ...closeBracketsKeymap,
            ...defaultKeymap,
            ...historyKeymap,
            ...searchKeymap,
            ...lintKeymap.filter(({ key }) => key !== "F8"), // which is the debugger's
        ]),
        EditorView.contentAttributes.of({ "aria-label": "Script" }),
    ];
}
