// Links to an agent, a place in a script and a tick.
import type { ReactElement, ReactNode } from "react";

import type { Agent, Place } from "../../protocol/game";
import { type Point, useWorkbench } from "../../workbench";
import { seek } from "../session/commands";
import { lastPart, pointOf } from "../session/scripts";
import { reveal, select } from "../session/selection";
import { useSession } from "../session/store";

export function AgentLink({ agent, children }: { agent: Agent; children?: ReactNode }): ReactElement {
    return (
        <button type="button" className="link" title={`Select ${agent.name}`} onClick={() => select(agent)}>
            {children ?? agent.name}
        </button>
    );
}

export function placeName(file: string, line: number): string {
    return `${lastPart(file)}:${line}`;
}

/** Plain text if the project does not have the text that the game runs. */
export function PlaceLink({ place, children }: { place: Place; children?: ReactNode }): ReactElement {
    const isKnown = useSession(({ scripts }) => pointOf(scripts, place) !== null);
    const text = children ?? placeName(place.file, place.line);
    if (!isKnown) return <span title={`The project does not have this ${place.file}`}>{text}</span>;
    return (
        <button type="button" className="link" title="Show in the editor" onClick={() => reveal(place)}>
            {text}
        </button>
    );
}

/** For a place that the project itself has told of. */
export function PointLink({ point }: { point: Point }): ReactElement {
    const { path, line, column } = point;
    const isKnown = useWorkbench(({ saved }) => saved.some((file) => file.path === path));
    if (!isKnown) return <span className="dim">{placeName(path, line)}</span>;
    const onClick = (): void => useWorkbench.setState({ reveal: { path, line, column } });
    return (
        <button type="button" className="link" title="Show in the editor" onClick={onClick}>
            {placeName(path, line)}
        </button>
    );
}

/** Plain text if the tick is no longer recorded. */
export function TickLink({ tick, children }: { tick: number; children?: ReactNode }): ReactElement {
    const isKept = useSession(
        ({ status }) => !!status && status.firstTick <= tick && tick <= status.lastTick,
    );
    if (!isKept) return <span>{children ?? tick}</span>;
    return (
        <button type="button" className="link" title={`Go to tick ${tick}`} onClick={() => seek(tick)}>
            {children ?? tick}
        </button>
    );
}
