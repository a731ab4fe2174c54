import type { Agent } from "./agent.js";
import { ANYONE, type Closures, Core, GONE, OK } from "./core.js";
import { Frame, Step, type Ticket } from "./frame.js";
import { type Exports, PloyError, type Pointer } from "./native.js";
import {
    argumentList,
    bitsOf,
    box,
    changesFrom,
    type Member,
    membersAt,
    readAll,
    readState,
    refill,
    unbox,
    unboxAll,
    type Value,
    VALUE_SIZE,
    type Values,
    writeAll,
} from "./values.js";

const traceKinds = [
    "error",
    "limit",
    "dropped",
    "failed",
    "idle failed",
    "started",
    "ended",
    "print",
] as const;
export type LogKind = (typeof traceKinds)[number] | "warning";

export interface WorldOptions {
    seed?: number | bigint;
    /** Gets what scripts print, warnings, and what goes wrong in them. By default that is the console. */
    log?: (text: string, kind: LogKind) => void;
    /** Gets each exception that a callback throws. By default that is the console. */
    onError?: (error: unknown) => void;
}

/** The texts of scripts by their paths, among which imports are found. */
export type Sources = Record<string, string>;

const nothing = (): undefined => undefined;

/** Everything that runs together. Call `free` when it is no longer needed. */
export class World {
    readonly #core: Core;
    readonly #user: number;
    #errors: string[] = [];

    /** @internal */
    constructor(c: Exports, closures: Closures, options: WorldOptions) {
        const { seed = 0, log = (text) => console.log(text), onError = console.error } = options;
        const core = (this.#core = new Core(c, closures, onError));
        this.#user = core.enrol({
            log: (kind, text) =>
                core.guarded(0, () => log(core.memory.textAt(text), traceKinds[kind] ?? "error"), nothing),
            diagnose: (isWarning, at) => {
                const text = core.memory.textAt(at).trimEnd();
                if (isWarning) core.guarded(0, () => log(text, "warning"), nothing);
                else this.#errors.push(text);
            },
        });
        core.handle = c.glue_world_create(BigInt(seed), this.#user);
        if (!core.handle) throw new PloyError("out of memory");
    }

    /** Ends every task, with its cleanups. */
    free(): void {
        if (!this.#core.handle) return;
        this.#core.attempt((c, context) => c.ploy_world_free(context));
        this.#core.handle = 0;
        this.#core.dismiss();
    }

    tick(seconds: number): void {
        this.#core.attempt((c, context) => c.ploy_world_tick(context, seconds));
    }

    /** The number of the tick that is running, or of the last. */
    get now(): number {
        return Number(this.#core.c.ploy_now(this.#core.context));
    }

    hash(): bigint {
        return BigInt.asUintN(64, this.#core.c.ploy_world_hash(this.#core.context));
    }

    save(): Uint8Array {
        return this.#core.use((c, context, memory) => {
            const save = memory.take(8);
            this.#core.attempt(() => c.ploy_world_save(context, save));
            return memory
                .bytes(memory.view.getUint32(save, true), memory.view.getUint32(save + 4, true))
                .slice();
        });
    }

    /** Puts a save in the place of all that the world has. Define the same things first. */
    loadSave(save: Uint8Array): void {
        this.#core.attempt((c, context, memory) =>
            c.ploy_world_load(context, memory.copy(save), save.length, 0),
        );
    }

    // What the game offers, each under what a script writes after `host agent`, `host event` and so on

    defineType(declaration: string): void {
        this.#core.attempt((c, context, memory) => c.ploy_type_bind(context, memory.text(declaration)));
    }

    /** For a command too. */
    defineEvent(declaration: string): void {
        this.#core.attempt((c, context, memory) => c.ploy_event_bind(context, memory.text(declaration)));
    }

