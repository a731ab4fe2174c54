// Panes that can be resized and folded. Editing and debugging each have an arrangement of their own.
import type { LucideIcon } from "lucide-react";
import { type KeyboardEvent, type PointerEvent, type ReactElement, type ReactNode, useRef } from "react";
import { create } from "zustand";

import { useWorkbench } from "../workbench";
import { IconButton } from "./controls";
import { recall, remember, shapedLike } from "./storage";

const PANES = {
    project: { label: "Files and palette", edge: "left" },
    form: { label: "Form", edge: "bottom" },
    text: { label: "Text and problems", edge: "right" },
    side: { label: "World and agent", edge: "right" },
    dock: { label: "Timeline and log", edge: "bottom" },
} as const;

export type PaneName = keyof typeof PANES;
type Arrangement = Record<PaneName, { size: number; isOpen: boolean }>;

const DEFAULTS: Record<"editing" | "debugging", Arrangement> = {
    editing: {
        project: { size: 216, isOpen: true },
        form: { size: 140, isOpen: true },
        text: { size: 420, isOpen: true },
        side: { size: 320, isOpen: false },
        dock: { size: 220, isOpen: false },
    },
    debugging: {
        project: { size: 216, isOpen: false },
        form: { size: 130, isOpen: false },
        text: { size: 360, isOpen: true },
        side: { size: 330, isOpen: true },
        dock: { size: 210, isOpen: true },
    },
};
const SMALLEST = 140;
const KEY = "ploy.panes";

const useArrangements = create(() => recall(KEY, shapedLike(DEFAULTS), DEFAULTS));

function modeOf({ project }: ReturnType<typeof useWorkbench.getState>): keyof typeof DEFAULTS {
    return project?.games.length ? "debugging" : "editing";
}

function usePane(name: PaneName): Arrangement[PaneName] {
    const mode = useWorkbench(modeOf);
    return useArrangements((all) => all[mode][name]);
}

export function arrange(name: PaneName, change: Partial<Arrangement[PaneName]>): void {
    const mode = modeOf(useWorkbench.getState());
    useArrangements.setState((all) => ({
        [mode]: { ...all[mode], [name]: { ...all[mode][name], ...change } },
    }));
    remember(KEY, useArrangements.getState());
}

export function PaneSwitch({ name, icon }: { name: PaneName; icon: LucideIcon }): ReactElement {
    const { isOpen } = usePane(name);
    return (
        <IconButton
            icon={icon}
            label={PANES[name].label}
            aria-pressed={isOpen}
            onClick={() => arrange(name, { isOpen: !isOpen })}
        />
    );
}

export function Pane({ name, children }: { name: PaneName; children: ReactNode }): ReactElement | null {
    const { size, isOpen } = usePane(name);
    const { label, edge } = PANES[name];
    const ref = useRef<HTMLElement>(null);
    if (!isOpen) return null;

    function resize(wanted: number): void {
        const most = 0.7 * (edge === "bottom" ? innerHeight : innerWidth);
        arrange(name, { size: Math.round(Math.max(SMALLEST, Math.min(wanted, most))) });
    }
    function onPointerMove(event: PointerEvent): void {
        if (!ref.current || !event.currentTarget.hasPointerCapture(event.pointerId)) return;
        const box = ref.current.getBoundingClientRect();
        resize(Math.abs(box[edge] - (edge === "bottom" ? event.clientY : event.clientX)));
    }
    function onKeyDown(event: KeyboardEvent): void {
        const step = { ArrowLeft: 20, ArrowUp: 20, ArrowRight: -20, ArrowDown: -20 }[event.key];
        if (step) resize(size + (edge === "left" ? -step : step));
    }
    return (
        <section ref={ref} className={`pane ${edge}`} style={{ flexBasis: size }} aria-label={label}>
            {children}
            <div
                className="splitter"
                role="separator"
                tabIndex={0}
                aria-label={`Size of: ${label}`}
                aria-orientation={edge === "bottom" ? "horizontal" : "vertical"}
                aria-valuenow={size}
                onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
                onPointerMove={onPointerMove}
                onKeyDown={onKeyDown}
                onDoubleClick={() => arrange(name, { isOpen: false })}
            />
        </section>
    );
}
