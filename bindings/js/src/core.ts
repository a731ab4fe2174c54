// What a world, its agents and its callbacks share. None of this is public.
import { Agent } from "./agent.js";
import { type Exports, type Imports, Memory, PloyError, type Pointer } from "./native.js";

export const [OK, GONE, REFUSED] = [0, 2, 3] as const; // of ploy_status
export const ANYONE = 1n;
const UNBORN = 2n;

/** What one `user` of glue.c stands for. It has those of the imports that Ploy may call with it. */
export type Closure = Partial<{
    update(frame: Pointer, state: Pointer): number;
    cleanup(frame: Pointer, state: Pointer): void;
    call(frame: Pointer, args: Pointer, result: Pointer): void;
    hear(frame: Pointer, payload: Pointer): void;
    log(kind: number, text: Pointer): void;
    diagnose(severity: number, text: Pointer): void;
}>;

/** The closures of all worlds of one module. */
export class Closures {
    readonly all = new Map<number, Closure>();
    #last = 0;

    readonly imports: Imports = {
        update: (user, frame, state) => this.all.get(user)?.update?.(frame, state) ?? 0,
        cleanup: (user, frame, state) => this.all.get(user)?.cleanup?.(frame, state),
        call: (user, frame, args, result) => this.all.get(user)?.call?.(frame, args, result),
        hear: (frame, user, payload) => this.all.get(user)?.hear?.(frame, payload),
        log: (user, kind, text) => this.all.get(user)?.log?.(kind, text),
        diagnose: (user, severity, text) => this.all.get(user)?.diagnose?.(severity, text),
    };

    add(closure: Closure): number {
        this.all.set(++this.#last, closure);
        return this.#last;
    }
}

export class Core {
    readonly memory: Memory;
    handle: Pointer = 0;
    /** That of the innermost callback, or 0. */
    frame: Pointer = 0;
    readonly #users = new Set<number>();
    readonly #texts = new Map<bigint, string>();
    readonly #agents = new Map<bigint, WeakRef<Agent>>();
    readonly #forgotten = new FinalizationRegistry<bigint>((id) => {
        if (!this.#agents.get(id)?.deref()) this.#agents.delete(id);
    });

    constructor(
        readonly c: Exports,
        readonly closures: Closures,
        readonly onError: (error: unknown) => void,
    ) {
        this.memory = new Memory(c);
    }

    /** Inside a callback, calls go through its frame. */
    get context(): Pointer {
        if (!this.handle) throw new PloyError("the world is freed");
        return this.frame || this.handle;
    }

    /** Makes calls, and frees the memory that their arguments have taken. */
    use<T>(action: (c: Exports, context: Pointer, memory: Memory) => T): T {
        return this.memory.scoped(() => action(this.c, this.context, this.memory));
    }

    lastError(): PloyError {
        return new PloyError(this.memory.textAt(this.c.glue_last_error(this.context)));
    }

    /** `use`, for a call that gives a status. False for one of those that are no mistake. */
    attempt(action: (c: Exports, context: Pointer, memory: Memory) => number, ...usual: number[]): boolean {
        const status = this.use(action);
        if (status !== OK && !usual.includes(status)) throw this.lastError();
        return status === OK;
    }

    /** Runs a callback. What it throws goes to `onError`, and `otherwise` then gives the result. */
    guarded<T>(frame: Pointer, body: () => T, otherwise: () => T): T {
        const outer = this.frame;
        this.frame = frame || outer;
        try {
            return this.memory.scoped(body);
        } catch (error) {
            try {
                this.onError(error);
            } catch {
                // There is nobody left to tell.
            }
            return otherwise();
        } finally {
            this.frame = outer;
        }
    }

    enrol(closure: Closure): number {
        const user = this.closures.add(closure);
        this.#users.add(user);
        return user;
    }

    dismiss(users: Iterable<number> = this.#users): void {
        for (const user of users) {
            this.closures.all.delete(user);
            this.#users.delete(user);
        }
    }

    find(what: "type" | "event" | "strategy", name: string): Pointer {
        const found = this.use((c, context, memory) => c[`ploy_${what}_find`](context, memory.text(name)));
        if (!found) throw new PloyError(`there is no ${what} \`${name}\``);
        return found;
    }

    agentOf(bits: bigint): Agent | null {
        const id = BigInt.asUintN(64, bits);
        if (id <= UNBORN) return null;
        let agent = this.#agents.get(id)?.deref();
        if (agent) return agent;
        agent = new Agent(this, id);
        this.#agents.set(id, new WeakRef(agent));
        this.#forgotten.register(agent, id);
        return agent;
    }

    idOf(agent: Agent | null): bigint {
        if (agent && this.agentOf(agent.bits) !== agent) throw new PloyError(`${agent} is of another world`);
        return agent?.bits ?? 0n;
    }

    stringOf(text: string): bigint {
        if (text.includes("\0")) throw new PloyError("a string cannot have a NUL in it");
        const bits = this.use((c, context, memory) => c.ploy_string_intern(context, memory.text(text)));
        this.#texts.set(BigInt.asUintN(64, bits), text);
        return bits;
    }

    textOf(bits: bigint): string {
        return this.#texts.get(bits) ?? this.memory.textAt(this.c.ploy_string_text(this.context, bits));
    }
}
