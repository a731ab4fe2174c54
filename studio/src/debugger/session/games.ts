// Which game the debugger is attached to: the studio's own run of the project, or one that has joined.
import { ask, call } from "../../protocol/client";
import type { GameEntry } from "../../protocol/server";
import { firstLines, toast } from "../../shell/toasts";
import { useWorkbench } from "../../workbench";
import { command, orToast } from "./commands";
import { keepLookingAt, lookAt } from "./looks";
import { recall, remember } from "./memory";
import { select } from "./selection";
import { useSession, withoutGame } from "./store";
import { beginTurnsAnew, reasonOf } from "./turns";

const mostMistakes = 4;

/** The ids of the games that the server has told of. */
let known: Set<number> | null = null;

export function attach(game: GameEntry | null): void {
    const old = useSession.getState().game;
    if (old?.id === game?.id) return;
    // Nobody would see it stop. If it has gone, there is nothing to take back.
    if (old) ask(old.id, "breakpoints", { breakpoints: [] }).catch(() => undefined);
    const last = recall().game;
    // A game that begins again has the same agents, most likely, but another has not.
    if (game && last && game.name !== last.name) select(null);
    if (game && game.id !== last?.id) remember({ game, shownHit: null, kin: [] });
    beginTurnsAnew();
    useSession.setState({ ...withoutGame, game });
    keepLookingAt(game);
}

/** Takes up a game that has just joined, and lets go of one that has left. */
export function followGames(games: GameEntry[]): void {
    const before = known;
    const { game, errand } = useSession.getState();
    known = new Set(games.map(({ id }) => id));
    const joined = games.filter(({ id }) => !before?.has(id));
    const remembered = before ? undefined : games.find(({ id }) => id === recall().game?.id);
    if (joined.length) {
        attach(remembered ?? joined.at(-1) ?? null);
    } else if (game && before?.has(game.id) && !known.has(game.id)) {
        attach(null);
        if (!errand) toast(`${game.name} has ended.`);
    }
}

export async function during(errand: string, task: () => Promise<unknown>): Promise<void> {
    useSession.setState({ errand });
    try {
        await task();
    } finally {
        useSession.setState({ errand: null });
    }
}

/** Saves, and runs the program that the file is part of. It starts paused, so that no breakpoint is missed. */
export async function run(path: string, then: "resume" | "stay"): Promise<void> {
    if (!(await useWorkbench.getState().saveAll())) return;
    const { seed, map } = recall().run;
    remember({ run: { path, seed, map } });
    const hasMap = map !== null && useWorkbench.getState().project?.maps.includes(map);
    const start = async (): Promise<void> => {
        attach(await call("run", { path, seed, map: hasMap ? map : undefined }));
        const { game } = useSession.getState();
        // With the first look the breakpoints are sent.
        if (game) await lookAt(game);
        if (then === "resume") await command("resume", {});
    };
    await during("Starting…", start).catch((error: unknown) => {
        // The indented lines quote the script, which the editor shows better.
        const mistakes = reasonOf(error)
            .split("\n")
            .filter((line) => /^\S/.test(line));
        toast(`The project could not be run.\n${firstLines(mistakes, mostMistakes)}`, "error");
    });
}

/** Ends the studio's own game. Any other is not the studio's to end, and goes on without the debugger. */
export async function stop(): Promise<void> {
    const { game, status } = useSession.getState();
    if (!game) return;
    attach(null);
    const letGo = async (): Promise<void> => {
        if (status?.recording) await ask(game.id, "closeRecording", {});
        await ask(game.id, "resume", {});
    };
    await orToast("The game could not be left.", game.isOwn ? call("stop", {}) : letGo());
}
