// Dragging a node, or an entry of the palette, onto the tree.
import { create } from "zustand";

import { insert, move, type Template, type Tree, type TreeNode, wrap } from "../../model";
import { askForName } from "../commands";
import { shownScript } from "../files/documents";
import { focusTree, type ScreenPoint } from "../overlay";
import { change, followNode, inTurn, stillThere } from "../trees";
import { fromScreen, layoutOf, panBy, viewOnScreen } from "./camera";
import { type Drop, dropAt } from "./drop";

export type Dragged = { template: Template } | { tree: Tree; node: TreeNode };

interface Drag {
    what: Template | TreeNode;
    at: ScreenPoint;
    drop: Drop | null;
}

const SLACK = 5; // a press that moves less is a click
const PAN_BORDER = 28;

export const useDrag = create<{ drag: Drag | null }>(() => ({ drag: null }));

function hover(dragged: Dragged, at: ScreenPoint): void {
    const script = shownScript();
    if (!script?.tree) return;
    const what =
        "template" in dragged ? dragged.template : followNode(dragged.tree, script.tree, dragged.node);
    const view = viewOnScreen();
    const isOver = at.x >= view.left && at.x <= view.right && at.y >= view.top && at.y <= view.bottom;
    const layout = layoutOf(script.tree, script.collapsed);
    const drop = what && isOver ? dropAt(script.tree, layout, what, fromScreen(at)) : null;
    useDrag.setState({ drag: what && { what, at, drop } });
}

/** Says whether the tree has moved. */
function panAtBorder({ x, y }: ScreenPoint): boolean {
    const { left, right, top, bottom } = viewOnScreen();
    if (x < left || x > right || y < top || y > bottom) return false;
    const push = (fromStart: number, fromEnd: number): number =>
        (Math.max(0, PAN_BORDER - fromStart) - Math.max(0, PAN_BORDER - fromEnd)) / 2;
    const [across, down] = [push(x - left, right - x), push(y - top, bottom - y)];
    if (across || down) panBy(across, down);
    return across !== 0 || down !== 0;
}

function land(path: string, what: Template | TreeNode, drop: Drop): Promise<void> {
    return change(path, ({ tree }) => {
        const now = (node: TreeNode): TreeNode => stillThere(drop.tree, tree, node);
        if ("wrapped" in drop) return "key" in what ? null : wrap(tree, [now(drop.wrapped.node)], what);

        // An earlier edit may have shifted the children, so go by the one that the user saw next to the line.
        const parent = now(drop.position.parent);
        const next = drop.position.parent.children[drop.position.index];
        const position = {
            parent,
            index: next ? parent.children.indexOf(now(next)) : parent.children.length,
        };
        return "key" in what ? move(tree, now(what), position) : insert(tree, what, position);
    });
}

/** Begins with a press. `onClick` is called if that turns out to be no drag. */
export function startDrag(press: PointerEvent, dragged: Dragged, onClick?: () => void): void {
    const ended = new AbortController();
    const options = { signal: ended.signal, capture: true };
    let at: ScreenPoint | null = null;
    let restingSince = 0; // passing over the border on the way in must not move the tree

    function onFrame(time: number): void {
        if (ended.signal.aborted) return;
        if (at && time - restingSince > 150 && panAtBorder(at)) hover(dragged, at);
        requestAnimationFrame(onFrame);
    }
    function onMove(event: PointerEvent): void {
        if (!at && Math.hypot(event.x - press.x, event.y - press.y) < SLACK) return;
        if (!at || Math.hypot(event.x - at.x, event.y - at.y) > SLACK) restingSince = event.timeStamp;
        at = { x: event.x, y: event.y };
        hover(dragged, at);
    }
    function end(): void {
        ended.abort();
        useDrag.setState({ drag: null });
    }
    function onRelease(): void {
        const { drag } = useDrag.getState();
        const path = shownScript()?.path;
        end();
        if (!at) return onClick?.();
        if (!drag?.drop || path === undefined) return;
        const { what, drop } = drag;
        focusTree();
        inTurn(async () => {
            await land(path, what, drop);
            if ("template" in dragged) askForName();
        });
    }
    function onKey(event: KeyboardEvent): void {
        event.stopPropagation();
        if (event.key === "Escape") end();
    }
    addEventListener("pointermove", onMove, options);
    addEventListener("pointerup", onRelease, options);
    addEventListener("pointercancel", end, options);
    addEventListener("keydown", onKey, options);
    requestAnimationFrame(onFrame);
}
