// The dock: time, and what has happened in it.
import { History } from "lucide-react";
import { type ReactElement, useRef, useState } from "react";

import { Tabs } from "../../shell/controls";
import { useEnlarging } from "../parts/enlarging";
import { NoGame } from "../parts/NoGame";
import { counted } from "../parts/numbers";
import { seek } from "../session/commands";
import { isInPast, useSession } from "../session/store";
import { GraphView } from "./GraphView";
import { Log } from "./Log";
import { Profile } from "./Profile";
import { Timeline } from "./Timeline";

const tabs = ["Timeline", "Log", "Profile", "Graph"] as const;

function TimeSlider(): ReactElement {
    const status = useSession((session) => session.status);
    const seeking = useSession((session) => session.seeking);
    if (!status) return <span className="spacer" />;
    return (
        <div className="debug-slider" data-past={isInPast(status)}>
            <span className="dim">{status.firstTick}</span>
            <input
                type="range"
                aria-label="Recorded ticks"
                min={status.firstTick}
                max={status.lastTick}
                value={seeking ?? status.seeking ?? status.tick}
                onChange={({ target }) => seek(target.valueAsNumber)}
            />
            <span className="dim">{status.lastTick}</span>
        </div>
    );
}

function PastBanner(): ReactElement | null {
    const status = useSession((session) =>
        session.status && isInPast(session.status) ? session.status : null,
    );
    if (!status) return null;
    const later = counted(status.lastTick - status.tick, "tick");
    return (
        <div className="banner debug-past" role="status" aria-label="Past">
            <History />
            <span>
                <b>
                    Tick {status.tick}, {later} {status.recording ? "before the recording ends" : "ago"}.
                </b>{" "}
                {status.hasOlderScripts
                    ? "Going on from here takes the newest scripts, and forgets the later ticks."
                    : "Resuming replays the later ticks. An edit goes on from here, and forgets them."}
            </span>
            <button type="button" className="link" onClick={() => seek(status.lastTick)}>
                {status.recording ? "Go to the end" : "Go to the present"}
            </button>
        </div>
    );
}

export function DebugDock(): ReactElement {
    const [tab, setTab] = useState<(typeof tabs)[number]>("Timeline");
    // A recording has a history of its own, so the views begin anew with it.
    const history = useSession(({ game, status }) => game && status && `${game.id} ${status.recording}`);
    const { ref, button, isLarge, setLarge } = useEnlarging("dock");
    const wasLarge = useRef(false);
    // The graph needs room, and has it for as long as it is shown.
    function choose(next: typeof tab): void {
        if (next === "Graph" && tab !== "Graph") wasLarge.current = isLarge;
        if (next === "Graph" || tab === "Graph") setLarge(next === "Graph" || wasLarge.current);
        setTab(next);
    }
    return (
        <div className="debug-dock" ref={ref}>
            <div className="debug-tab-row">
                <Tabs label="Dock" names={tabs} chosen={tab} onChoose={choose} />
                <TimeSlider />
                {button}
            </div>
            {!history && tab !== "Graph" && <NoGame />}
            {history && tab === "Timeline" && <Timeline key={history} />}
            {history && tab === "Log" && <Log key={history} />}
            {history && tab === "Profile" && <Profile key={history} />}
            {tab === "Graph" && <GraphView />}
            <PastBanner />
        </div>
    );
}
