// A view's own question, asked again whenever the answer may have changed.
import { useEffect, useRef, useState } from "react";

import { ask } from "../../protocol/client";
import type { GameQuestions } from "../../protocol/game";
import { Pacer } from "./pacer";
import { type Session, useSession } from "./store";
import { reasonOf } from "./turns";

type Version = (session: Session) => unknown;

const anyChange: Version = ({ revision }) => revision;

/**
 * Runs `task` at once when `key` changes, and at most every `rest` milliseconds while `version` does. So a
 * paused game is not asked twice. Nothing is asked for a page that is hidden.
 */
export function useAsking(
    task: (game: number) => Promise<void>,
    key: string,
    rest: number,
    version = anyChange,
): void {
    const game = useSession((session) => session.game?.id);
    const latest = useRef(task);
    const pacer = useRef<Pacer>(null);
    useEffect(() => {
        latest.current = task;
    });
    useEffect(() => {
        if (game === undefined) return;
        const paced = new Pacer(
            async () => (document.hidden ? undefined : latest.current(game)),
            () => (useSession.getState().status?.paused ? Math.min(rest, 200) : rest),
        );
        const wake = (): void => paced.soon();
        const leave = useSession.subscribe((now, before) => version(now) !== version(before) && wake());
        document.addEventListener("visibilitychange", wake);
        pacer.current = paced;
        return () => {
            paced.stop();
            leave();
            document.removeEventListener("visibilitychange", wake);
        };
    }, [game, rest, version]);
    useEffect(() => pacer.current?.now(), [game, key, rest]);
}

export interface Answer<Name extends keyof GameQuestions> {
    answer: GameQuestions[Name]["gives"] | null;
    error: string | null;
}

/** The last answer stays until there is a new one. To drop it, give the view another React key. */
export function useAnswer<Name extends keyof GameQuestions>(
    name: Name,
    takes: GameQuestions[Name]["takes"],
    rest: number,
    version = anyChange,
): Answer<Name> {
    const [state, setState] = useState<Answer<Name>>({ answer: null, error: null });
    const task = (game: number): Promise<void> =>
        ask(game, name, takes).then(
            (answer) => setState({ answer, error: null }),
            (error) => setState({ answer: null, error: reasonOf(error) }),
        );
    useAsking(task, JSON.stringify([name, takes]), rest, version);
    return state;
}
