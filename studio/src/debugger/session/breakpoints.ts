// Giving the game the project's breakpoints.
import { ask } from "../../protocol/client";
import { useWorkbench } from "../../workbench";
import { isKin } from "./kinship";
import { asReloaded, breakpointOf, type Script } from "./scripts";
import { type Session, useSession } from "./store";
import { inTurn } from "./turns";

/** The scripts that the next tick will run. A game that goes on from before a reload takes the newest. */
export function scriptsAhead({ status, scripts, reloadError }: Session): Script[] {
    return status?.hasOlderScripts && !reloadError ? asReloaded(scripts.filter(isKin)) : scripts;
}

async function send(): Promise<void> {
    const session = useSession.getState();
    const { game, status } = session;
    if (!game || !status) return;
    const sent = useWorkbench.getState().breakpoints.flatMap((stop) => {
        const breakpoint = breakpointOf(scriptsAhead(session), stop);
        return breakpoint ? [{ stop, breakpoint }] : [];
    });
    const { found } = await ask(game.id, "breakpoints", {
        breakpoints: sent.map(({ breakpoint }) => breakpoint),
    });
    // Older scripts say nothing of where the newest can stop.
    const unfound = status.hasOlderScripts
        ? []
        : sent.filter((_, index) => !found[index]).map(({ stop }) => stop);
    if (useSession.getState().game === game) useSession.setState({ unfound });
}

/** It takes its turn at once, so a Resume that follows a new breakpoint waits for it. */
export function sendBreakpoints(): void {
    // If this fails, so will the next look, which says why. They are sent again when the game is heard.
    inTurn(send).catch(() => undefined);
}