    /** `state` has the parameters and the `var`s. */
    defineStrategy<State extends object = Values, Fields extends object = Values>(
        declaration: string,
        update: (frame: Frame<Fields>, state: State) => Step | undefined,
        cleanup?: (frame: Frame<Fields>, state: State) => void,
    ): void {
        const core = this.#core;
        const name = /(\w+)\s*\(/.exec(declaration)?.[1] ?? "";
        let members: Member[] = [];
        const enter = <T>(
            handle: Pointer,
            data: Pointer,
            callback: (frame: Frame<Fields>, state: State) => T,
        ): T => {
            const frame = new Frame<Fields>(core, handle);
            try {
                const before = readState(core, members, data);
                const state = { ...before };
                const result = callback(frame, state as State);
                writeAll(core, members, data, changesFrom(before, state), name);
                return result;
            } finally {
                frame.close();
            }
        };
        const codeOf = (step: unknown): number => {
            if (step === undefined || step instanceof Step) return step?.code ?? 0;
            throw new PloyError("an update must return a step or nothing, and cannot be async");
        };
        const user = core.enrol({
            update: (frame, data) =>
                core.guarded(
                    frame,
                    () => codeOf(enter(frame, data, update)),
                    () => Step.failAtOnce.code,
                ),
            cleanup: (frame, data) =>
                core.guarded(frame, () => enter(frame, data, cleanup ?? nothing), nothing),
        });
        core.attempt((c, context, memory) =>
            c.glue_strategy_bind(context, memory.text(declaration), !!cleanup, user),
        );
        members = membersAt(core, core.c.glue_strategy_members(core.find("strategy", name)));
    }

    /** `me` is null where no agent calls it. */
    defineFunction<Args extends unknown[] = Value[]>(
        declaration: string,
        call: (me: Agent | null, ...args: Args) => Value,
    ): void {
        const core = this.#core;
        const run = (frame: Pointer, args: Pointer, result: Pointer): void => {
            const list = unboxAll(core, args);
            refill(core, result, call(core.agentOf(core.c.ploy_me(frame)), ...(list as Args)), "the result");
        };
        const user = core.enrol({
            call: (frame, args, result) =>
                core.guarded(
                    frame,
                    () => run(frame, args, result),
                    () => core.c.ploy_function_misuse(frame, 0),
                ),
        });
        core.attempt((c, context, memory) => c.glue_function_bind(context, memory.text(declaration), user));
    }

    /** Says that the functions with `reads announced` may have other results from now on. */
    announce(): void {
        this.#core.attempt((c, context) => c.ploy_announce(context));
    }

    // Scripts

    #compile(sources: Sources, isReload: boolean): void {
        if (typeof sources !== "object" || Object.values(sources).some((text) => typeof text !== "string"))
            throw new PloyError('scripts are given as strings by their paths: { "game.ploy": text }');
        this.#errors = [];
        const status = this.#core.use((c, context, memory) => {
            const files = Object.entries(sources).map(([name, text]) => memory.source(name, text));
            return c.glue_compile(context, memory.words(files.flat()), files.length, isReload, this.#user);
        });
        if (this.#errors.length) throw new PloyError(this.#errors.join("\n"));
        if (status !== OK) throw this.#core.lastError();
    }

    /** Loads scripts, and runs their `setup`. The exception has all that the compiler has found. */
    load(sources: Sources): void {
        this.#compile(sources, false);
    }

    /** Puts these in the place of the running scripts. After an exception the old ones go on. */
    reload(sources: Sources): void {
        this.#compile(sources, true);
    }

