// What the studio asks of a game, which src/debug answers.
//
// A question is one JSON object, {"id": 7, "ask": "look", ...}, and its answer is {"id": 7, "answer": {...}}
// or {"id": 7, "error": "..."}. The game's first message is {"hello": NAME, "protocol": 1}. After that it
// only answers, so nothing piles up for a browser that is slow. Answers can come out of order. A message that
// cannot be read gets an error with an id of null. No message is larger than 32 MiB.

export interface Agent {
    id: string; // its 64 bits, in hexadecimal
    name: string; // "Peon#7"
}

/** Where a statement begins. The file is named as the game knows it, and a column is a code point, from 1. */
export interface Place {
    file: string;
    line: number;
    column: number;
}

export interface Breakpoint extends Place {
    agent?: string; // an id; without it, all
}

/** A tick runs to its end, so the game stops after it. This is what was so when the statement was reached. */
export interface Hit {
    place: Place;
    agent: Agent | null;
    tick: number;
    strategy: string;
    variables: string;
}

export interface Status {
    tick: number;
    paused: boolean;
    firstTick: number; // that can be gone back to
    lastTick: number; // the present, or the end of the open recording
    seeking?: number; // the tick that it is still on its way to
    speed?: number; // only if the game lets that be set
    recording: string | null; // the name of the one that is open
    alive: number;
    awake: number;
    program: number; // changes when the scripts do
    hasOlderScripts: boolean; // it is in the past, before a reload
    ground?: number; // changes when the grid does
    hits: Hit[]; // the first few of those that it has stopped for
    hitCount: number;
    problem: string | null; // such as a replay that has diverged
}

export interface Value {
    name: string;
    type: string;
    text: string; // as a script writes it, with "Peon#7" for an agent
    agent?: Agent;
    canSet: boolean;
}

export interface GameProgram {
    files: { name: string; text: string }[];
    types: { name: string; count: number }[];
    strategies: { name: string; isC: boolean; parameters: { name: string; type: string }[] }[];
    events: { name: string; parameters: { name: string; type: string }[] }[];
    constants: (Value & { doc: string; isTuned: boolean })[];
}

export interface Box {
    left: number;
    top: number;
    right: number;
    bottom: number;
}

export interface Field {
    bounds: Box | null; // of all agents that have a position
    /** Those in the box. `type` indexes GameProgram.types, and `doing` its strategies, or is -1. */
    agents: [id: string, x: number, y: number, type: number, doing: number][];
    inBox: number; // more than are listed, if those are an even sample
}

export interface Frame {
    list: "stack" | "queue" | "waiting";
    task: number; // on the stack, all but 0 are covered
    taskKind: string;
    depth: number;
    name: string;
    kind: "script" | "c" | "built-in" | "block";
    hasStarted: boolean;
    isLeaf: boolean;
    arguments: string;
    variables: string;
    waits: string;
    place: Place | null; // where it rests
    ties: { kind: string; agent: Agent | null; position: [x: number, y: number] | null; event: string }[];
}

export interface Mind {
    agent: Agent;
    isAlive: boolean;
    position: [x: number, y: number] | null;
    fields: Value[];
    frames: Frame[];
}

/** A frame of a strategy, from its start to its end. */
export interface Run {
    name: string;
    depth: number; // among the strategies of its task, without the built-in ones
    parent: number | null; // its caller, which comes earlier among the runs
    start: number | null; // null if that is before what is remembered
    end: number | null; // null while it runs
    outcome: string | null; // "succeeded", "cancelled", "failed", or with another reason "failed: lost"
    ending: number | null; // for `why`
    covered: [from: number, to: number | null][]; // while another task was on top
}

/** A piece of a sentence. One with an agent, a place or a tick is a link. */
export interface Phrase {
    text: string;
    isCode?: boolean;
    agent?: Agent;
    place?: Place;
    tick?: number;
}

export interface ProfileRow {
    strategy: string; // or time that is no strategy's: "(settle)", "(every)" or "(rechecks)"
    isC: boolean;
    microseconds: number; // a tick, on average, as are the rest
    awake: number;
    asleep: number;
    polled: number; // conditions that were tested without a reason to
    starts: number;
}

