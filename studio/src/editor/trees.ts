// Gets each text its tree from the compiler, and makes edits of the tree one after another.
import {
    applyEdit,
    buildTree,
    CannotEdit,
    confirmEdit,
    type Edit,
    lineage,
    nodeAt,
    nodeAtPoint,
    pointOf,
    type Tree,
    type TreeNode,
} from "../model";
import { call, Refused } from "../protocol/client";
import { toastError } from "../shell/toasts";
import { useWorkbench } from "../workbench";
import { amend, drafts, replaceText, type Script, scriptAt, useScripts } from "./files/documents";
import { offsetIn } from "./files/exact";
import { follow } from "./files/follow";

const TYPING_PAUSE_MS = 120;

/** From the node up to its declaration. */
export function upToDeclaration(node: TreeNode): TreeNode[] {
    return lineage(node).slice(0, -1);
}

/** The node of `after` that a node of `before` has become. */
export function followNode(before: Tree, after: Tree, node: TreeNode): TreeNode | null {
    if (before === after) return node;
    if (!node.parent) return after.root;
    const spot = follow(before.text, after.text, pointOf(before, node));
    const found = spot ? upToDeclaration(nodeAtPoint(after, spot.line, spot.column)) : [];
    return found.find((each) => each.kind === node.kind && pointOf(after, each).line === spot?.line) ?? null;
}

/** A caret in the indentation or at the end of a line means that line's node. */
export function nodeAtCaret({ state, text }: Script, tree: Tree): TreeNode {
    const { head } = state.selection.main;
    const line = state.doc.lineAt(head);
    const first = line.from + line.text.search(/\S|$/);
    const last = line.from + line.text.trimEnd().length - 1;
    return nodeAt(tree, offsetIn(text, head > last ? first : Math.max(head, first)));
}

/** Selects, and opens what would hide the selection. */
export function selecting(script: Pick<Script, "collapsed" | "turn">, nodes: TreeNode[]): Partial<Script> {
    const above = nodes.flatMap((node) => upToDeclaration(node).slice(1));
    const collapsed = above.some((node) => script.collapsed.has(node))
        ? new Set([...script.collapsed].filter((node) => !above.includes(node)))
        : script.collapsed;
    return { selection: nodes.filter((node) => node.parent), collapsed, turn: script.turn + 1 };
}

/** What a script's view becomes with a new tree. */
function adopting(script: Script, tree: Tree, chosen?: TreeNode[]): Partial<Script> {
    const old = script.tree;
    const carry = (nodes: Iterable<TreeNode>): TreeNode[] =>
        old ? [...nodes].flatMap((node) => followNode(old, tree, node) ?? []) : [];
    const collapsed = new Set(carry(script.collapsed));
    if (chosen) return { tree, ...selecting({ collapsed, turn: script.turn }, chosen) };
    const selection = carry(script.selection);
    const areSiblings = selection.every((node) => node.parent === selection[0]?.parent);
    return { tree, collapsed, selection: areSiblings ? selection : selection.slice(-1) };
}

async function analyse(path: string, text: string): Promise<Tree> {
    return buildTree(text, await call("analyse", { path, drafts: drafts({ path, text }) }));
}

/** The answer is dropped if the text has moved on, or an edit has brought a newer tree. */
async function refresh(path: string): Promise<void> {
    const before = scriptAt(path);
    if (!before) return;
    const tree = await analyse(path, before.text);
    const script = scriptAt(path);
    if (script?.text !== tree.text || script.tree !== before.tree) return;
    const isCaretLeading = script.leader === "text" && script.tree?.text !== tree.text;
    amend(path, adopting(script, tree, isCaretLeading ? [nodeAtCaret(script, tree)] : undefined));
}

export type Current = Script & { tree: Tree };

/** The script, once its tree is that of its text. */
export async function current(path: string): Promise<Current> {
    for (;;) {
        const script = scriptAt(path);
        if (!script) throw new CannotEdit(`${path} is no longer open.`);
        if (script.tree?.text === script.text) return { ...script, tree: script.tree };
        await refresh(path);
    }
}

let lastJob: Promise<unknown> = Promise.resolve();

/** Runs after all that was asked for earlier, so that quick keys act as slow ones do. */
export function whenItsTurn<T>(job: () => T | Promise<T>): Promise<T> {
    const result = lastJob.then(job);
    lastJob = result.catch(() => undefined);
    return result;
}

/** The same, for a job whose failure is just to be shown. */
export function inTurn(job: () => unknown): void {
    whenItsTurn(job).catch(toastError);
}

/** For a job whose turn it is. The compiler sees the result first, and text and tree then change as one. */
export async function change(path: string, plan: (script: Current) => Edit | null): Promise<void> {
    for (;;) {
        const before = await current(path);
        const edit = plan(before);
        if (!edit) return;
        const text = applyEdit(before.text, edit);
        if (text === before.text) return;
        const tree = await analyse(path, text);
        const script = scriptAt(path);
        if (script?.text !== before.text) continue;
        confirmEdit(before.tree, edit, tree);
        const select = script.turn === before.turn ? edit.select : null; // or the caret has gone elsewhere
        const view =
            select === null
                ? adopting(script, tree)
                : { ...adopting(script, tree, [nodeAt(tree, select)]), leader: "tree" as const };
        return replaceText(path, text, view, { ...edit, select });
    }
}

/** The node that the user saw in `seen`, in the tree of now. */
export function stillThere(seen: Tree, now: Tree, node: TreeNode): TreeNode {
    const found = followNode(seen, now, node);
    if (!found) throw new CannotEdit(`“${node.title}” has changed meanwhile, so nothing was done.`);
    return found;
}

let timer: ReturnType<typeof setTimeout> | undefined;

export function refreshShown(delay = 0): void {
    clearTimeout(timer);
    timer = setTimeout(() => {
        const { path } = useWorkbench.getState();
        if (path === null) return;
        refresh(path).catch((error: unknown) => {
            if (!(error instanceof Refused && error.code === "offline")) toastError(error);
        });
    }, delay);
}

/** Any file's text may bear on the problems of the one that is shown. */
export function keepTreesFresh(): void {
    useWorkbench.subscribe(({ path }, before) => path !== before.path && refreshShown());
    useScripts.subscribe(({ scripts }, before) => {
        const shown = useWorkbench.getState().path;
        const isNew = ({ path, text, tree }: Script): boolean =>
            text !== before.scripts.get(path)?.text && (path !== shown || text !== tree?.text);
        if (scripts.size !== before.scripts.size || [...scripts.values()].some(isNew))
            refreshShown(TYPING_PAUSE_MS);
    });
}