    constant(name: string): Value {
        return this.#core.use((c, context, memory) => {
            const value = memory.take(VALUE_SIZE);
            this.#core.attempt(() => c.ploy_constant_get(context, memory.text(name), value));
            return unbox(this.#core, value);
        });
    }

    /** With null it gives the constant back to the script. */
    tune(name: string, value: Value): void {
        this.#core.attempt((c, context, memory) =>
            c.ploy_constant_set(
                context,
                memory.text(name),
                value === null ? 0 : box(this.#core, value, name),
            ),
        );
    }

    // Agents and events

    #spawn(typeName: string, fields: object): bigint {
        const type = this.#core.find("type", typeName);
        const id = this.#core.use((c, context, memory) => {
            const data = memory.copy(
                memory.bytes(c.glue_type_defaults(type), c.glue_type_size(type)).slice(),
            );
            writeAll(this.#core, membersAt(this.#core, c.glue_type_members(type)), data, fields, typeName);
            return c.glue_spawn(context, type, data);
        });
        if (!id) throw this.#core.lastError();
        return id;
    }

    /** Fields that are left out have their defaults. Inside a callback, use `spawnLater`. */
    spawn<Fields extends object = Values>(
        type: string,
        fields: Partial<NoInfer<Fields>> = {},
    ): Agent<Fields> {
        if (this.#core.frame) throw new PloyError("inside a callback an agent is born later; use spawnLater");
        return this.#core.agentOf(this.#spawn(type, fields)) as unknown as Agent<Fields>;
    }

    /** Inside a callback: spawns an agent when effects are applied. */
    spawnLater(type: string, fields: Values = {}): void {
        this.#spawn(type, fields);
    }

    /** The living agents of a type and those derived from it, or of all, oldest first. */
    agents<Fields extends object = Values>(typeName?: string): Agent<Fields>[] {
        const type = typeName === undefined ? 0 : this.#core.find("type", typeName);
        return this.#core.use((c, context, memory) => {
            const count = c.ploy_agent_count(context, type);
            const list = memory.take(8 * count);
            c.glue_list_agents(context, type, list);
            const ids = new BigUint64Array(c.memory.buffer, list, count).slice().sort();
            return Array.from(ids, (id) => this.#core.agentOf(id) as unknown as Agent<Fields>);
        });
    }

    /** The agent with this `id`, alive or not. */
    agentOf<Fields extends object = Values>(id: string): Agent<Fields> | null {
        return this.#core.agentOf(bitsOf(id, "id of an agent")) as Agent<Fields> | null;
    }

    emit(event: string, ...args: Value[]): void {
        this.#core.attempt((c, context, memory) =>
            c.ploy_script_raise(context, ANYONE, memory.text(event), argumentList(this.#core, args)),
        );
    }

    /** Hears an event or a command, or the built-in "destroyed". Returns a function that ends this. */
    listen<Payload extends object = Values>(
        name: string,
        hear: (payload: Payload, sender: Agent | null) => void,
    ): () => void {
        const core = this.#core;
        const event = core.find("event", name);
        const run = (frame: Pointer, data: Pointer): void => {
            const payload = readAll(core, membersAt(core, core.c.glue_event_members(event)), data);
            hear(payload as Payload, core.agentOf(core.c.ploy_sender(frame)));
        };
        const user = core.enrol({
            hear: (frame, data) => core.guarded(frame, () => run(frame, data), nothing),
        });
        const listener = core.c.glue_listen(core.context, event, user);
        if (!listener) throw core.lastError();
        return () => {
            core.attempt((c, context) => c.ploy_unlisten(context, listener), GONE);
            core.dismiss([user]);
        };
    }

    /** From 0 up to 1, out of the stream of the callback's agent or of the host. */
    random(): number {
        return this.#core.c.ploy_random_unit(this.#core.context);
    }

    #ticketAt(ticket: Ticket): Pointer {
        const halves = [String(ticket).slice(0, 16), String(ticket).slice(16)];
        const words = BigUint64Array.from(halves, (half) => bitsOf(half, "ticket"));
        return this.#core.memory.copy(new Uint8Array(words.buffer));
    }

    /** False if the strategy has ended meanwhile. */
    complete(ticket: Ticket, result?: Value): boolean {
        return this.#core.attempt((c, context) => {
            const value = result === undefined ? 0 : box(this.#core, result, "the result");
            return c.ploy_ticket_complete(context, this.#ticketAt(ticket), value);
        }, GONE);
    }

    fail(ticket: Ticket): boolean {
        return this.#core.attempt((c, context) => c.ploy_ticket_fail(context, this.#ticketAt(ticket)), GONE);
    }
}
