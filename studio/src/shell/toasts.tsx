// Short messages at the foot of the window.
import { X } from "lucide-react";
import type { ReactElement } from "react";
import { create } from "zustand";

import { IconButton, Prose } from "./controls";

interface Toast {
    text: string;
    kind: "note" | "error";
}

const MOST_SHOWN = 3;
const LIFETIME_MS = { note: 4000, error: 9000 };

const useToasts = create<{ shown: Toast[] }>(() => ({ shown: [] }));

function dismiss(gone: Toast): void {
    useToasts.setState(({ shown }) => ({ shown: shown.filter((each) => each !== gone) }));
}

export function toast(text: string, kind: Toast["kind"] = "note"): void {
    const added = { text, kind };
    useToasts.setState(({ shown }) => ({
        shown: [...shown.filter((each) => each.text !== text), added].slice(-MOST_SHOWN),
    }));
    setTimeout(() => dismiss(added), LIFETIME_MS[kind]);
}

/** Keeps a list short enough for a toast. */
export function firstLines(lines: string[], most: number): string {
    const more = lines.length > most ? [`…and ${lines.length - most} more.`] : [];
    return [...lines.slice(0, most), ...more].join("\n");
}

export function toastError(error: unknown): void {
    toast(error instanceof Error ? error.message : String(error), "error");
}

export function Toasts(): ReactElement {
    const shown = useToasts((state) => state.shown);
    return (
        <div className="toasts" aria-live="polite">
            {shown.map((each) => (
                <div key={each.text} className={`toast floating ${each.kind}`}>
                    <span>
                        <Prose text={each.text} />
                    </span>
                    <IconButton icon={X} label="Dismiss" onClick={() => dismiss(each)} />
                </div>
            ))}
        </div>
    );
}
