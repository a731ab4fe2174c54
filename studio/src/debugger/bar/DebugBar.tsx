// The debugger's part of the top bar. It is always there, so the session lives as long as it does.
import { Film, Plug, SlidersHorizontal, X } from "lucide-react";
import { type ReactElement, useEffect, useState } from "react";

import type { Status } from "../../protocol/game";
import { IconButton } from "../../shell/controls";
import { useWorkbench } from "../../workbench";
import { grouped } from "../parts/numbers";
import { setSpeed } from "../session/commands";
import { attach } from "../session/games";
import { closeRecording } from "../session/recordings";
import { startSession } from "../session/start";
import { isInPast, useSession } from "../session/store";
import { actionsOf, keysOf } from "./actions";
import { AttachDialog } from "./AttachDialog";
import { RecordingDialog } from "./RecordingDialog";
import { RunDialog } from "./RunDialog";

function listenToKeys(): () => void {
    let isBusy = false;
    async function onKeyDown(event: KeyboardEvent): Promise<void> {
        const actions = actionsOf(useSession.getState(), useWorkbench.getState().path !== null);
        const action = actions.find(({ keys }) => keys === keysOf(event));
        if (!action) return;
        event.preventDefault();
        // A held key steps as fast as the game can, and stops when it is let go.
        if (event.repeat && (isBusy || event.key === "F5")) return;
        isBusy = true;
        await action.perform?.();
        isBusy = false;
    }
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
}

function Transport(): ReactElement {
    const hasFile = useWorkbench(({ path }) => path !== null);
    const [main, ...others] = actionsOf(useSession(), hasFile);
    return (
        <>
            <button
                type="button"
                className="primary debug-play"
                title={`${main.label} (${main.keys})`}
                disabled={!main.perform}
                onClick={() => main.perform?.()}
            >
                <main.icon />
                {main.label}
            </button>
            {others.map(({ perform, ...action }) => (
                <IconButton key={action.keys} {...action} disabled={!perform} onClick={() => perform?.()} />
            ))}
        </>
    );
}

function GameChoice(): ReactElement | null {
    const games = useWorkbench(({ project }) => project?.games);
    const game = useSession((session) => session.game);
    if (!games?.length) return null;
    return (
        <select
            aria-label="Game"
            value={game?.id ?? ""}
            onChange={({ target }) => attach(games.find(({ id }) => String(id) === target.value) ?? null)}
        >
            {!game && <option value="">Choose a game…</option>}
            {games.map(({ id, name }) => (
                <option key={id} value={id}>
                    {games.some((other) => other.name === name && other.id !== id) ? `${name} (${id})` : name}
                </option>
            ))}
        </select>
    );
}

const speeds = [0.125, 0.25, 0.5, 1, 2, 4, 16, 64];

function SpeedChoice(): ReactElement | null {
    const speed = useSession(({ status }) => status?.speed);
    if (speed === undefined) return null;
    return (
        <select
            aria-label="Speed"
            title="Speed"
            value={speed}
            onChange={({ target }) => setSpeed(Number(target.value))}
        >
            {(speeds.includes(speed) ? speeds : [speed, ...speeds]).map((factor) => (
                <option key={factor} value={factor}>
                    {factor < 1 ? `1/${Math.round(1 / factor)}` : factor}×
                </option>
            ))}
        </select>
    );
}

function stateOf(status: Status): [tone: string, text: string] {
    if (status.seeking !== undefined) return ["past", `Going to tick ${status.seeking}…`];
    if (status.paused && status.hitCount) return ["hit", "At a breakpoint"];
    if (isInPast(status)) return ["past", status.paused ? "In the past" : "Replaying"];
    return status.paused ? ["paused", "Paused"] : ["running", "Running"];
}

function State(): ReactElement | null {
    const status = useSession((session) => session.status);
    const errand = useSession((session) => session.errand);
    const silence = useSession((session) => session.silence);
    if (errand) return <span className="debug-state clip">{errand}</span>;
    if (silence) {
        return (
            <span className="debug-state" data-tone="hit" title={silence}>
                Not answering
            </span>
        );
    }
    if (!status) return null;
    const [tone, text] = stateOf(status);
    return (
        <>
            <span className="debug-state" role="status" aria-label="State" data-tone={tone}>
                {text}
            </span>
            <span className="debug-figures clip">
                <span>
                    tick <b aria-label="Tick">{status.tick}</b>
                </span>
                <span>
                    <b>{grouped(status.alive)}</b> alive
                </span>
                <span>
                    <b>{grouped(status.awake)}</b> awake
                </span>
            </span>
        </>
    );
}

const dialogs = { run: RunDialog, attach: AttachDialog, recording: RecordingDialog };

export function DebugBar(): ReactElement {
    const [open, setOpen] = useState<keyof typeof dialogs | null>(null);
    const recording = useSession(({ status }) => status?.recording);
    useEffect(() => startSession(), []);
    useEffect(() => listenToKeys(), []);
    const Open = open && dialogs[open];
    return (
        <div className="debug-bar" role="toolbar" aria-label="Debugger">
            <Transport />
            <IconButton icon={SlidersHorizontal} label="Run with options…" onClick={() => setOpen("run")} />
            <GameChoice />
            <SpeedChoice />
            <State />
            <span className="spacer" />
            {recording ? (
                <span className="debug-recording">
                    <Film />
                    <span className="clip">{recording}</span>
                    <IconButton icon={X} label="Close the recording" onClick={closeRecording} />
                </span>
            ) : (
                <button
                    type="button"
                    className="quiet"
                    aria-label="Recording…"
                    title="Open a recording"
                    onClick={() => setOpen("recording")}
                >
                    <Film />
                    <span>Recording…</span>
                </button>
            )}
            <button
                type="button"
                className="quiet"
                aria-label="Attach…"
                title="Attach a game"
                onClick={() => setOpen("attach")}
            >
                <Plug />
                <span>Attach…</span>
            </button>
            {Open && <Open onClose={() => setOpen(null)} />}
        </div>
    );
}
