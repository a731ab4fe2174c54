/**
 * Runs a task when asked to, but never two at once, and with a rest between them. Requests that come while it
 * runs or rests count as one, so a slow game is asked less often and nothing piles up.
 */
export class Pacer {
    readonly #task: () => Promise<void>;
    readonly #rest: () => number;
    #wanted: "now" | "soon" | null = null;
    #isBusy = false;
    #isStopped = false;
    #endedAt = -Infinity;
    #took = 0;
    #timer: ReturnType<typeof setTimeout> | undefined;

    /** `rest` gives milliseconds. A task that took longer than that rests as long as it took. */
    constructor(task: () => Promise<void>, rest: () => number = () => 0) {
        this.#task = task;
        this.#rest = rest;
    }

    soon(): void {
        this.#wanted ??= "soon";
        this.#schedule();
    }

    /** Skips the rest. */
    now(): void {
        this.#wanted = "now";
        this.#schedule();
    }

    stop(): void {
        this.#isStopped = true;
        clearTimeout(this.#timer);
    }

    #schedule(): void {
        if (this.#isBusy || this.#isStopped || !this.#wanted) return;
        const due = this.#wanted === "now" ? 0 : this.#endedAt + Math.max(this.#rest(), this.#took);
        clearTimeout(this.#timer);
        this.#timer = setTimeout(() => void this.#run(), Math.max(0, due - performance.now()));
    }

    async #run(): Promise<void> {
        const began = performance.now();
        this.#wanted = null;
        this.#isBusy = true;
        try {
            await this.#task();
        } finally {
            this.#isBusy = false;
            this.#endedAt = performance.now();
            this.#took = this.#endedAt - began;
            this.#schedule();
        }
    }
}
