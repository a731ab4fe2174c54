// Calling the server, and through it a game.
import type { GameQuestions } from "./game";
import type { Refusal, ServerCalls } from "./server";

export class Refused extends Error {
    readonly code: string;

    constructor(refusal: Refusal) {
        super(refusal.error);
        this.code = refusal.code;
    }
}

/** `address` is the studio's; a page leaves it out. */
export async function call<Name extends keyof ServerCalls>(
    name: Name,
    takes: ServerCalls[Name]["takes"],
    address = "",
): Promise<ServerCalls[Name]["gives"]> {
    const request = {
        method: "POST",
        headers: { "Content-Type": "application/json" },
        body: JSON.stringify(takes),
    };
    const response = await fetch(`${address}api/${name}`, request).catch(() => {
        throw new Refused({ code: "offline", error: "The studio's program is not running." });
    });
    const body: unknown = await response.json().catch(() => null);
    if (response.ok && body) return body as ServerCalls[Name]["gives"];
    throw new Refused(
        (body as Refusal | null) ?? { code: "malformed", error: `The studio said: ${response.statusText}.` },
    );
}

export async function ask<Name extends keyof GameQuestions>(
    game: number,
    name: Name,
    takes: GameQuestions[Name]["takes"],
    address = "",
): Promise<GameQuestions[Name]["gives"]> {
    const answer = await call("ask", { game, question: { ...takes, ask: name } }, address);
    return answer as GameQuestions[Name]["gives"];
}
