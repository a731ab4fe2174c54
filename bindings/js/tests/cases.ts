// The binding's cases, which run in Node and in a browser alike.
import {
    type Agent,
    type Frame,
    loadPloy,
    type Ploy,
    type Sources,
    Step,
    type Ticket,
    type Vector,
    type World,
} from "ploy-ai";

type Unit = { x: number; hp: number; name: string; place: Vector; friend: Agent<Unit> | null };

function equal(got: unknown, expected: unknown) {
    if (got !== expected) throw new Error(`expected\n${expected}\nbut got\n${got}`);
}

function throws(part: string, action: () => unknown) {
    try {
        action();
    } catch (error) {
        return equal(String(error).includes(part) ? part : error, part);
    }
    throw new Error(`nothing has thrown "${part}"`);
}

function run(world: World, ticks: number) {
    while (ticks--) world.tick(0.25);
}

function openGame(ploy: Ploy) {
    const lines: string[] = [];
    const errors: string[] = [];
    const tickets: Ticket[] = [];
    const world = ploy.createWorld({
        seed: 7,
        log: (text, kind) => kind === "print" && lines.push(text),
        onError: (error) => errors.push(String(error)),
    });
    world.defineType("Thing { var x: int }");
    world.defineEvent("Shout(words: string, is_loud: bool)");
    world.defineStrategy<{ goal: number; steps: number }, Unit>(
        "Walk(goal: int) for Thing { var steps: int }",
        (frame, walk) => {
            walk.steps++;
            return ++frame.me.fields.x === walk.goal ? frame.succeed(walk.steps) : undefined;
        },
    );
    world.defineStrategy(
        "Bow(to: Unit) for Unit",
        (frame) => (frame.outcome ? frame.passOn() : frame.waitFor((ticket) => tickets.push(ticket))),
        (frame, bow) => lines.push(`the bow to ${bow.to} has ${frame.outcome}`),
    );
    world.defineStrategy<{ phase: number }>("Pace() for Unit { var phase: int }", (frame, pace) => {
        if (++pace.phase === 1) return frame.waitTicks(2);
        if (pace.phase === 2) return frame.call("Rest", 1);
        lines.push(`the rest has ${frame.outcome} with ${frame.result} after ${frame.elapsed} s`);
        return Step.succeedAtOnce;
    });
    world.defineStrategy("Stumble() for Unit", () => {
        throw new Error("a loose stone");
    });
    world.defineFunction(
        "blend(share: float, at: vec2, name: string, who: Unit?) -> vec3 for Unit",
        (me, share: number, at: Vector, name: string, who: Agent<Unit>) => ({
            x: at.y * share,
            y: name.length,
            z: who.fields.hp + Number(me?.fields.x),
        }),
    );
    world.defineFunction("broken() -> int", () => {
        throw new Error("out of order");
    });
    world.listen("Shout", (shout, sender) =>
        lines.push(`${sender} shouts ${shout.words}${shout.is_loud ? "!" : "."}`),
    );
    return { world, lines, errors, tickets };
}

