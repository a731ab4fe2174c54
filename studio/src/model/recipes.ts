// The language's own part of the palette: how each statement, arm, member and declaration begins its life.
import {
    assignment,
    forOwnType,
    fresh,
    heardEvent,
    heldName,
    holding,
    listChange,
    orderTo,
    otherDefault,
    otherState,
    overriding,
    ownType,
    raisedEvent,
    result,
    someAgent,
    someStrategy,
} from "./first-values";
import type { Surroundings } from "./surroundings";
import type { Family } from "./types";

/** A function finds names and values that fit the place. */
type Text = string | ((around: Surroundings) => string);

export interface Entry {
    title: string;
    kind: string;
    family: Family;
    doc: string;
    headings: Text[]; // of the blocks that it opens, the outermost first
    line?: Text; // in the innermost of them, or else all of it
}

function step(
    title: string,
    kind: string,
    doc: string,
    line: Text = title,
    family: Family = "statement",
): Entry {
    return { title, kind, family, doc, headings: [], line };
}

function block(title: string, kind: string, doc: string, ...headings: Text[]): Entry {
    return { title, kind, family: "statement", doc, headings: headings.length ? headings : [title] };
}

function as(family: Family, entries: Entry[]): Entry[] {
    return entries.map((entry) => ({ ...entry, family }));
}

const named =
    (before: string, wanted: string, after: Text = ""): Text =>
    (around) =>
        `${before}${fresh(around, wanted)}${typeof after === "string" ? after : after(around)}`;

