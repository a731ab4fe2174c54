// Looking at the game again and again, as often as is worth while.
import { ask } from "../../protocol/client";
import type { Box, GameQuestions, Status } from "../../protocol/game";
import type { GameEntry } from "../../protocol/server";
import { useWorkbench } from "../../workbench";
import { Pacer } from "./pacer";
import { matchScripts } from "./scripts";
import { useSession } from "./store";
import { inTurn, reasonOf } from "./turns";

/** Milliseconds between looks. */
const rests = { running: 50, paused: 500, hidden: 2000, silent: 1000 };

/** For so long after a command, a paused game may still be carrying it out. */
const afterCommand = 500;

/** A look that takes longer is told of. The game may be loading, or stopped in a debugger for C. */
const patience = 4000;

/** What the map shows; null while it is closed. */
export interface Sight {
    box: Box;
    most: number;
}

let sight: Sight | null = null;
let sightOfField: Sight | null = null;
let pacer: Pacer | null = null;
let commandedAt = -Infinity;
let isChanged = false;

function isStill(): boolean {
    const { status } = useSession.getState();
    return !!status?.paused && status.seeking === undefined && performance.now() - commandedAt > afterCommand;
}

function rest(): number {
    if (document.hidden) return rests.hidden;
    if (useSession.getState().silence) return rests.silent;
    return isStill() ? rests.paused : rests.running;
}

/** Keeps the old object if the new one says the same, so that nothing is drawn again for it. */
function newer<Value>(old: Value, next: Value): Value {
    return JSON.stringify(old) === JSON.stringify(next) ? old : next;
}

/** The field of a game that stands still is not sent again. */
async function askLook(game: GameEntry, agent?: string): Promise<GameQuestions["look"]["gives"]> {
    const { status, field } = useSession.getState();
    const wanted = document.hidden ? null : sight;
    if (field && wanted === sightOfField && isStill() && !isChanged) {
        const answer = await ask(game.id, "look", { agent });
        if (newer(status, answer.status) === status) return { ...answer, field };
    }
    const answer = await ask(game.id, "look", { ...wanted, agent });
    sightOfField = wanted;
    return answer;
}

async function look(game: GameEntry): Promise<void> {
    const agent = useWorkbench.getState().selected?.id;
    const answer = await askLook(game, agent);
    const known = useSession.getState();
    const isNewProgram = isChanged || answer.status.program !== known.status?.program;
    const program = isNewProgram || !known.program ? await ask(game.id, "program", {}) : known.program;

    const old = useSession.getState();
    if (old.game !== game) return;
    const { saved, selected } = useWorkbench.getState();
    const status: Status = newer(old.status ?? answer.status, answer.status);
    useSession.setState({
        status,
        program,
        scripts:
            program === old.program ? old.scripts : newer(old.scripts, matchScripts(program.files, saved)),
        field: answer.field,
        mind: agent === selected?.id ? newer(old.mind, answer.mind) : null,
        revision: old.revision + Number(isChanged || status !== old.status),
        silence: null,
    });
    isChanged = false;
}

/** Resolves when the session shows the game as it is after all commands so far. */
export async function lookAt(game: GameEntry): Promise<void> {
    const tell = (silence: string): void => {
        if (useSession.getState().game === game) useSession.setState({ silence });
    };
    await inTurn(async () => {
        const timer = setTimeout(
            () => tell(`${game.name} is busy, or has been stopped from outside.`),
            patience,
        );
        await look(game).catch((error) => tell(reasonOf(error)));
        clearTimeout(timer);
    });
}

export function keepLookingAt(game: GameEntry | null): void {
    pacer?.stop();
    pacer = null;
    if (!game) return;
    const looks = new Pacer(async () => {
        await lookAt(game);
        looks.soon();
    }, rest);
    pacer = looks;
    looks.now();
}

export function lookNow(): void {
    pacer?.now();
}

export function setSight(next: Sight | null): void {
    sight = next;
    // A running game is looked at soon enough.
    if (next && useSession.getState().status?.paused) lookNow();
}

/** `hasEdited` is for a command that changes the world in a way that its status may not show. */
export function noteCommand(hasEdited: boolean): void {
    commandedAt = performance.now();
    isChanged ||= hasEdited;
    pacer?.soon();
}
