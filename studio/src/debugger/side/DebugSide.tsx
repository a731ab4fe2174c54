// The right-hand column: the world above, and one agent or the means to change things below.
import { type ReactElement, useEffect, useState } from "react";

import { Tabs } from "../../shell/controls";
import { useWorkbench } from "../../workbench";
import { useEnlarging } from "../parts/enlarging";
import { NoGame } from "../parts/NoGame";
import { useSession } from "../session/store";
import { AgentList } from "./AgentList";
import { AgentView } from "./AgentView";
import { Banners, Hits } from "./banners";
import { BreakpointList } from "./BreakpointList";
import { EventForm } from "./EventForm";
import { MapView } from "./MapView";
import { Tunables } from "./Tunables";

const worldTabs = ["Map", "Agents"] as const;
const detailTabs = ["Agent", "Tunables", "Events", "Breakpoints"] as const;

function World({ tool }: { tool: ReactElement }): ReactElement {
    const [chosen, choose] = useState<(typeof worldTabs)[number] | null>(null);
    const game = useSession((session) => (session.status ? session.game : null));
    // Until a tab is chosen, a game in which nobody has a position shows the list.
    const [placeless, setPlaceless] = useState<number | null>(null);
    const tab = chosen ?? (placeless === game?.id ? "Agents" : "Map");
    return (
        <div className="debug-world">
            <div className="debug-tab-row">
                <Tabs label="World" names={worldTabs} chosen={tab} onChoose={choose} />
                <span className="spacer" />
                {tool}
            </div>
            {!game && <NoGame />}
            {game && tab === "Map" && <MapView key={game.id} onPlaceless={setPlaceless} />}
            {game && tab === "Agents" && <AgentList key={game.id} />}
        </div>
    );
}

function Details(): ReactElement {
    const [tab, choose] = useState<(typeof detailTabs)[number]>("Agent");
    const game = useSession((session) => (session.status ? session.game : null));
    const counts = { Breakpoints: useWorkbench(({ breakpoints }) => breakpoints.length) };
    // The form for events keeps its place, since an agent may be picked for it.
    useEffect(
        () =>
            useWorkbench.subscribe((now, before) => {
                if (now.selected && now.selected !== before.selected)
                    choose((old) => (old === "Events" ? old : "Agent"));
            }),
        [],
    );
    return (
        <div className="debug-details">
            <div className="debug-tab-row">
                <Tabs label="Details" names={detailTabs} chosen={tab} onChoose={choose} counts={counts} />
            </div>
            <Hits />
            {!game && tab !== "Breakpoints" && <p className="empty">No game is attached.</p>}
            {game && tab === "Agent" && <AgentView />}
            {game && tab === "Tunables" && <Tunables key={game.id} />}
            {game && tab === "Events" && <EventForm key={game.id} />}
            {tab === "Breakpoints" && <BreakpointList />}
        </div>
    );
}

export function DebugSide(): ReactElement {
    const { ref, button } = useEnlarging("side");
    return (
        <div className="debug-side" ref={ref}>
            <Banners />
            <div className="debug-side-halves">
                <World tool={button} />
                <Details />
            </div>
        </div>
    );
}
