// The shown script as text.
import { setDiagnostics } from "@codemirror/lint";
import { StateEffect, type Transaction } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { type ReactElement, useEffect, useLayoutEffect, useRef } from "react";

import { useWorkbench } from "../../workbench";
import { fromSaved, stopsIn, useWaiting } from "../breakpoints";
import {
    dispatch,
    type Script,
    scriptAt,
    transact,
    transactionListeners,
    useShown,
} from "../files/documents";
import { isChangedBy, positionsIn } from "../files/exact";
import { nodeAtCaret, selecting } from "../trees";
import { isSetUp, textSetup } from "./setup";
import { setSigns } from "./signs";

/** The tree follows the caret: at once if it is of this text, and otherwise when it comes. */
function afterInput(script: Script, transactions: readonly Transaction[]): Partial<Script> {
    const state = transactions.at(-1)?.state ?? script.state;
    if (transactions.some(isChangedBy)) return { leader: "text" };
    if (!transactions.some(({ selection }) => selection)) return {};
    if (script.tree?.text !== script.text) return { leader: "text" };
    const node = nodeAtCaret({ ...script, state }, script.tree);
    return { leader: "text", ...selecting(script, [node]) };
}

function mount(path: string, parent: HTMLElement): (() => void) | undefined {
    const script = scriptAt(path);
    if (!script) return;
    if (!script.state.facet(isSetUp))
        dispatch(path, { effects: StateEffect.appendConfig.of(textSetup(path, script.text)) });
    const view = new EditorView({
        parent,
        state: scriptAt(path)?.state,
        scrollTo: EditorView.scrollIntoView(script.state.selection.main.head, { y: "center" }),
        dispatchTransactions(transactions) {
            const now = scriptAt(path);
            if (now) transact(path, transactions, afterInput(now, transactions));
        },
    });
    function listener(changed: string, transactions: readonly Transaction[]): void {
        if (changed === path) view.update(transactions);
    }
    transactionListeners.add(listener);
    // When a pane opens, the caret stays in sight if it was.
    let height = parent.clientHeight;
    const observer = new ResizeObserver(() => {
        const { head } = view.state.selection.main;
        const depth = view.lineBlockAt(head).top - view.scrollDOM.scrollTop;
        if (depth >= 0 && depth < height) view.dispatch({ effects: EditorView.scrollIntoView(head) });
        height = parent.clientHeight;
    });
    observer.observe(parent);
    return () => {
        observer.disconnect();
        transactionListeners.delete(listener);
        view.destroy();
    };
}

function showProblems({ path, state, text, tree }: Script): void {
    if (tree?.text !== text) return;
    const position = positionsIn(text);
    const diagnostics = tree.analysis.diagnostics
        .filter((each) => each.path === path)
        .map(({ from, to, severity, message, hint, code }) => ({
            from: position(Math.min(from, text.length)),
            to: position(Math.min(to, text.length)),
            severity,
            message: `${message}\n${hint}`.trim(),
            source: code,
        }));
    dispatch(path, setDiagnostics(state, diagnostics));
}

function showSigns({ path, text, tree, selection, leader }: Script): void {
    const nodes = leader === "tree" && tree?.text === text ? selection : [];
    const position = nodes.length > 0 ? positionsIn(text) : Number;
    const signs = {
        marks: fromSaved(useWorkbench.getState().marks, path, text),
        stops: stopsIn(path, text),
        selected: nodes.map(({ from, to }) => ({ from: position(from), to: position(to) })),
    };
    dispatch(path, { effects: setSigns.of(signs) });
}

function withScript(path: string, act: (script: Script) => void): void {
    const script = scriptAt(path);
    if (script) act(script);
}

export function TextView({ path }: { path: string }): ReactElement {
    const box = useRef<HTMLDivElement>(null);
    const tree = useShown((script) => script.tree);
    const selection = useShown((script) => (script.leader === "tree" ? script.selection : null));
    const marks = useWorkbench((state) => state.marks);
    const breakpoints = useWorkbench((state) => state.breakpoints);
    const waiting = useWaiting((state) => state.waiting);

    // Between one tree and the next, CodeMirror moves problems and signs along with what is typed.
    useLayoutEffect(() => (box.current ? mount(path, box.current) : undefined), [path]);
    useEffect(() => withScript(path, showProblems), [path, tree]);
    useEffect(() => withScript(path, showSigns), [path, tree, selection, marks, breakpoints, waiting]);
    return <div ref={box} className="text" />;
}
