// The selected agent, and what the editor shows of it.
import type { Agent, Frame, Hit, Place, Status } from "../../protocol/game";
import { type Mark, useWorkbench } from "../../workbench";
import { lookNow } from "./looks";
import { recall, remember } from "./memory";
import { pointOf } from "./scripts";
import { type Session, useSession } from "./store";

/** The editor is to go to the selected agent's node, once that is known. */
let isRevealOwed = false;

export function reveal(place: Place): void {
    const point = pointOf(useSession.getState().scripts, place);
    if (point) useWorkbench.setState({ reveal: point });
}

/** The editor goes to `place`, or else to what the agent runs. */
export function select(agent: Agent | null, place?: Place): void {
    const selected = agent && { id: agent.id, name: agent.name };
    const isOther = selected?.id !== useWorkbench.getState().selected?.id;
    isRevealOwed = !place;
    remember({ selected });
    useWorkbench.setState({ selected });
    if (isOther) useSession.setState({ mind: null });
    if (place) reveal(place);
    followMind(useSession.getState());
    lookNow();
}

export function isOnStack(frame: Frame): boolean {
    return frame.list === "stack" && frame.hasStarted;
}

/** The innermost place that the project has, in the topmost task that has one, by the first arm of a fork. */
function restingPlace({ mind, scripts }: Session): Place | null {
    let found: Place | null = null;
    for (const frame of mind?.frames.filter(isOnStack) ?? []) {
        if (frame.place && pointOf(scripts, frame.place)) found = frame.place;
        if (found && frame.isLeaf) break;
    }
    return found;
}

function marksOf({ mind, status, scripts }: Session): Mark[] {
    const mark = (place: Place | null, kind: Mark["kind"]): Mark[] => {
        const point = place && pointOf(scripts, place);
        return point ? [{ ...point, kind }] : [];
    };
    const selected = useWorkbench.getState().selected?.id;
    const hits = status?.hits.filter(({ agent }) => !agent || !selected || agent.id === selected) ?? [];
    const frames = mind?.frames.filter(isOnStack) ?? [];
    return [
        ...frames.flatMap((frame) => mark(frame.place, frame.task === 0 ? "running" : "covered")),
        ...hits.flatMap((hit) => mark(hit.place, "hit")),
    ];
}

export function followMind(session: Session): void {
    // In a game that has begun again, the id may be of another type.
    const { mind } = session;
    if (mind?.isAlive && mind.agent.name !== useWorkbench.getState().selected?.name)
        useWorkbench.setState({ selected: mind.agent });
    const marks = marksOf(session);
    if (JSON.stringify(marks) !== JSON.stringify(useWorkbench.getState().marks))
        useWorkbench.setState({ marks });
    if (!isRevealOwed || !session.mind) return;
    isRevealOwed = false;
    const place = restingPlace(session);
    if (place) reveal(place);
}

export function showHit(hit: Hit): void {
    if (hit.agent) select(hit.agent, hit.place);
    else reveal(hit.place);
}

/** Shows each stop once. The selected agent stays so if it is among those that were stopped. */
export function followHits({ hits }: Status): void {
    const [first] = hits;
    const shownHit = first ? JSON.stringify([first.tick, first.agent?.id, first.place]) : null;
    if (shownHit === recall().shownHit) return;
    remember({ shownHit });
    const selected = useWorkbench.getState().selected?.id;
    if (first) showHit(hits.find(({ agent }) => agent?.id === selected) ?? first);
}
