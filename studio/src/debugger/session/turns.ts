// Looks and commands go to the game one after another, so an answer is never older than the one before it.

let last: Promise<unknown> = Promise.resolve();

export function inTurn<Result>(task: () => Promise<Result>): Promise<Result> {
    const result = last.then(task);
    last = result.catch(() => undefined);
    return result;
}

/** For another game, which need not wait for one that hangs. */
export function beginTurnsAnew(): void {
    last = Promise.resolve();
}

export function reasonOf(error: unknown): string {
    return error instanceof Error ? error.message : String(error);
}
