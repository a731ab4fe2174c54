// The agents that have a position, from above.
import { Crosshair, Minus, Plus, Scan } from "lucide-react";
import { type ReactElement, useEffect, useMemo, useRef, useState } from "react";

import type { Agent, Box, GameProgram } from "../../protocol/game";
import { IconButton } from "../../shell/controls";
import { grouped } from "../parts/numbers";
import { type Camera, toPlane, useCamera } from "../parts/useCamera";
import { type Spot, spotIn } from "../parts/useSurface";
import { setSight } from "../session/looks";
import { select } from "../session/selection";
import { type Session, useSession } from "../session/store";
import { useAnswer } from "../session/useAnswer";
import { type Dot, dotAt, draw, paintGround } from "./drawing";
import { Legend } from "./Legend";

const noDots: Dot[] = [];
const nowhere: Box = { left: -10, top: -10, right: 10, bottom: 10 };

function groundVersion({ status }: Session): number | undefined {
    return status?.ground;
}

/** An id has the agent's number above the 24 bits of its slot. */
function agentOf([id, , , type]: Dot, program: GameProgram | null): Agent {
    return { id, name: `${program?.types[type]?.name ?? "Agent"}#${BigInt(`0x${id}`) >> 24n}` };
}

/** Grows by more than it must, so that the view does not creep after an agent who walks away. */
function widened(home: Box | null, bounds: Box): Box {
    const { left, top, right, bottom } = bounds;
    if (home && left >= home.left && top >= home.top && right <= home.right && bottom <= home.bottom)
        return home;
    const extent = Math.max(right - left, bottom - top);
    const room = Math.max(extent * (home ? 0.15 : 0.02), 4);
    return {
        left: Math.min(home?.left ?? Infinity, left - room),
        top: Math.min(home?.top ?? Infinity, top - room),
        right: Math.max(home?.right ?? -Infinity, right + room),
        bottom: Math.max(home?.bottom ?? -Infinity, bottom + room),
    };
}

/** Asks for what is on screen and a rim around it, and for no more agents than could be told apart. */
function useSight(camera: Camera): void {
    const rim = 24;
    const { x: left, y: top } = toPlane(camera, -rim, -rim);
    const { x: right, y: bottom } = toPlane(camera, camera.width + rim, camera.height + rim);
    const most = Math.max(500, Math.min(4000, Math.round((camera.width * camera.height) / 40)));
    useEffect(() => setSight({ box: { left, top, right, bottom }, most }), [left, top, right, bottom, most]);
    useEffect(() => () => setSight(null), []);
}

/** `onPlaceless` is told of a game whose agents all lack a position. */
export function MapView({ onPlaceless }: { onPlaceless: (game: number) => void }): ReactElement {
    const { game, field, mind, program, status } = useSession();
    const [hidden, setHidden] = useState<string[]>([]);
    const sent = field?.agents ?? noDots;
    const dots = hidden.length
        ? sent.filter((dot) => !hidden.includes(program?.types[dot[3]]?.name ?? ""))
        : sent;
    const [home, setHome] = useState<Box | null>(null);
    if (field?.bounds && widened(home, field.bounds) !== home) setHome(widened(home, field.bounds));

    const [isFollowing, setFollowing] = useState(false);
    const [pointer, setPointer] = useState<Spot | null>(null);
    const { camera, surface, zoom, fit } = useCamera({
        home: home ?? nowhere,
        homeScale: 16,
        centre: isFollowing && mind?.position ? { x: mind.position[0], y: mind.position[1] } : null,
        onPan: () => setFollowing(false),
        onClick(at) {
            const dot = dotAt(camera, dots, at);
            if (dot) select(agentOf(dot, program));
        },
    });
    useSight(camera);

    const tiles = useAnswer("ground", {}, 1000, groundVersion).answer;
    const ground = useMemo(() => tiles && paintGround(tiles), [tiles]);
    const hovered = pointer && dotAt(camera, dots, pointer);
    const canvas = useRef<HTMLCanvasElement>(null);
    useEffect(() => {
        if (canvas.current) draw(canvas.current, { camera, ground, dots, mind, hovered });
    });

    const isPlaceless = !!field && !home && !!status?.alive;
    useEffect(() => {
        if (isPlaceless && game) onPlaceless(game.id);
    }, [isPlaceless, game, onPlaceless]);

    function follow(): void {
        if (!isFollowing && camera.scale < 8) zoom(8 / camera.scale);
        if (isFollowing) zoom(1);
        setFollowing(!isFollowing);
    }
    function showAll(): void {
        setFollowing(false);
        setHome(null);
        fit();
    }
    return (
        <>
            <div className="debug-plane">
                <div className="debug-surface" role="application" aria-label="Map" {...surface}>
                    <canvas
                        ref={canvas}
                        className={hovered ? "pointing" : undefined}
                        onPointerMove={(event) => setPointer(spotIn(event.currentTarget, event))}
                        onPointerLeave={() => setPointer(null)}
                    />
                </div>
                <div className="debug-plane-tools">
                    <IconButton icon={Plus} label="Zoom into the map" onClick={() => zoom(1.6)} />
                    <IconButton icon={Minus} label="Zoom out of the map" onClick={() => zoom(1 / 1.6)} />
                    <IconButton icon={Scan} label="Show all agents" onClick={showAll} />
                    <IconButton
                        icon={Crosshair}
                        label="Follow the selected agent"
                        aria-pressed={isFollowing}
                        disabled={!isFollowing && !mind?.position}
                        onClick={follow}
                    />
                </div>
                {hovered && (
                    <p className="debug-caption top clip" role="tooltip">
                        <b>{agentOf(hovered, program).name}</b> {program?.strategies[hovered[4]]?.name}
                    </p>
                )}
                {field && field.inBox > sent.length && (
                    <p className="debug-caption dim">
                        A sample: {grouped(sent.length)} of {grouped(field.inBox)}. Zoom in for all.
                    </p>
                )}
                {field && !field.bounds && <p className="debug-caption dim">No agent has a position.</p>}
            </div>
            <Legend dots={sent} program={program} hidden={hidden} onHide={setHidden} />
        </>
    );
}
