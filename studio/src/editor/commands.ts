// All that can be done in the editor. The keys, the menu, the toolbar and the sheet of keys come from here.
import { redoDepth, undoDepth } from "@codemirror/commands";
import * as icons from "lucide-react";
import { flushSync } from "react-dom";

import { CannotEdit, type TreeNode, unwrap } from "../model";
import { arrange } from "../shell/panes";
import { useWorkbench } from "../workbench";
import { canStopAt, toggleBreakpoint } from "./breakpoints";
import { copySelection, readClipboard } from "./clipboard";
import { changeSelected, duplicate, nudge, pasteText, removeSelected, stepHistory } from "./edits";
import { saveScripts } from "./files/disk";
import { isUnsaved, allScripts, type Script, shownScript } from "./files/documents";
import { finishForm, focusForm } from "./form/focus";
import { openOverlay, TREE_ID } from "./overlay";
import * as selecting from "./selection";
import { fit, turnTree, zoomBy } from "./tree/camera";
import { type Current, current, inTurn, whenItsTurn } from "./trees";

export interface Command {
    label: string;
    icon: icons.LucideIcon;
    keys: string[]; // "Ctrl" is Command on a Mac
    isGlobal?: true; // its keys work outside the tree too
    applies: (script: Script) => boolean;
    run: () => void;
}

type Action = Pick<Command, "applies" | "run">;

function atOnce(run: () => void, applies: Command["applies"] = () => true): Action {
    return { applies, run };
}

/** Waits its turn, and then acts on the node that is selected by then. */
function onNode(
    act: (script: Current, node: TreeNode) => unknown,
    fits: (node: TreeNode) => boolean = () => true,
): Action {
    return {
        applies: ({ selection }) => selection.length > 0 && selection.every(fits),
        run: () =>
            onShown((script) => {
                const node = script.selection.at(-1);
                return node && script.selection.every(fits) && act(script, node);
            }),
    };
}

function openForm(): void {
    flushSync(() => arrange("form", { isOpen: true }));
    focusForm();
}

/** Whoever has added something with the mouse will type its name next, which the tree would take for commands. */
export function askForName(): void {
    const isNamed = shownScript()?.selection[0]?.slots[0]?.declares;
    if (isNamed && document.activeElement?.id === TREE_ID) openForm();
}

export function onShown(act: (script: Current) => unknown): void {
    inTurn(async () => {
        const script = shownScript();
        if (script) await act(await current(script.path));
    });
}

/** Needs no tree, and so no server. */
function inHistory(way: "undo" | "redo"): Action {
    const depth = { undo: undoDepth, redo: redoDepth }[way];
    return {
        applies: ({ state }) => depth(state) > 0,
        run: () => inTurn(() => stepHistory(shownScript()?.path ?? "", way)),
    };
}

function choosing(purpose: "near" | "before" | "after" | "wrap"): Action {
    return atOnce(
        () => flushSync(() => openOverlay({ kind: "palette", purpose })),
        ({ selection }) =>
            purpose === "wrap" ? selection.some(isStatement) : purpose === "near" || selection.length > 0,
    );
}

function isStatement(node: TreeNode): boolean {
    return node.family === "statement";
}

function breakFor(who: "all" | "selected"): Action {
    const action = onNode(({ path, tree }, node) => {
        const { selected } = useWorkbench.getState();
        if (who === "selected" && !selected) throw new CannotEdit("Select an agent in the debugger first.");
        if (!canStopAt(node)) throw new CannotEdit("A breakpoint needs a statement.");
        toggleBreakpoint(path, tree, node, (who === "selected" && selected) || undefined);
    });
    const hasAgent = (): boolean => who === "all" || useWorkbench.getState().selected !== null;
    return {
        ...action,
        applies: (script) => action.applies(script) && script.selection.every(canStopAt) && hasAgent(),
    };
}

/** Says whether all is saved. What is being typed into a form counts. */
export async function saveAll(): Promise<boolean> {
    finishForm();
    await whenItsTurn(() => undefined);
    return saveScripts();
}

function command(label: string, icon: icons.LucideIcon, keys: string[], action: Action): Command {
    return { label, icon, keys, ...action };
}

function anywhere(local: Command): Command {
    return { ...local, isGlobal: true };
}

