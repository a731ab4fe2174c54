// The stretch of ticks that the timeline shows.
import { useEffect, useState } from "react";

import type { Status } from "../../protocol/game";
import { useSession } from "../session/store";

export interface Stretch {
    from: number;
    span: number;
}

export interface StretchControls extends Stretch {
    /** Keeps the tick that is `share` of the way across where it is. */
    zoom: (factor: number, share: number) => void;
    /** By a share of the width. */
    pan: (share: number) => void;
    showAll: () => void;
}

const spans = { least: 10, usual: 300 };

/** The share of the width that lies beyond the last tick. */
const lead = 0.04;

function within({ from, span }: Stretch, status: Status): Stretch {
    const latest = status.lastTick - span * (1 - lead);
    return { from: Math.max(status.firstTick - span * 0.01, Math.min(latest, from)), span };
}

/** It moves along with a running game. In a paused one it stays, unless the tick has left it. */
function followed(old: Stretch, status: Status): Stretch {
    const { tick, paused } = status;
    const isShown = old.from <= tick && tick <= old.from + old.span;
    if (paused && isShown) return old;
    return within({ from: tick - old.span / 2, span: old.span }, status);
}

export function useStretch(status: Status): StretchControls {
    const [stretch, setStretch] = useState(() => followed({ from: -Infinity, span: spans.usual }, status));
    useEffect(
        () =>
            useSession.subscribe(({ status: now }, before) => {
                if (now && now.tick !== before.status?.tick) setStretch((old) => followed(old, now));
            }),
        [],
    );
    const whole = Math.max(spans.least, (status.lastTick - status.firstTick) / (0.99 - lead));
    return {
        ...stretch,
        zoom: (factor, share) =>
            setStretch((old) => {
                const span = Math.max(spans.least, Math.min(Math.max(whole, spans.usual), old.span / factor));
                return within({ from: old.from + (old.span - span) * share, span }, status);
            }),
        pan: (share) => setStretch((old) => within({ ...old, from: old.from + old.span * share }, status)),
        showAll: () => setStretch(within({ from: -Infinity, span: whole }, status)),
    };
}
