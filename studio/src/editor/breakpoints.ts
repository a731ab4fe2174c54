// Breakpoints and the debugger's marks speak of the saved text, and are shown in the edited one.
import { create } from "zustand";

import { pointOf, type Tree, type TreeNode } from "../model";
import type { FileText } from "../protocol/server";
import { recall, remember, shapedLike } from "../shell/storage";
import { type Point, type Stop, useWorkbench } from "../workbench";
import { scriptAt } from "./files/documents";
import { follow, isSameSpot } from "./files/follow";

/** Breakpoints with the text that they speak of. */
interface Pinned extends FileText {
    stops: Stop[];
}

/** Those that the saved files have no place for yet. Each save tries them again. */
export const useWaiting = create<{ waiting: Pinned[] }>(() => ({ waiting: [] }));

function pin(files: FileText[], stops: Stop[]): Pinned[] {
    return files
        .map((file) => ({ ...file, stops: stops.filter(({ path }) => path === file.path) }))
        .filter((pinned) => pinned.stops.length > 0);
}

function allPinned(): Pinned[] {
    const { saved, breakpoints } = useWorkbench.getState();
    return [...pin(saved, breakpoints), ...useWaiting.getState().waiting];
}

/** Where points of the saved file are in `text`, less those that have gone. */
export function fromSaved<T extends Point>(points: T[], path: string, text: string): T[] {
    const saved = useWorkbench.getState().saved.find((file) => file.path === path);
    return points.flatMap((point) => {
        const spot = saved && point.path === path ? follow(saved.text, text, point) : null;
        return spot ? [{ ...point, ...spot }] : [];
    });
}

export interface ShownStop extends Stop {
    original: Stop;
    isWaiting: boolean;
}

export function stopsIn(path: string, text: string): ShownStop[] {
    const { waiting } = useWaiting.getState();
    return allPinned()
        .filter((pinned) => pinned.path === path)
        .flatMap((pinned) =>
            pinned.stops.flatMap((stop) => {
                const spot = follow(pinned.text, text, stop);
                return spot
                    ? [{ ...stop, ...spot, original: stop, isWaiting: waiting.includes(pinned) }]
                    : [];
            }),
        );
}

export function describeStops(stops: ShownStop[]): { label: string; look: string } {
    const names = stops.flatMap(({ agent }) => agent?.name ?? []);
    const isForAll = names.length < stops.length;
    const isWaiting = stops.every((stop) => stop.isWaiting);
    return {
        label: `Breakpoint${isForAll ? "" : ` for ${names.join(", ")}`}${isWaiting ? ", once saved" : ""}`,
        look: `breakpoint${isForAll ? "" : " for-one"}${isWaiting ? " waiting" : ""}`,
    };
}

export function removeStops(stops: ShownStop[]): void {
    const isKept = (stop: Stop): boolean => !stops.some(({ original }) => original === stop);
    useWaiting.setState(({ waiting }) => ({
        waiting: waiting.flatMap((each) => pin([each], each.stops.filter(isKept))),
    }));
    useWorkbench.setState(({ breakpoints }) => ({ breakpoints: breakpoints.filter(isKept) }));
}

export function canStopAt(node: TreeNode): boolean {
    return node.family === "statement" && node.category !== "error";
}

/** Without an agent it clears whatever is there, or else sets one for all. */
export function toggleBreakpoint(path: string, tree: Tree, node: TreeNode, agent?: Stop["agent"]): void {
    const spot = pointOf(tree, node);
    const there = stopsIn(path, tree.text).filter(
        (stop) => isSameSpot(stop, spot) && (!agent || stop.agent?.id === agent.id),
    );
    if (there.length > 0) return removeStops(there);

    const stop = { path, ...spot, ...(agent ? { agent } : {}) };
    const saved = scriptAt(path)?.disk?.text ?? "";
    const savedSpot = follow(tree.text, saved, spot);
    if (savedSpot && isSameSpot(follow(saved, tree.text, savedSpot), spot))
        useWorkbench.setState(({ breakpoints }) => ({
            breakpoints: [...breakpoints, { ...stop, ...savedSpot }],
        }));
    else
        useWaiting.setState(({ waiting }) => ({
            waiting: [...waiting, { path, text: tree.text, stops: [stop] }],
        }));
}

/** The breakpoints as they will be once `saved` is. One stays waiting while the edited text has its statement. */
export function breakpointsFor(saved: FileText[]): Stop[] {
    const placed = new Map<string, Stop>();
    const waiting = allPinned().flatMap((pinned) => {
        const file = saved.find(({ path }) => path === pinned.path);
        const edited = scriptAt(pinned.path)?.text ?? "";
        const left = pinned.stops.filter((stop) => {
            const spot = file && follow(pinned.text, file.text, stop);
            if (spot) placed.set(JSON.stringify([stop.path, spot, stop.agent?.id]), { ...stop, ...spot });
            return !spot && follow(pinned.text, edited, stop);
        });
        return pin([pinned], left);
    });
    useWaiting.setState({ waiting });
    return [...placed.values()];
}

function arePinned(value: unknown): value is Pinned[] {
    const isFile = shapedLike({ path: "", text: "", stops: [] });
    const isStop = shapedLike({ path: "", line: 0, column: 0 });
    return (
        Array.isArray(value) &&
        value.every((each) => isFile(each) && Array.isArray(each.stops) && each.stops.every(isStop))
    );
}

/** They are stored with their texts, since the files may change while no page is open. */
export function keepBreakpoints(folder: string): void {
    const key = `ploy.breakpoints ${folder}`;
    useWaiting.setState({ waiting: recall(key, arePinned, []) });
    useWaiting.subscribe(() => remember(key, allPinned()));
    useWorkbench.subscribe(
        (now, before) => now.breakpoints !== before.breakpoints && remember(key, allPinned()),
    );
}
