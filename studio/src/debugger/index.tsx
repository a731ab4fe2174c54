// The debugger's three parts, which the shell places.
import type { ReactElement } from "react";

export function DebugBar(): ReactElement {
    return <div className="debug-bar">No game is running.</div>;
}

export function DebugSide(): ReactElement {
    return <div className="debug-side" />;
}

export function DebugDock(): ReactElement {
    return <div className="debug-dock" />;
}
