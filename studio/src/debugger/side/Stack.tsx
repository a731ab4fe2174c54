// An agent's tasks, each with its frames.
import type { ReactElement } from "react";

import type { Frame } from "../../protocol/game";
import { AgentLink, PlaceLink } from "../parts/links";
import { reveal } from "../session/selection";

interface Task {
    kind: string;
    state: "running" | "covered" | "queued" | "waiting";
    rows: { frame: Frame; indent: number }[];
}

function stateOf({ list, task }: Frame): Task["state"] {
    if (list === "stack") return task === 0 ? "running" : "covered";
    return list === "queue" ? "queued" : "waiting";
}

/** A block is only the body of the statement above it, so it is left out unless it has something to tell. */
function isWorthShowing(frame: Frame): boolean {
    return frame.kind !== "block" || frame.isLeaf || frame.waits !== "" || frame.ties.length > 0;
}

function tasksOf(frames: Frame[]): Task[] {
    const tasks: Task[] = [];
    const indents = [0]; // by depth
    for (const frame of frames) {
        if (frame.depth === 0) tasks.push({ kind: frame.taskKind, state: stateOf(frame), rows: [] });
        const indent = indents[frame.depth] ?? 0;
        indents[frame.depth + 1] = indent + Number(isWorthShowing(frame));
        if (isWorthShowing(frame)) tasks.at(-1)?.rows.push({ frame, indent });
    }
    return tasks;
}

function FrameRow({ frame, indent }: Task["rows"][number]): ReactElement {
    const { name, kind, place, variables, waits, ties } = frame;
    return (
        <li
            className="debug-frame"
            data-kind={kind}
            data-state={frame.isLeaf ? "leaf" : frame.hasStarted ? "started" : "unstarted"}
            style={{ paddingLeft: 8 + Math.min(indent, 12) * 10 }}
            // The link to the place does the same for the keyboard.
            onClick={({ target }) => place && !(target instanceof HTMLButtonElement) && reveal(place)}
        >
            <div className="debug-frame-head">
                <code title={frame.arguments}>
                    <b>{kind === "block" ? "{ … }" : name}</b>
                    {frame.arguments && <span className="dim">({frame.arguments})</span>}
                </code>
                {kind === "c" && (
                    <span className="badge" title="Written in C">
                        C
                    </span>
                )}
                {place && (
                    <small>
                        <PlaceLink place={place} />
                    </small>
                )}
            </div>
            {variables && (
                <code className="debug-frame-note" title={variables}>
                    {variables}
                </code>
            )}
            {(waits || ties.length > 0) && (
                <div className="debug-frame-ties">
                    {waits && <span>{waits}</span>}
                    {ties.map(({ kind, event, agent }, index) => (
                        <span key={index}>
                            {kind} {event} {event && agent && "from "}
                            {agent && <AgentLink agent={agent} />}
                        </span>
                    ))}
                </div>
            )}
        </li>
    );
}

export function Stack({ frames }: { frames: Frame[] }): ReactElement {
    return (
        <section className="debug-stack debug-scroll" aria-label="Stack">
            {tasksOf(frames).map(({ kind, state, rows }, index) => (
                <div key={index} className="debug-task" data-state={state}>
                    <h3 className="heading">
                        {kind} task <span>{state}</span>
                    </h3>
                    <ol>
                        {rows.map((row, index) => (
                            <FrameRow key={index} {...row} />
                        ))}
                    </ol>
                </div>
            ))}
            {!frames.length && <p className="empty">It has nothing to do.</p>}
        </section>
    );
}
