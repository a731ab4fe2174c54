// All breakpoints, and why any of them will not stop the game.
import { Circle, CircleDashed, X } from "lucide-react";
import type { ReactElement } from "react";

import { IconButton } from "../../shell/controls";
import { type Stop, useWorkbench } from "../../workbench";
import { placeName, PointLink } from "../parts/links";
import { scriptsAhead } from "../session/breakpoints";
import { useSession } from "../session/store";

function useFlaw(stop: Stop): string | null {
    return useSession((session) => {
        if (!session.status) return null;
        const script = scriptsAhead(session).find(({ path }) => path === stop.path);
        if (!script) return "The game does not run this file.";
        if (!script.isSame) return "The game runs other text of this file.";
        return session.unfound.includes(stop) ? "The game cannot stop here." : null;
    });
}

function remove(stop: Stop): void {
    useWorkbench.setState(({ breakpoints }) => ({
        breakpoints: breakpoints.filter((other) => other !== stop),
    }));
}

function Row({ stop }: { stop: Stop }): ReactElement {
    const text = useWorkbench(({ saved }) => saved.find(({ path }) => path === stop.path)?.text);
    const line = text?.replace(/^\uFEFF/, "").split("\n")[stop.line - 1] ?? "";
    const flaw = useFlaw(stop);
    return (
        <li className="debug-breakpoint" data-armed={!flaw}>
            {flaw ? <CircleDashed /> : <Circle />}
            <div>
                <code className="clip">{[...line].slice(stop.column - 1).join("")}</code>
                <PointLink point={stop} /> <span className="dim">for {stop.agent?.name ?? "all agents"}</span>
                {flaw && <p>{flaw}</p>}
            </div>
            <IconButton
                icon={X}
                label={`Remove the breakpoint at ${placeName(stop.path, stop.line)}`}
                onClick={() => remove(stop)}
            />
        </li>
    );
}

export function BreakpointList(): ReactElement {
    const breakpoints = useWorkbench((workbench) => workbench.breakpoints);
    if (!breakpoints.length) {
        return (
            <p className="empty">
                <kbd>F9</kbd> on a node sets a breakpoint for all agents, and <kbd>Shift+F9</kbd> for the
                selected one.
            </p>
        );
    }
    return (
        <section className="debug-scroll" aria-label="Breakpoints">
            <ul className="list">
                {breakpoints.map((stop, index) => (
                    <Row key={index} stop={stop} />
                ))}
            </ul>
            <div className="debug-pager">
                <button type="button" onClick={() => useWorkbench.setState({ breakpoints: [] })}>
                    Remove all
                </button>
            </div>
        </section>
    );
}
