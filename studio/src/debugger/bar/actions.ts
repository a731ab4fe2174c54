// What the bar's buttons and their keys do.
import { type LucideIcon, Pause, Play, RotateCcw, Square, StepBack, StepForward, Unplug } from "lucide-react";

import { useWorkbench } from "../../workbench";
import { pause, resume, step, stepBack } from "../session/commands";
import { run, stop } from "../session/games";
import { recall } from "../session/memory";
import type { Session } from "../session/store";

export interface Action {
    label: string;
    icon: LucideIcon;
    keys: string;
    perform: (() => unknown) | null; // null if it cannot be done now
}

/** Runs the program that the open file is part of. */
export function runShown(then: "resume" | "stay" = "resume"): Promise<void> | null {
    const { path } = useWorkbench.getState();
    return path === null ? null : run(path, then);
}

function restart(): Promise<void> | null {
    const { path } = recall().run;
    return path === null ? runShown() : run(path, "resume");
}

export function actionsOf({ game, status, errand }: Session, hasFile: boolean): [Action, ...Action[]] {
    const when = (isPossible: unknown, perform: () => unknown): Action["perform"] =>
        isPossible && !errand ? perform : null;
    const play = !game
        ? { label: "Run", icon: Play, perform: when(hasFile, runShown) }
        : status?.paused
          ? { label: "Resume", icon: Play, perform: when(status, resume) }
          : { label: "Pause", icon: Pause, perform: when(status, pause) };
    const end = game && !game.isOwn ? { label: "Detach", icon: Unplug } : { label: "Stop", icon: Square };
    return [
        { ...play, keys: "F5" },
        {
            label: "Step back a tick",
            icon: StepBack,
            keys: "F8",
            perform: when(status && status.tick > status.firstTick, stepBack),
        },
        {
            label: game ? "Step a tick" : "Start paused",
            icon: StepForward,
            keys: "F10",
            perform: game ? when(status, step) : when(hasFile, () => runShown("stay")),
        },
        { label: "Restart", icon: RotateCcw, keys: "Ctrl+Shift+F5", perform: when(game?.isOwn, restart) },
        { ...end, keys: "Shift+F5", perform: when(game, stop) },
    ];
}

/** As an Action's `keys` are written. */
export function keysOf(event: KeyboardEvent): string {
    const held = [
        (event.ctrlKey || event.metaKey) && "Ctrl",
        event.altKey && "Alt",
        event.shiftKey && "Shift",
    ];
    return [...held.filter(Boolean), event.key].join("+");
}