const cases: Record<string, (ploy: Ploy, sources: Sources, expected: string, edges: string) => void> = {
    "the scene plays as in the other bindings, across a save"(ploy, sources, expected) {
        const first = openGame(ploy).world;
        first.load(sources);
        const host = first.spawn("Unit", { name: "Åsa", x: -1 });
        first.tune("GOAL", 3);
        const guest = first.spawn("Unit");
        host.order("Visit", guest, "good day");
        run(first, 2);
        const save = first.save();
        first.free();

        const { world, lines, errors, tickets } = openGame(ploy);
        world.loadSave(save);
        world.listen<{ at: Vector }>("Died", ({ at }) => lines.push(`a death at height ${at.z}`));
        run(world, 4);
        equal(tickets.map((ticket) => world.complete(ticket, "come in")).join(), "true");
        run(world, 6);
        world.agentOf(guest.id)?.send("Hurt", 10);
        equal(tickets.map((ticket) => world.fail(ticket)).join(), "false,false");
        run(world, 1);
        equal([...lines, `hash ${world.hash().toString(16).padStart(16, "0")}\n`].join("\n"), expected);
        equal(errors.join(), "Error: a loose stone,Error: out of order");
    },

    "fields are read and written, and an agent is one object"(ploy, sources) {
        const { world } = openGame(ploy);
        world.load(sources);
        const unit = world.spawn<Unit>("Unit");
        const other = world.spawn<Unit>("Unit", { place: { x: 0.5, y: 0, z: 9 } });
        Object.assign(unit.fields, { hp: unit.fields.hp + 1, name: "Bo", friend: other, x: -0 });
        equal(`${unit.fields.hp} ${unit.fields.name} ${other.fields.place.x}`, "11 Bo 0.5");
        equal(unit.fields.friend, other);
        equal(world.agents()[0], unit);
        equal(JSON.parse(JSON.stringify(unit.fields)).friend, other.id);
        equal({ ...unit.fields }.hp, 11);
        equal(["hp" in unit.fields, "mana" in unit.fields].join(), "true,false");
        equal(Reflect.get(unit.fields, "then"), undefined);
        equal(unit.describe().includes("hp: 11"), true);
        equal(other.destroy(), true);
        equal(
            [unit.fields.friend, other.fields.hp].every((value) => value === null),
            true,
        );
        equal(other.alive || other.order("Rest", 1), false);
    },

    "orders queue, interrupts outrank, and a listener ends"(ploy, sources) {
        const { world } = openGame(ploy);
        world.load(sources);
        const unit = world.spawn<Unit>("Unit");
        unit.order("Walk", 1);
        unit.queue("Walk", 3);
        equal([unit.interrupt(2, "Rest", 2), unit.interrupt(1, "Rest", 2)].join(), "true,false");
        run(world, 2);
        equal(unit.fields.x, 0);
        run(world, 5);
        equal(unit.fields.x, 3);
        const stop = world.listen("Hurt", ({ amount }) => world.spawnLater("Thing", { x: amount ?? 0 }));
        world.emit("Hurt", 2);
        stop();
        world.emit("Hurt", 3);
        equal(
            world
                .agents("Thing")
                .map((thing) => thing.fields.x)
                .join(),
            "3,2",
        );
    },

    "a reload changes running minds, and one with an error changes nothing"(ploy) {
        const lines: string[] = [];
        const world = ploy.createWorld({ log: (text) => lines.push(text) });
        const bell = (words: string) => ({
            "bell.ploy": `\ufeffconst N = 1\r\nagent Bell { idle { print("${words}") } }\r\nsetup { spawn Bell() }`,
        });
        world.load(bell("ding {N}"));
        run(world, 1);
        world.reload(bell("dong {N}"));
        throws("bell.ploy:2:", () => world.reload(bell("{M}")));
        run(world, 1);
        equal(lines.join("|"), "tick 1: Bell#1: ding 1|tick 2: Bell#1: dong 1");
        world.tune("N", 5);
        equal(world.constant("N"), 5);
        world.tune("N", null);
        equal(world.constant("N"), 1);
    },

    "a mistake throws an error that names it"(ploy, sources) {
        const { world } = openGame(ploy);
        world.load(sources);
        const unit = world.spawn("Unit");
        const other = openGame(ploy).world.spawn("Thing");
        throws("no type `Orc`", () => world.spawn("Orc"));
        throws("Unit has no `mana`", () => world.spawn("Unit", { mana: 1 }));
        throws("`hp` must be an int, not 1.5", () => (unit.fields.hp = 1.5));
        throws("mana", () => unit.fields.mana);
        throws("lacks a value for `ticks`", () => unit.order("Rest"));
        throws("argument 1 must be", () => unit.order("Rest", undefined as never));
        throws("of another world", () => unit.order("Bow", other));
        throws("by their paths", () => world.reload("scene.ploy" as never));
        throws("no ticket", () => world.complete("12"));
        throws("a string or", () => unit.order("Rest", "long"));
        throws("ploy_world_load", () => world.loadSave(Uint8Array.of(1, 2, 3)));
        world.free();
        throws("freed", () => world.tick(1));
    },

    "no mistake in a callback leaves it"(ploy) {
        const errors: string[] = [];
        const fail = (why: string) => {
            throw new Error(why);
        };
        const world = ploy.createWorld({
            log: (_, kind) => kind === "print" && fail("in the log"),
            onError: (error) => errors.push(String(error)) && fail("and again"),
        });
        let stale: Frame | undefined;
        const mistakes: ((state: Record<string, unknown>) => unknown)[] = [
            async () => Step.succeed,
            (state) => void (state.n = "seven"),
            () => world.tick(1),
            () => world.free(),
            () => world.spawn("A"),
            () => stale?.wait(1),
        ];
        world.defineStrategy("Err(which: int) { var n: int }", (frame, state) => {
            stale ??= frame;
            return mistakes[Number(state.which)]?.(state) as Step;
        });
        world.load({
            "errs.ploy": `host strategy Err(which: int)
                agent A {
                    var caught: int
                    idle { for i in 0..6 { try { Err(i) } else { self.caught += 1 } }; print("done"); wait 9s }
                }`,
        });
        const agent = world.spawn("A");
        run(world, 1);
        equal(agent.fields.caught, mistakes.length);
        equal(
            /async.*must be an int.*tick.*free.*spawnLater.*only until.*in the log/.test(errors.join()),
            true,
        );
    },

    "new strings, agents that have gone, late errors and defaults are all carried"(
        ploy,
        _sources,
        _expected,
        edges,
    ) {
        const openCoop = () => {
            const coop = ploy.createWorld({ onError: () => undefined });
            coop.defineStrategy("Brood(about: Hen?) for Hen { var mood: string }", ({ me }, brood) => {
                brood.mood ||= "broody";
                me.fields.mood = brood.mood;
                me.fields.is_alone = brood.about === null;
                return undefined;
            });
            coop.defineStrategy("Trip() for Hen", (frame) => {
                frame.wait(1);
                throw new Error("a loose stone");
            });
            coop.defineFunction(
                "weigh(at: vec2 = vec2(1, 2), // as (x: 1)\n n: int = 5) -> int",
                (_, ...args) => 10 * args.length + Number(args[1]),
            );
            return coop;
        };
        const [world, later] = [openCoop(), openCoop()];
        world.load({ "edges.ploy": edges });
        const [hen, pal] = [world.spawn("Hen"), world.spawn("Hen")];
        hen.order("Live", pal);
        run(world, 1);
        equal(`${hen.fields.weight} ${hen.fields.is_caught} ${hen.fields.is_alone}`, "25 true false");
        pal.destroy();
        later.loadSave(world.save());
        equal(later.agents()[0]?.fields.mood, "broody");
        run(world, 1);
        run(later, 1);
        equal(hen.fields.is_alone, true);
        equal(later.hash(), world.hash());
        throws("NUL", () => (hen.fields.mood = "a\0b"));
    },

    "memory can grow under a callback"(ploy, sources) {
        const { world } = openGame(ploy);
        world.load(sources);
        for (let i = 0; i < 20_000; i++) world.spawn("Unit", { name: "one of many" }).order("Walk", 2);
        run(world, 3);
        world.loadSave(world.save());
        equal(
            world.agents<Unit>("Unit").filter(({ fields }) => fields.x === 2 && fields.name === "one of many")
                .length,
            20_000,
        );
    },
};

/** Each case's name, with "" or what went wrong. */
export async function runCases(
    sources: Sources,
    expected: string,
    edges: string,
): Promise<[string, string][]> {
    const ploy = await loadPloy();
    return Object.entries(cases).map(([name, body]) => {
        try {
            body(ploy, sources, expected, edges);
            return [name, ""];
        } catch (error) {
            return [name, String((error as Error).stack)];
        }
    });
}
