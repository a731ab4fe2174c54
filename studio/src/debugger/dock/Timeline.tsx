// What the selected agent ran, and when. Dragging across it goes back in time.
import { Minus, Plus, Scan } from "lucide-react";
import { type CSSProperties, type ReactElement, useMemo, useState } from "react";

import type { Agent, Run, Status } from "../../protocol/game";
import { IconButton } from "../../shell/controls";
import { useWorkbench } from "../../workbench";
import { useDrag } from "../parts/useDrag";
import { magnification, type Spot, useSurface } from "../parts/useSurface";
import { seek } from "../session/commands";
import { useSession } from "../session/store";
import { useAnswer } from "../session/useAnswer";
import { type Bar, layOutBars } from "./bars";
import { type Stretch, useStretch } from "./useStretch";
import { type Question, Why } from "./Why";

const rowHeight = 19;
const narrowest = 5;
const outcomes = ["running", "covered", "succeeded", "failed", "cancelled"];

/** The stretch, and the pixels that it is drawn in. */
interface Scale extends Stretch {
    width: number;
}

function pixelOf({ from, span, width }: Scale, tick: number): number {
    return Math.max(-10, Math.min(width + 10, ((tick - from) / span) * width));
}

function Ruler({ scale }: { scale: Scale }): ReactElement {
    const least = Math.max(1, (scale.span / scale.width) * 64);
    const power = 10 ** Math.floor(Math.log10(least));
    const gap = power * ([1, 2, 5].find((times) => times * power >= least) ?? 10);
    const first = Math.ceil(Math.max(0, scale.from) / gap) * gap;
    const ticks = Array.from({ length: scale.span / gap + 1 }, (_, index) => first + index * gap);
    return (
        <div className="debug-ruler" aria-hidden>
            {ticks.map((tick) => (
                <span key={tick} style={{ left: pixelOf(scale, tick) }}>
                    {tick}
                </span>
            ))}
        </div>
    );
}

function describe({ name, start, end, outcome }: Run): string {
    const began = start === null ? "" : ` began at tick ${start} and`;
    const ended = (outcome ?? "ended").replace(/: (.*)/, " ($1)").replace("cancelled", "was cancelled");
    return `${name}${began} ${end === null ? "still runs" : `${ended} at tick ${end}`}`;
}

/** The ticks of which the runs can tell. A bar whose start or end is not known stops at these. */
interface Known {
    from: number;
    to: number;
}

/** Of a recording, the game knows only as much as it has replayed. */
function knownTo({ recording, tick, lastTick }: Status, runs: Run[]): number {
    return recording
        ? runs.reduce((latest, { start, end }) => Math.max(latest, end ?? start ?? 0), tick)
        : lastTick;
}

/** Leaves out what is off screen, and what would be hidden behind the bar before it. */
function placeBars(bars: Bar[], scale: Scale, known: Known): { run: Run; style: CSSProperties }[] {
    const taken = new Set<string>();
    return bars.flatMap(({ run, row, ...ticks }) => {
        const left = Math.round(
            Math.max(0, pixelOf(scale, run.start === null ? known.from - 1.3 : ticks.left)),
        );
        const right = Math.round(pixelOf(scale, Math.min(ticks.right, known.to + 0.3)));
        const isNarrow = right - left <= narrowest;
        const cell = `${row} ${Math.floor(left / 3)} ${run.outcome}`;
        if (right < 0 || left > scale.width || (isNarrow && taken.has(cell))) return [];
        if (isNarrow) taken.add(cell);
        const width = Math.max(narrowest, right - left - 1);
        return { run, style: { left, width, top: row * rowHeight, zIndex: Number(isNarrow) } };
    });
}

interface BarsProps {
    agent: Agent;
    scale: Scale;
    status: Status;
    asked: number | null;
    onAsk: (question: Question) => void;
}

