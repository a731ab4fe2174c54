// Telling the game what to do.
import { ask } from "../../protocol/client";
import type { GameQuestions } from "../../protocol/game";
import { toast } from "../../shell/toasts";
import { lookAt, noteCommand } from "./looks";
import { Pacer } from "./pacer";
import { useSession } from "./store";
import { inTurn, reasonOf } from "./turns";

const movements = new Set<keyof GameQuestions>(["pause", "resume", "step", "seek", "speed"]);

/** Resolves when the session shows what came of it, and rejects with the game's reason. */
export async function commandBy<Result>(
    task: (game: number) => Promise<Result>,
    isEdit: boolean,
): Promise<Result> {
    const { game } = useSession.getState();
    if (!game) throw new Error("No game is attached.");
    try {
        return await inTurn(() => task(game.id).finally(() => noteCommand(isEdit)));
    } finally {
        await lookAt(game);
    }
}

export function command<Name extends keyof GameQuestions>(
    name: Name,
    takes: GameQuestions[Name]["takes"],
): Promise<GameQuestions[Name]["gives"]> {
    return commandBy((game) => ask(game, name, takes), !movements.has(name));
}

/** For a button or a key, which has no place of its own for an error. */
export async function orToast(title: string, errand: Promise<unknown>): Promise<void> {
    try {
        await errand;
    } catch (error) {
        toast(`${title}\n${reasonOf(error)}`, "error");
    }
}

export function pause(): Promise<void> {
    return orToast("The game could not be paused.", command("pause", {}));
}

export function resume(): Promise<void> {
    return orToast("The game could not go on.", command("resume", {}));
}

export function step(): Promise<void> {
    return orToast("The game could not take a step.", command("step", {}));
}

export function setSpeed(factor: number): Promise<void> {
    return orToast("The speed could not be set.", command("speed", { factor }));
}

// A drag asks for many ticks, of which only the latest matters.
const seeker = new Pacer(async () => {
    const tick = useSession.getState().seeking;
    if (tick === null) return;
    await orToast(`The game could not go to tick ${tick}.`, command("seek", { tick }));
    if (useSession.getState().seeking === tick) useSession.setState({ seeking: null });
});

/** Goes to the nearest tick that is recorded. */
export function seek(tick: number): void {
    const { status, seeking } = useSession.getState();
    if (!status) return;
    const wanted = Math.max(status.firstTick, Math.min(status.lastTick, Math.round(tick)));
    if (wanted === (seeking ?? status.seeking ?? status.tick) && status.paused) return;
    useSession.setState({ seeking: wanted });
    seeker.now();
}

export function stepBack(): void {
    const { status, seeking } = useSession.getState();
    if (status) seek((seeking ?? status.seeking ?? status.tick) - 1);
}
