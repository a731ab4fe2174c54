// Which of the game's files are the project's for certain. A name alone says little, since two projects may each
// have a peon.ploy. So a file counts once the game has been seen to run its text, or the user has sent it there.
import { recall, remember } from "./memory";
import type { Script } from "./scripts";
import { useSession } from "./store";

export function noteKin(scripts: Script[]): void {
    remember({ kin: [...new Set([...recall().kin, ...scripts.map(({ path }) => path)])] });
}

export function isKin({ path, isSame }: Script): boolean {
    return isSame || !!useSession.getState().game?.isOwn || recall().kin.includes(path);
}
