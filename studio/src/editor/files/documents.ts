// The scripts as they are being edited. Each has one text and one history, which tree and text both change.
import { history, isolateHistory } from "@codemirror/commands";
import { diff } from "@codemirror/merge";
import { EditorState, type Transaction, type TransactionSpec } from "@codemirror/state";
import { create } from "zustand";

import type { Edit, Tree, TreeNode } from "../../model";
import type { FileText } from "../../protocol/server";
import { useWorkbench } from "../../workbench";
import { endAs, exactText, isChangedBy, keepExact, plainText, positionsIn } from "./exact";

export interface OnDisk {
    text: string;
    version: string;
}

export interface Script {
    path: string;
    state: EditorState;
    text: string; // exact
    disk: OnDisk | null; // null once the file is deleted
    base: { text: string | null; version: string | null }; // what the edits began from; a draft knows no text

    tree: Tree | null; // it lags behind typing, so compare its text
    selection: TreeNode[]; // neighbours in `tree`; the last has the focus
    collapsed: ReadonlySet<TreeNode>;
    leader: "tree" | "text"; // where the selection was last made
    turn: number; // counts the selections that are to be brought into view
}

export const useScripts = create<{ scripts: ReadonlyMap<string, Script> }>(() => ({ scripts: new Map() }));

export function allScripts(): Script[] {
    return [...useScripts.getState().scripts.values()];
}

export function scriptAt(path: string | null): Script | undefined {
    return path === null ? undefined : useScripts.getState().scripts.get(path);
}

export function shownScript(): Script | undefined {
    return scriptAt(useWorkbench.getState().path);
}

/** A part of the script that is shown. */
export function useShown<T>(pick: (script: Script) => T): T | undefined {
    const path = useWorkbench((state) => state.path);
    return useScripts(({ scripts }) => {
        const script = path === null ? undefined : scripts.get(path);
        return script && pick(script);
    });
}

export function isUnsaved(script: Script): boolean {
    return script.text !== script.base.text;
}

export function hasConflict({ disk, base }: Script): boolean {
    return disk !== null && disk.version !== base.version;
}

/** What the compiler is to read in the place of the disk. */
export function drafts(instead?: FileText): FileText[] {
    const others = allScripts()
        .filter((script) => script.path !== instead?.path && isUnsaved(script))
        .map(({ path, text }) => ({ path, text }));
    return instead ? [...others, instead] : others;
}

function store(path: string, script: Script | null): void {
    const scripts = new Map(useScripts.getState().scripts);
    if (script) scripts.set(path, script);
    else scripts.delete(path);
    useScripts.setState({ scripts });
}

export function openScript(path: string, text: string, disk: OnDisk | null, base: Script["base"]): void {
    const extensions = [history({ minDepth: 500 }), keepExact(text)];
    const state = EditorState.create({ doc: plainText(text), extensions });
    const view = { tree: null, selection: [], collapsed: new Set<TreeNode>(), turn: 0 };
    store(path, { path, state, text, disk, base, ...view, leader: "tree" });
}

export function closeScript(path: string): void {
    store(path, null);
}

export function amend(path: string, change: Partial<Script>): void {
    const script = scriptAt(path);
    if (script) store(path, { ...script, ...change });
}

/** The text pane hears here of each transaction, whoever made it. */
export const transactionListeners = new Set<(path: string, transactions: readonly Transaction[]) => void>();

export function transact(
    path: string,
    transactions: readonly Transaction[],
    also: Partial<Script> = {},
): void {
    const state = transactions.at(-1)?.state;
    if (!state) return;
    const text = transactions.some(isChangedBy) ? { text: exactText(state) } : {};
    amend(path, { state, ...text, ...also });
    for (const listener of transactionListeners) listener(path, transactions);
}

export function dispatch(path: string, spec: TransactionSpec, also?: Partial<Script>): void {
    const script = scriptAt(path);
    if (script) transact(path, [script.state.update(spec)], also);
}

/** Makes `text` the script's, as one step of its history. `edit` says how, if that is known. */
export function replaceText(path: string, text: string, also: Partial<Script> = {}, edit?: Edit): void {
    const script = scriptAt(path);
    if (!script || script.text === text) return amend(path, also);
    const plain = plainText(text);
    const position = positionsIn(script.text);
    let changes = edit?.changes.map(({ from, to, insert }) => ({
        from: position(from),
        to: position(to),
        insert,
    }));
    if (!changes || script.state.changes(changes).apply(script.state.doc).toString() !== plain) {
        changes = diff(script.state.doc.toString(), plain, { scanLimit: 1000 }).map((change) => ({
            from: change.fromA,
            to: change.toA,
            insert: plain.slice(change.fromB, change.toB),
        }));
    }
    const selection = edit?.select == null ? undefined : { anchor: positionsIn(text)(edit.select) };
    const spec = { changes, selection, effects: endAs(text), annotations: isolateHistory.of("full") };
    dispatch(path, { ...spec, scrollIntoView: selection !== undefined }, also);
}
