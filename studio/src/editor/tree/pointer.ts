// What the mouse does in the tree.
import { nodeByKey, type TreeNode } from "../../model";
import { removeStops, stopsIn } from "../breakpoints";
import { COMMANDS, onShown } from "../commands";
import { shownScript } from "../files/documents";
import { focusTree, openOverlay } from "../overlay";
import { extendSelection, select, toggleCollapsed } from "../selection";
import { type Current, followNode } from "../trees";
import { belowSelection, layoutOf, panBy, zoomBy } from "./camera";
import { startDrag } from "./drag";
import { stopsByCard } from "./signs";

const MOUSE = { main: 0, middle: 1, menu: 2 };
const LINE_PIXELS = 20;

interface Hit {
    script: Current;
    node: TreeNode;
    part: string | undefined;
    /** Waits its turn, and is given the node as it is by then. */
    later: (act: (script: Current, node: TreeNode) => void) => void;
}

function hitBy({ target }: Event): Hit | null {
    const script = shownScript();
    const tree = script?.tree;
    if (!tree || !(target instanceof Element)) return null;
    const key = target.closest<HTMLElement>("[data-key]")?.dataset.key;
    const node = key === undefined ? null : nodeByKey(tree, key);
    if (!node) return null;
    const later: Hit["later"] = (act) =>
        onShown((now) => {
            const found = now.path === script.path && followNode(tree, now.tree, node);
            if (found) act(now, found);
        });
    return {
        script: { ...script, tree },
        node,
        part: target.closest<HTMLElement>("[data-part]")?.dataset.part,
        later,
    };
}

/** The view stays, or the second click of two would miss. */
function selectInPlace({ path, turn }: Current, node: TreeNode): void {
    select(path, [node], { turn });
}

function startPan(press: PointerEvent): void {
    const ended = new AbortController();
    const { signal } = ended;
    let last = press;
    function onMove(event: PointerEvent): void {
        panBy(Math.round(event.x) - Math.round(last.x), Math.round(event.y) - Math.round(last.y));
        last = event;
    }
    function onRelease(event: PointerEvent): void {
        ended.abort();
        const isClick = press.button === MOUSE.main && Math.hypot(event.x - press.x, event.y - press.y) < 3;
        if (isClick) onShown(({ path }) => select(path, []));
    }
    addEventListener("pointermove", onMove, { signal });
    addEventListener("pointerup", onRelease, { signal });
    addEventListener("pointercancel", () => ended.abort(), { signal });
}

export function onPress(event: PointerEvent): void {
    focusTree(); // which ends the typing in a form, so that its edit comes first
    const hit = hitBy(event);
    if (event.button === MOUSE.menu) {
        if (!hit) onShown(({ path }) => select(path, []));
        else hit.later((script, node) => script.selection.includes(node) || selectInPlace(script, node));
        return;
    }
    if (!hit || event.button === MOUSE.middle) return startPan(event);

    const { script, node, part, later } = hit;
    if (part === "fold") return later(toggleCollapsed);
    if (part === "breakpoint") {
        const layout = layoutOf(script.tree, script.collapsed);
        const card = layout.cards.get(node);
        const stops = stopsByCard(script.tree, layout, stopsIn(script.path, script.tree.text));
        return removeStops((card && stops.get(card)) ?? []);
    }
    if (event.shiftKey) return later(extendSelection);

    startDrag(event, { tree: script.tree, node }, () => {
        later(selectInPlace);
        if (part === "add") COMMANDS.add.run();
    });
}

export function onDoubleClick(event: MouseEvent): void {
    const hit = hitBy(event);
    if (hit && !hit.part) COMMANDS[hit.node.calls ? "stepInto" : "edit"].run();
}

export function onMenu(event: MouseEvent): void {
    event.preventDefault();
    openOverlay({
        kind: "menu",
        at: event.button === MOUSE.menu ? { x: event.x, y: event.y } : belowSelection(),
    });
}

/** A wheel scrolls, as in the text. With Ctrl, which is how a pinch comes too, it zooms. */
export function onWheel(event: WheelEvent): void {
    event.preventDefault();
    const scale = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : LINE_PIXELS;
    const [across, down] = [event.deltaX * scale, event.deltaY * scale];
    if (event.ctrlKey || event.metaKey) zoomBy(Math.exp(-Math.max(-25, Math.min(down, 25)) / 150), event);
    else if (event.shiftKey && across === 0) panBy(-down, 0);
    else panBy(-across, -down);
}