function Bars({ agent, scale, status, asked, onAsk }: BarsProps): ReactElement {
    // Whole pages are asked for, so that the question does not change with each tick.
    const page = 2 ** Math.ceil(Math.log2(scale.span / 2));
    const from = Math.max(0, Math.floor(scale.from / page) * page);
    const to = Math.ceil((scale.from + scale.span) / page) * page;
    const { answer, error } = useAnswer("timeline", { agent: agent.id, from, to }, 200);
    const { bars, rows } = useMemo(() => layOutBars(answer?.runs ?? []), [answer]);
    const known = { from: answer?.knownFrom ?? 0, to: knownTo(status, answer?.runs ?? []) };
    const unknown = pixelOf(scale, known.from - 1.3);
    return (
        <div className="debug-bars" style={{ height: rows * rowHeight }}>
            {unknown > 20 && (
                <span className="debug-unknown clip" style={{ width: unknown }}>
                    Not known
                </span>
            )}
            {placeBars(bars, scale, known).map(({ run, style }, index) => (
                <button
                    key={run.ending ?? `${index} runs`}
                    type="button"
                    className="debug-run"
                    style={style}
                    data-outcome={run.end === null ? "running" : run.outcome?.split(":")[0]}
                    aria-label={describe(run)}
                    aria-disabled={run.ending === null}
                    aria-pressed={run.ending !== null && run.ending === asked}
                    title={describe(run) + (run.ending === null ? "." : ". Click to ask why.")}
                    onClick={() =>
                        run.ending !== null && onAsk({ ending: run.ending, agent, tick: run.end ?? known.to })
                    }
                >
                    {run.covered.map(([since, until]) => {
                        const left = pixelOf(scale, since - 0.3);
                        const width = pixelOf(scale, (until ?? Infinity) - 0.3) - left;
                        return <i key={since} style={{ left: left - Number(style.left), width }} />;
                    })}
                    <span>{run.name}</span>
                </button>
            ))}
            {(error ?? (answer && !rows)) && (
                <p className="empty">{error ?? `Nothing of ${agent.name} is known in these ticks.`}</p>
            )}
        </div>
    );
}

function Tracks({ status, ...why }: { status: Status } & Pick<BarsProps, "asked" | "onAsk">): ReactElement {
    const agent = useWorkbench((workbench) => workbench.selected);
    const tick = useSession(({ seeking }) => seeking) ?? status.seeking ?? status.tick;
    const { from, span, zoom, pan, showAll } = useStretch(status);
    const [ref, { width }] = useSurface((event, at) => {
        const element = ref.current;
        const isSideways = event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY);
        // Where there are more rows than fit, the plain wheel is for them.
        if (!isSideways && !event.ctrlKey && element && element.scrollHeight > element.clientHeight) return;
        event.preventDefault();
        if (isSideways) pan((event.deltaX || event.deltaY) / width);
        else zoom(magnification(event), at.x / width);
    });
    const scale = { from, span, width };
    const goTo = ({ x }: Spot): void => seek(from + Math.max(0.002, Math.min(0.998, x / width)) * span);
    const drag = useDrag(goTo, (at, target) => {
        const isEnding = target instanceof Element && target.closest("[aria-disabled=false]");
        if (!isEnding && at.x < width) goTo(at);
    });
    const share = Math.max(0, Math.min(1, (tick - from) / span));
    const head = pixelOf(scale, tick);
    return (
        <div className="debug-timeline">
            <div className="debug-tracks" role="group" aria-label="Timeline" ref={ref}>
                <div className="debug-tracks-inside" {...drag}>
                    <Ruler scale={scale} />
                    {agent && <Bars key={agent.id} agent={agent} scale={scale} status={status} {...why} />}
                    {!agent && <p className="empty">Pick an agent to see what it ran, and when.</p>}
                    <div className="debug-playhead" style={{ left: head }} />
                </div>
            </div>
            <footer>
                <b className="clip">{agent?.name}</b>
                {outcomes.map((outcome) => (
                    <span key={outcome} className="debug-key" data-outcome={outcome}>
                        {outcome}
                    </span>
                ))}
                <span className="spacer clip dim">
                    {why.asked === null && "Drag to go back in time. Click a bar that has ended to ask why."}
                </span>
                <IconButton
                    icon={Plus}
                    label="Show fewer ticks"
                    keys="Ctrl+wheel"
                    onClick={() => zoom(2, share)}
                />
                <IconButton
                    icon={Minus}
                    label="Show more ticks"
                    keys="Ctrl+wheel"
                    onClick={() => zoom(0.5, share)}
                />
                <IconButton icon={Scan} label="Show all ticks" onClick={showAll} />
            </footer>
        </div>
    );
}

export function Timeline(): ReactElement {
    const status = useSession((session) => session.status);
    const [asked, setAsked] = useState<Question | null>(null);
    return (
        <div className="across">
            {status && <Tracks status={status} asked={asked?.ending ?? null} onAsk={setAsked} />}
            {asked && <Why key={asked.ending} question={asked} onClose={() => setAsked(null)} />}
        </div>
    );
}