export const COMMANDS = {
    add: command("Add…", icons.Plus, ["A", "Insert"], choosing("near")),
    addAfter: command("Add after…", icons.BetweenHorizontalEnd, ["Shift+A"], choosing("after")),
    addBefore: command("Add before…", icons.BetweenHorizontalStart, ["Shift+B"], choosing("before")),
    edit: command("Edit in the form", icons.Pencil, ["Enter", "F2"], onNode(openForm)),
    wrap: command("Wrap in…", icons.Braces, ["W"], choosing("wrap")),
    unwrap: command(
        "Unwrap",
        icons.PackageOpen,
        ["U"],
        onNode(
            ({ path }) => changeSelected(path, (tree, _, node) => unwrap(tree, node)),
            (node) => isStatement(node) && node.children.length > 0,
        ),
    ),
    extract: command(
        "Extract as a strategy…",
        icons.SquareFunction,
        ["E"],
        atOnce(
            () => flushSync(() => openOverlay({ kind: "extract" })),
            ({ selection }) => selection.some(isStatement),
        ),
    ),
    remove: command("Delete", icons.Trash2, ["Delete", "Backspace"], onNode(removeSelected)),

    cut: command(
        "Cut",
        icons.Scissors,
        ["Ctrl+X"],
        onNode(async (script) => {
            await copySelection(script);
            await removeSelected(script);
        }),
    ),
    copy: command("Copy", icons.Copy, ["Ctrl+C"], onNode(copySelection)),
    paste: command(
        "Paste",
        icons.ClipboardPaste,
        ["Ctrl+V"],
        atOnce(() => onShown(async ({ path }) => pasteText(path, await readClipboard(), "near"))),
    ),
    duplicate: command(
        "Duplicate",
        icons.CopyPlus,
        ["Ctrl+D"],
        onNode(({ path }) => duplicate(path)),
    ),
    earlier: command(
        "Move earlier",
        icons.ArrowUp,
        ["Alt+↑"],
        onNode(({ path }) => nudge(path, "previous")),
    ),
    later: command(
        "Move later",
        icons.ArrowDown,
        ["Alt+↓"],
        onNode(({ path }) => nudge(path, "next")),
    ),
    outward: command(
        "Move out of its parent",
        icons.ArrowLeft,
        ["Alt+←"],
        onNode(({ path }) => nudge(path, "out")),
    ),
    inward: command(
        "Move into the node before",
        icons.ArrowRight,
        ["Alt+→"],
        onNode(({ path }) => nudge(path, "in")),
    ),

    stepInto: command(
        "Step into the call",
        icons.LogIn,
        ["G"],
        onNode(selecting.stepInto, (node) => !!node.calls),
    ),
    stepBack: command(
        "Back to the caller",
        icons.CornerUpLeft,
        ["Shift+G"],
        atOnce(
            () => inTurn(selecting.stepBack),
            () => selecting.useTrail.getState().calls.length > 0,
        ),
    ),
    collapse: command(
        "Collapse or expand",
        icons.ChevronsRightLeft,
        ["Space"],
        onNode(selecting.toggleCollapsed, (node) => node.children.length > 0),
    ),
    collapseAll: command(
        "Collapse or expand all",
        icons.ListCollapse,
        ["Shift+Space"],
        atOnce(() => onShown(selecting.toggleAllCollapsed)),
    ),
    zoomIn: command(
        "Zoom in",
        icons.ZoomIn,
        ["+", "="],
        atOnce(() => zoomBy(1.2)),
    ),
    zoomOut: command(
        "Zoom out",
        icons.ZoomOut,
        ["-"],
        atOnce(() => zoomBy(1 / 1.2)),
    ),
    fit: command(
        "Fit the declaration, then the file",
        icons.Scan,
        ["F"],
        atOnce(() => onShown(fit)),
    ),
    turn: command("Grow rightwards or downwards", icons.Network, ["T"], atOnce(turnTree)),

    breakpoint: anywhere(command("Breakpoint", icons.CircleDot, ["F9"], breakFor("all"))),
    agentBreakpoint: anywhere(
        command("Breakpoint for the selected agent", icons.Diamond, ["Shift+F9"], breakFor("selected")),
    ),
    undo: command("Undo", icons.Undo2, ["Ctrl+Z"], inHistory("undo")),
    redo: command("Redo", icons.Redo2, ["Ctrl+Y", "Ctrl+Shift+Z"], inHistory("redo")),
    save: anywhere(
        command(
            "Save all",
            icons.Save,
            ["Ctrl+S"],
            atOnce(
                () => void saveAll(),
                () => allScripts().some(isUnsaved),
            ),
        ),
    ),
    keys: anywhere(
        command(
            "Keys",
            icons.Keyboard,
            ["F1"],
            atOnce(() => openOverlay({ kind: "keys" })),
        ),
    ),
};

export type CommandName = keyof typeof COMMANDS;