export interface LogLine {
    number: number;
    tick: number;
    kind: string;
    text: string;
    agent: Agent | null;
    place: Place | null;
}

/**
 * Each question, with what it takes and gives.
 *
 * A change in the past forgets the ticks after it, with the fields and constants that were set in them, but
 * never an edit of the scripts. `seek` shows the past as it was, under the scripts of its time. Whatever goes
 * on from a moment that `hasOlderScripts`, be it `resume`, `step` or a change, first reloads the newest, and so
 * is a change itself. A recording keeps its own scripts until they are edited.
 */
export interface GameQuestions {
    /** From the server: whether any browser is open. Without one the game goes to the present and runs. */
    presence: { takes: { isWatched: boolean }; gives: object };

    status: { takes: object; gives: Status };
    program: { takes: object; gives: GameProgram };
    /**
     * All that a picture needs, of one moment. Without a box there is no field. `most` is 2,000 by default and
     * 10,000 at most, and is shared fairly among the types.
     */
    look: {
        takes: { box?: Box; most?: number; agent?: string };
        gives: { status: Status; field: Field | null; mind: Mind | null };
    };
    /** The tiles of the game's grid, if it has one. Rows are run lengths, open and blocked by turns. */
    ground: { takes: object; gives: { width: number; height: number; rows: number[][] } };
    /** Oldest first. `search` is part of a name, in any case. A page has 1,000 at most. */
    agents: {
        takes: { search?: string; onlyUnplaced?: boolean; skip: number; most: number };
        gives: { total: number; agents: (Agent & { doing: string })[] };
    };
    /** The newest few hundred. Numbers only grow, and a tick that is played again is not logged again. */
    log: { takes: { after: number }; gives: { lines: LogLine[] } };

    pause: { takes: object; gives: Status };
    /** In the past these two replay what was recorded, and then go on. A recording pauses at its end. */
    resume: { takes: object; gives: Status };
    step: { takes: object; gives: Status };
    /** Pauses there, or at the nearest tick that is kept. It is answered on arrival, or after 5 seconds. */
    seek: { takes: { tick: number }; gives: Status };
    /** From 1/64 to 64 times the usual, for a game whose status has a speed. */
    speed: { takes: { factor: number }; gives: Status };
    /** Replaces all. `found` says of each whether a statement that can be stopped at begins there. */
    breakpoints: { takes: { breakpoints: Breakpoint[] }; gives: { found: boolean[] } };

    setField: { takes: { agent: string; name: string; text: string }; gives: Status };
    /** With null, the script's own value. */
    setConstant: { takes: { name: string; text: string | null }; gives: Status };
    /** Without an agent it is emitted. An argument that is empty or left out has its default. */
    send: { takes: { agent?: string; event: string; arguments: string[] }; gives: Status };
    /**
     * The files stand in for those of the same names in the newest scripts, and a new one counts once it is
     * imported. An error changes nothing, and has a line for each mistake. `found` is of the breakpoints.
     */
    reload: {
        takes: { files: { name: string; text: string }[]; breakpoints?: Breakpoint[] };
        gives: { status: Status; report: string[]; found?: boolean[] };
    };
    /** A recording comes in pieces of Base64, and is opened, paused at its start, with the last. */
    recording: { takes: { name: string; offset: number; bytes: string; isLast: boolean }; gives: Status };
    /** Goes back to the game as it was before, paused, with any edit of the scripts. */
    closeRecording: { takes: object; gives: Status };

    timeline: {
        takes: { agent: string; from: number; to: number };
        gives: { runs: Run[]; knownFrom: number };
    };
    /** The first sentence is of the ending itself, and each later one explains the one before. */
    why: { takes: { ending: number }; gives: { sentences: Phrase[][] } };
    /** Of the ticks since `restart`. Timing is on only while this is asked for. */
    profile: {
        takes: { restart?: boolean };
        gives: { ticks: number; microseconds: number; rows: ProfileRow[] };
    };
}
