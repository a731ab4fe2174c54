// The graph of `ploy deps`, for the saved program that the open file is part of. It needs no game.
import { Minus, Plus, Scan } from "lucide-react";
import { type ReactElement, useEffect, useMemo, useState } from "react";

import { call } from "../../protocol/client";
import type { Dependencies } from "../../protocol/language";
import { IconButton } from "../../shell/controls";
import { useWorkbench } from "../../workbench";
import { toScreen, useCamera } from "../parts/useCamera";
import { reasonOf } from "../session/turns";
import { type Layout, layOutGraph, sizes } from "./graph";
import { type Focus, GraphNotes, isInFocus } from "./GraphNotes";

interface PictureProps {
    layout: Layout;
    focus: Focus | null;
    onFocus: (focus: Focus) => void;
}

function Arrows({ layout, focus, onFocus }: PictureProps): ReactElement[] {
    return layout.arrows.map(({ from, to, kinds, path, label }) => (
        <g
            key={`${from} ${to}`}
            className="debug-arrow"
            data-faint={focus !== null && !isInFocus({ from, to }, focus)}
            onClick={() => onFocus({ type: from, other: to })}
        >
            <path d={path} className="debug-arrow-reach" />
            <path d={path} data-kind={kinds[0]} markerEnd="url(#debug-arrowhead)" />
            {kinds.map((kind, index) => (
                <text
                    key={kind}
                    data-kind={kind}
                    x={label.x}
                    y={label.y + (index - (kinds.length - 1) / 2) * sizes.line}
                >
                    {kind}
                </text>
            ))}
        </g>
    ));
}

function Nodes({ layout, focus, onFocus }: PictureProps): ReactElement[] {
    return layout.nodes.map(({ name, x, y, width }) => (
        <g
            key={name}
            className="debug-type"
            role="button"
            tabIndex={0}
            aria-pressed={focus?.type === name || focus?.other === name}
            data-outside={name.startsWith("(")}
            onClick={() => onFocus({ type: name })}
            onKeyDown={({ key }) => (key === "Enter" || key === " ") && onFocus({ type: name })}
        >
            <rect x={x - width / 2} y={y - sizes.node / 2} width={width} height={sizes.node} rx={6} />
            <text x={x} y={y}>
                {name}
            </text>
        </g>
    ));
}

function Picture(props: PictureProps): ReactElement {
    const { camera, surface, zoom, fit } = useCamera({ home: props.layout.box, homeScale: 1.1 });
    const origin = toScreen(camera, 0, 0);
    return (
        <div className="debug-plane">
            <div className="debug-surface" role="group" aria-label="Graph" {...surface}>
                <svg className="debug-graph">
                    <marker
                        id="debug-arrowhead"
                        orient="auto"
                        markerWidth={7}
                        markerHeight={6}
                        refX={7}
                        refY={3}
                    >
                        <path d="M0 0L7 3L0 6Z" />
                    </marker>
                    <g transform={`translate(${origin.x} ${origin.y}) scale(${camera.scale})`}>
                        <Arrows {...props} />
                        <Nodes {...props} />
                    </g>
                </svg>
            </div>
            <div className="debug-plane-tools">
                <IconButton icon={Plus} label="Zoom into the graph" onClick={() => zoom(1.4)} />
                <IconButton icon={Minus} label="Zoom out of the graph" onClick={() => zoom(1 / 1.4)} />
                <IconButton icon={Scan} label="Show the whole graph" onClick={fit} />
            </div>
        </div>
    );
}

function Graph({ found }: { found: Dependencies }): ReactElement {
    const [hidden, setHidden] = useState<string[]>([]);
    const [focus, setFocus] = useState<Focus | null>(null);
    const kinds = [...new Set(found.edges.map(({ kind }) => kind))].sort();
    const layout = useMemo(
        () =>
            layOutGraph(
                found.types,
                found.edges.filter(({ kind }) => !hidden.includes(kind)),
            ),
        [found, hidden],
    );
    const toggle = (kind: string): void =>
        setHidden(hidden.includes(kind) ? hidden.filter((other) => other !== kind) : [...hidden, kind]);
    return (
        <div className="across">
            <div className="debug-kinds" role="group" aria-label="Kinds of arrow">
                {kinds.map((kind) => (
                    <label key={kind} data-kind={kind}>
                        <input
                            type="checkbox"
                            checked={!hidden.includes(kind)}
                            onChange={() => toggle(kind)}
                        />
                        {kind}
                    </label>
                ))}
            </div>
            {found.types.length ? (
                <Picture layout={layout} focus={focus} onFocus={setFocus} />
            ) : (
                <p className="empty">The program has no agents.</p>
            )}
            <GraphNotes found={found} focus={focus} onClose={() => setFocus(null)} />
        </div>
    );
}

export function GraphView(): ReactElement | null {
    const path = useWorkbench((workbench) => workbench.path);
    const saved = useWorkbench((workbench) => workbench.saved);
    const [found, setFound] = useState<Dependencies | string | null>(null);
    useEffect(() => {
        if (path === null) return;
        let isWanted = true;
        void call("dependencies", { path, drafts: [] })
            .catch(reasonOf)
            .then((answer) => isWanted && setFound(answer));
        return () => {
            isWanted = false;
        };
    }, [path, saved]);
    if (path === null) return <p className="empty">Open a script to see the graph of its program.</p>;
    if (typeof found === "string") return <p className="empty">{found}</p>;
    return found && <Graph found={found} />;
}
