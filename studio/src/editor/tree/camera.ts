// Which part of the tree is in view, and how large.
import { create } from "zustand";

import type { Tree, TreeNode } from "../../model";
import { recall, remember } from "../../shell/storage";
import { useWorkbench } from "../../workbench";
import { shownScript } from "../files/documents";
import { type ScreenPoint, TREE_ID } from "../overlay";
import { type Current, upToDeclaration } from "../trees";
import { type Box, type Growth, type Layout, layOut } from "./layout";
import { measure } from "./measure";

/** A point of the layout is on the screen at `zoom` times itself, plus `x` and `y`. */
interface Pose {
    x: number;
    y: number;
    zoom: number;
}

const MARGIN = 24;
const HOME: Pose = { x: MARGIN, y: MARGIN, zoom: 1 };
const ZOOMS = { least: 0.03, most: 2 };
const KEPT_IN_VIEW = 60;
const GROWTH_KEY = "ploy.growth";

export const useCamera = create<Pose & { width: number; height: number; growth: Growth }>(() => ({
    ...HOME,
    width: 0,
    height: 0,
    growth: recall<Growth>(GROWTH_KEY, (value) => value === "down", "right"),
}));

/** Each file is found again as it was left. */
export function keepPoses(): void {
    const poses = new Map<string | null, Pose>();
    useWorkbench.subscribe(({ path }, before) => {
        if (path === before.path) return;
        const { x, y, zoom } = useCamera.getState();
        poses.set(before.path, { x, y, zoom });
        useCamera.setState(poses.get(path) ?? HOME);
    });
}

let latest: { tree: Tree; collapsed: ReadonlySet<TreeNode>; layout: Layout } | undefined;

export function layoutOf(
    tree: Tree,
    collapsed: ReadonlySet<TreeNode>,
    growth = useCamera.getState().growth,
): Layout {
    if (latest?.tree !== tree || latest.collapsed !== collapsed || latest.layout.growth !== growth)
        latest = { tree, collapsed, layout: layOut(tree, collapsed, growth, measure) };
    return latest.layout;
}

export function shownLayout(): Layout | undefined {
    const script = shownScript();
    return script?.tree ? layoutOf(script.tree, script.collapsed) : undefined;
}

function clamp(value: number, least: number, most: number): number {
    return Math.max(least, Math.min(value, most));
}

/** Never lets the whole tree out of sight. */
function pose({ x, y, zoom }: Pose): void {
    const { width, height } = useCamera.getState();
    const bounds = shownLayout()?.bounds ?? { width: 0, height: 0 };
    useCamera.setState({
        zoom,
        x: Math.round(clamp(x, Math.min(MARGIN, KEPT_IN_VIEW - bounds.width * zoom), width - KEPT_IN_VIEW)),
        y: Math.round(clamp(y, Math.min(MARGIN, KEPT_IN_VIEW - bounds.height * zoom), height - KEPT_IN_VIEW)),
    });
}

export function panBy(right: number, down: number): void {
    const { x, y, zoom } = useCamera.getState();
    pose({ x: x + right, y: y + down, zoom });
}

export function viewOnScreen(): DOMRect {
    return document.getElementById(TREE_ID)?.getBoundingClientRect() ?? new DOMRect();
}

export function fromScreen(point: ScreenPoint): ScreenPoint {
    const { x, y, zoom } = useCamera.getState();
    const view = viewOnScreen();
    return { x: (point.x - view.x - x) / zoom, y: (point.y - view.y - y) / zoom };
}

/** Where a menu for the selection belongs. */
export function belowSelection(): ScreenPoint {
    const { x, y, zoom } = useCamera.getState();
    const view = viewOnScreen();
    const node = shownScript()?.selection.at(-1);
    const card = node && shownLayout()?.cards.get(node);
    if (!card) return { x: view.x + MARGIN, y: view.y + MARGIN };
    return {
        x: view.x + clamp(x + card.x * zoom + 12, 0, view.width),
        y: view.y + clamp(y + (card.y + card.height) * zoom + 6, 0, view.height),
    };
}

/** About a point of the screen, or else the selection's corner. */
export function zoomBy(factor: number, about = belowSelection()): void {
    const { x, y, zoom: before } = useCamera.getState();
    const wanted = clamp(before * factor, ZOOMS.least, ZOOMS.most);
    const still = fromScreen(about);
    pose({ x: x - still.x * (wanted - before), y: y - still.y * (wanted - before), zoom: wanted });
}

/** Moves as little as will show `box`, and of `context` as much as there is room for. */
export function bringIntoView(box: Box, context = box): void {
    const { x, y, zoom, width, height } = useCamera.getState();
    const toShow = (at: number, from: number, size: number, room: number): number =>
        Math.max(Math.min(at, room - MARGIN - (from + size) * zoom), MARGIN - from * zoom);
    if (width === 0) return;
    const whole = shownLayout()?.bounds.height ?? 0;
    const top = whole * zoom <= height - 2 * MARGIN ? toShow(y, 0, whole, height) : y;
    pose({
        x: toShow(toShow(x, context.x, context.width, width), box.x, box.width, width),
        y: toShow(toShow(top, context.y, context.height, height), box.y, box.height, height),
        zoom,
    });
}

/** For a tree that has changed under the camera, and may have left it looking at bare ground. */
export function keepCardInView(): void {
    const { x, y, zoom, width, height } = useCamera.getState();
    const gap = (from: number, size: number, room: number): number => Math.max(0, from - room, -from - size);
    const distance = (card: Box): number =>
        gap(x + card.x * zoom, card.width * zoom, width) + gap(y + card.y * zoom, card.height * zoom, height);
    const [first, ...others] = shownLayout()?.cards.values() ?? [];
    const nearest = first && others.reduce((a, b) => (distance(b) < distance(a) ? b : a), first);
    if (nearest && distance(nearest) > 0) bringIntoView(nearest, shownLayout()?.bounds);
}

function fitting(box: Box): Pose {
    const { width, height } = useCamera.getState();
    const most = Math.min((width - 2 * MARGIN) / box.width, (height - 2 * MARGIN) / box.height);
    const zoom = clamp(most, ZOOMS.least, 1);
    return { x: Math.round(MARGIN - box.x * zoom), y: Math.round(MARGIN - box.y * zoom), zoom };
}

/** Fits the selection's declaration, or if that is so already the whole file. */
export function fit({ tree, collapsed, selection }: Current): void {
    const layout = layoutOf(tree, collapsed);
    const declaration = selection.flatMap(upToDeclaration).at(-1);
    const near = fitting((declaration && layout.cards.get(declaration)?.bounds) ?? layout.bounds);
    const { x, y, zoom } = useCamera.getState();
    useCamera.setState(near.x === x && near.y === y && near.zoom === zoom ? fitting(layout.bounds) : near);
}

export function turnTree(): void {
    const growth = useCamera.getState().growth === "right" ? "down" : "right";
    remember(GROWTH_KEY, growth);
    useCamera.setState({ ...HOME, growth });
}
