// What a view says while it has no game to show.
import type { ReactElement } from "react";

import { useSession } from "../session/store";

export function NoGame(): ReactElement {
    const name = useSession(({ game }) => game?.name);
    if (name !== undefined) return <p className="empty">Waiting for {name} to answer…</p>;
    return (
        <p className="empty">
            Run the project with <kbd>F5</kbd>, or attach a game.
        </p>
    );
}
