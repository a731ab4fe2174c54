// What lies over the editor: one menu or dialog at most.
import { create } from "zustand";

import type { Relation } from "./placing";

export interface ScreenPoint {
    x: number;
    y: number;
}

export type Overlay =
    | { kind: "menu"; at: ScreenPoint }
    | { kind: "palette"; purpose: Relation | "wrap" }
    | { kind: "extract" | "new-file" | "conflict" | "keys" };

export const useOverlay = create<{ overlay: Overlay | null }>(() => ({ overlay: null }));

export function openOverlay(overlay: Overlay): void {
    useOverlay.setState({ overlay });
}

export function closeOverlay(): void {
    useOverlay.setState({ overlay: null });
}

export const TREE_ID = "tree";

export function focusTree(): void {
    document.getElementById(TREE_ID)?.focus({ preventScroll: true });
}
