// Ties the session to the workbench, for as long as the page is open.
import { useWorkbench } from "../../workbench";
import { followGames } from "./games";
import { keepLookingAt, lookNow } from "./looks";
import { recall } from "./memory";
import { followHits, followMind } from "./selection";
import { useSession } from "./store";
import { followSaves, syncBreakpoints } from "./sync";

/** Gives the function that ends it. */
export function startSession(): () => void {
    const leaveWorkbench = useWorkbench.subscribe((now, before) => {
        if (now.project && now.project !== before.project) followGames(now.project.games);
        if (now.saved !== before.saved) followSaves(now.saved, before.saved);
        if (now.breakpoints !== before.breakpoints) syncBreakpoints();
    });
    const leaveSession = useSession.subscribe((now, before) => {
        if (now.scripts !== before.scripts || (before.silence && !now.silence)) syncBreakpoints();
        if (now.status && now.status !== before.status) followHits(now.status);
        followMind(useSession.getState());
    });
    document.addEventListener("visibilitychange", lookNow);

    useWorkbench.setState({ selected: recall().selected });
    const { project } = useWorkbench.getState();
    if (project) followGames(project.games);
    keepLookingAt(useSession.getState().game);

    return () => {
        leaveWorkbench();
        leaveSession();
        document.removeEventListener("visibilitychange", lookNow);
        keepLookingAt(null);
    };
}