export const ENTRIES: Entry[] = [
    block("sequence", "BLOCK", "Runs its children in turn, and fails with the first that fails.", ""),
    { ...block("first", "FIRST", "A selector: tries its children in turn until one succeeds."), line: "{}" },
    { ...block("race", "RACE", "Runs its children in parallel, until the first of them ends."), line: "{}" },
    {
        ...block("all", "ALL", "Runs its children in parallel, until all have succeeded or one fails."),
        line: "{}",
    },
    block("loop", "LOOP", "Repeats until its body fails, with one pass a tick at most."),
    block("while", "WHILE", "Repeats as long as a condition is true before each pass.", "while false"),
    block(
        "for",
        "FOR",
        "Repeats for each number of a range, or each item of a list.",
        named("for ", "i", " in 0..3"),
    ),
    block("repeat", "REPEAT", "Repeats so many times.", "repeat 3"),
    block("states", "STATES", "A state machine, which begins in its first state.", "states", "state start"),

    block("if", "IF", "Chooses once, by a condition.", "if true"),
    block(
        "prefer",
        "PREFER",
        "A reactive selector: runs the first arm whose condition is true, and changes when that does.",
        "prefer",
        "when true",
    ),
    block(
        "utility",
        "UTILITY",
        "Runs the arm with the highest score, and changes when another leads.",
        "utility",
        "score 1",
    ),
    block("pick", "PICK", "Runs one arm, drawn at random by weight.", "pick", "weight 1"),
    ...as("arm", [
        block("else if", "ARM", "Another condition, for when those before it are false.", "else if true"),
        block(
            "when",
            "ARM",
            "An arm of `prefer`, which runs while its condition is the first that is true.",
            "when true",
        ),
        block("score", "ARM", "An arm of `utility`, with how much it is worth.", "score 1"),
        block("weight", "ARM", "An arm of `pick`, with how likely it is.", "weight 1"),
        block("else", "ELSE", "Runs if no condition is true, a `try` has failed, or a `with` has no agent."),
    ]),
    ...as("state", [block("state", "STATE", "One state of a machine.", named("state ", "next"))]),
    step(
        "transition",
        "TRANSITION",
        "Leaves this state for another as soon as a condition is true.",
        (around) => `when false goto ${otherState(around)}`,
    ),
    step("goto", "GOTO", "Ends this state and begins another.", (around) => `goto ${otherState(around)}`),
    step("break", "BREAK", "Ends the nearest repeat or state machine with success."),
    step("return", "RETURN", "Ends the strategy, handler or function with success.", result),
    step("fail", "FAIL", "Fails, up to the nearest `try`, `first`, `retry` or `utility`."),

    block("guard", "GUARD", "Fails as soon as a condition is false.", "guard true"),
    block("until", "UNTIL", "Succeeds as soon as a condition is true.", "until false"),
    block("timeout", "TIMEOUT", "Fails if its body takes longer than this.", "timeout 5s"),
    block("try", "TRY", "Catches a failure of its body."),
    block("retry", "RETRY", "Runs its body again if it fails, so many times at most.", "retry 3"),
    block(
        "with",
        "WITH",
        "Holds an agent, to read its fields. The body ends if that is lost.",
        (around) => `with ${holding(around)}`,
    ),
    block(
        "claim",
        "CLAIM",
        "Holds an agent and asks for sole use of it.",
        (around) => `claim ${someAgent(around)}`,
    ),
    block("cooldown", "COOLDOWN", "Fails until this long after the agent last left the body.", "cooldown 5s"),
    block("restartable", "RESTARTABLE", "Starts over after an interrupt."),
    block("fragile", "FRAGILE", "Fails if it is interrupted."),
    block("commit", "COMMIT", "Makes interrupts, orders and the conditions around it wait until it ends."),
    block("defer", "DEFER", "Cleans up: runs when its block ends, in whatever way."),

    step("call", "CALL", "Runs a strategy until it ends, or a function or a command.", (around) =>
        someStrategy(around),
    ),
    step("wait", "WAIT", "Sleeps for a time.", "wait 1s"),
    step("wait until", "WAIT_UNTIL", "Sleeps until a condition is true.", "wait until true"),
    step(
        "expect",
        "EXPECT",
        "Fails a test unless a condition is true: now, soon, or for a while.",
        "expect true",
    ),

    step(
        "send",
        "SEND",
        "Raises an event for one agent.",
        (around) => `send ${raisedEvent(around)} to ${someAgent(around)}`,
    ),
    step("emit", "EMIT", "Raises an event for all who listen.", (around) => `emit ${raisedEvent(around)}`),
    block(
        "on",
        "ON",
        "A handler of an event: in an agent for life, and in code until its block ends.",
        (around) => `on ${heardEvent(around)}`,
    ),
    step(
        "await",
        "AWAIT",
        "Sleeps until an event comes.",
        (around) => `await ${heardEvent(around).replace(/\(.*/, "")}`,
    ),
    step(
        "listen",
        "LISTEN",
        "Keeps events for later awaits, until its block ends.",
        (around) => `listen ${heardEvent(around).replace(/\(.*/, "")}`,
    ),

    step("order", "ORDER", "Gives an agent an order.", (around) => `order ${orderTo(around)}`),
    step(
        "direct",
        "DIRECT",
        "Gives an agent an order, and ends as that does.",
        (around) => `direct ${orderTo(around)}`,
    ),
    step(
        "interrupt",
        "INTERRUPT",
        "Puts a task on top of this agent's stack. What it covers goes on afterwards.",
        (around) => `interrupt ${someStrategy(around)}`,
    ),
    step("spawn", "SPAWN", "Makes an agent.", (around) => `spawn ${ownType(around) ?? "Agent"}()`),
    step(
        "destroy",
        "DESTROY",
        "Destroys an agent at the end of the tick.",
        (around) => `destroy ${someAgent(around)}`,
    ),
    step(
        "release",
        "RELEASE",
        "Stops holding an agent, so that its loss no longer ends this strategy.",
        (around) => `release ${heldName(around)}`,
    ),
    step("print", "PRINT", "Sends a line to the log.", 'print("Hello")'),

    step("let", "LET", "Names a value until the end of its block.", named("let ", "value", " = 0")),
    step(
        "var",
        "LET",
        "A variable, which can change, until the end of its block.",
        named("var ", "value", " = 0"),
    ),
    step("set", "ASSIGN", "Assigns a variable or a field.", assignment),
    step("change a list", "METHOD", "Adds to a list, removes from it, or clears it.", listChange),

    ...as("member", [
        step("field", "FIELD", "A value that each agent of this type has.", named("var ", "field", ": int")),
        step("default", "DEFAULT", "Another default for a field of the base.", otherDefault),
        block("idle", "IDLE", "The root of an agent's tree: runs again and again when there is no order."),
        block("born", "BORN", "Runs once, at birth."),
        block(
            "every",
            "EVERY",
            "Runs once in each period for life, whatever the agent is doing.",
            "every 1s",
        ),
        step("slots", "SLOTS", "How many agents can claim this one at once.", "slots 2"),
    ]),
    step("value", "ENUM_VALUE", "One value of an enum.", named("", "value", ","), "value"),

    ...as("declaration", [
        block(
            "agent",
            "AGENT",
            "A type of agent, with its fields, handlers and idle behaviour.",
            named("agent ", "NewAgent"),
        ),
        block(
            "strategy",
            "STRATEGY",
            "A tree that can be called, ordered or started as an interrupt.",
            named("strategy ", "NewStrategy", (around) => `()${forOwnType(around)}`),
        ),
        block(
            "function",
            "FUNCTION",
            "Code that takes no time, and can give a result.",
            named("fn ", "new_function", "()"),
        ),
        step(
            "event",
            "EVENT",
            "Something that agents can tell each other.",
            named("event ", "NewEvent", "()"),
        ),
        step(
            "constant",
            "CONST",
            "A named value, which can be tuned while the game runs.",
            named("const ", "NEW_CONSTANT", " = 1.0"),
        ),
        step("enum", "ENUM", "A type with a few named values.", named("enum ", "NewEnum", " { first }")),
        step("import", "IMPORT", "Adds another file to the program.", 'import "other.ploy"'),
        step(
            "import stock",
            "IMPORT",
            "Adds bodies with a position, and MoveTo, Patrol and the other stock strategies.",
        ),
        block("setup", "SETUP", "Runs once as the program loads: the place to spawn the first agents."),
        block(
            "test",
            "TEST",
            "A scene in a world of its own, which `ploy test` runs.",
            named('test "', "new test", '"'),
        ),
        block(
            "override",
            "STRATEGY",
            "Replaces a strategy: in a mod for all scripts, or in one test.",
            overriding,
        ),
        block(
            "host agent",
            "AGENT",
            "A type of agent that the game provides.",
            named("host agent ", "GameAgent"),
        ),
        step(
            "host strategy",
            "STRATEGY",
            "A strategy that the game provides.",
            named("host strategy ", "GameStrategy", (around) => `()${forOwnType(around)}`),
        ),
        step(
            "host function",
            "FUNCTION",
            "A function that the game provides.",
            named("host fn ", "game_function", "() -> bool"),
        ),
        step(
            "host command",
            "COMMAND",
            "Something that scripts can tell the game.",
            named("host command ", "GameCommand", "()"),
        ),
        step(
            "host type",
            "OPAQUE",
            "A kind of value that only the game understands.",
            named("host type ", "GameType"),
        ),
    ]),
];
