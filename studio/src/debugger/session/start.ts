// Ties the session to the workbench, for as long as the page is open.
import { useConnection } from "../../shell/connection";
import { useWorkbench } from "../../workbench";
import { sendBreakpoints } from "./breakpoints";
import { followGames } from "./games";
import { noteKin } from "./kinship";
import { keepLookingAt, lookNow } from "./looks";
import { recall } from "./memory";
import { followSaves } from "./reloads";
import { followHits, followMind } from "./selection";
import { useSession } from "./store";

/** Gives the function that ends it. */
export function startSession(): () => void {
    const leaveWorkbench = useWorkbench.subscribe((now, before) => {
        if (now.project && now.project !== before.project) followGames(now.project.games);
        if (now.saved !== before.saved) followSaves(now.saved, before.saved);
        if (now.breakpoints !== before.breakpoints) sendBreakpoints();
    });
    const leaveSession = useSession.subscribe((now, before) => {
        if (now.scripts !== before.scripts) noteKin(now.scripts.filter(({ isSame }) => isSame));
        const isOtherProgram =
            now.scripts !== before.scripts || now.status?.program !== before.status?.program;
        if (isOtherProgram || (before.silence && !now.silence)) sendBreakpoints();
        if (now.status && now.status !== before.status) followHits(now.status);
        followMind(useSession.getState());
    });
    // A game that nobody has watched for a while has dropped its breakpoints.
    const leaveConnection = useConnection.subscribe(
        (now, before) => before.isLost && !now.isLost && sendBreakpoints(),
    );
    document.addEventListener("visibilitychange", lookNow);

    useWorkbench.setState({ selected: recall().selected });
    const { project } = useWorkbench.getState();
    if (project) followGames(project.games);
    keepLookingAt(useSession.getState().game);

    return () => {
        leaveWorkbench();
        leaveSession();
        leaveConnection();
        document.removeEventListener("visibilitychange", lookNow);
        keepLookingAt(null);
    };
}
