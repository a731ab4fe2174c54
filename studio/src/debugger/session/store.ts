// What the debugger knows of the game that it is attached to.
import { create } from "zustand";

import type { Field, GameProgram, Mind, Status } from "../../protocol/game";
import type { GameEntry } from "../../protocol/server";
import type { Stop } from "../../workbench";
import type { Script } from "./scripts";

export interface Session {
    game: GameEntry | null;

    // These are of one moment of the game, and change in one step.
    status: Status | null;
    program: GameProgram | null;
    scripts: Script[];
    field: Field | null;
    mind: Mind | null;
    /** Grows whenever an earlier answer may no longer be true. */
    revision: number;

    /** The tick that the game is on its way to. */
    seeking: number | null;
    /** The breakpoints at which the game found no statement to stop at. */
    unfound: Stop[];
    /** How many are under way. */
    reloads: number;
    /** Why the game refused the scripts that were last saved. */
    reloadError: string | null;
    /** Why the game cannot be heard at present. */
    silence: string | null;
    /** A long errand that is under way, such as sending a recording. */
    errand: string | null;
}

export const withoutGame = {
    game: null,
    status: null,
    program: null,
    scripts: [],
    field: null,
    mind: null,
    seeking: null,
    unfound: [],
    reloads: 0,
    reloadError: null,
    silence: null,
} satisfies Partial<Session>;

export const useSession = create<Session>(() => ({
    ...withoutGame,
    revision: 0,
    errand: null,
}));

export function isInPast(status: Status): boolean {
    return status.tick < status.lastTick;
}
