// What the C compiler says of a script. Offsets count UTF-16 code units in the file's exact text.

export interface Range {
    from: number;
    to: number;
}

/**
 * A node of the syntax tree. src/lang/syntax.h says which members each kind uses. A part that is missing is
 * empty, and a statement or declaration that cannot be read at all is left out.
 */
export interface Syntax extends Range {
    kind: string; // such as "WAIT_UNTIL"
    name?: string;
    nameRange?: Range;
    doc?: string;
    flags?: string[]; // such as "QUEUED"
    type?: string; // of a value, or of what it declares, as a script writes it
    refersTo?: number; // where the declaration of a local NAME begins, or what a BREAK, RETURN or GOTO aims at
    items?: Syntax[];
    declared?: Syntax;
    target?: Syntax;
    value?: Syntax;
    extra?: Syntax;
    body?: Syntax;
    otherwise?: Syntax;
}

export interface Diagnostic extends Range {
    path: string;
    line: number;
    column: number;
    severity: "error" | "warning";
    code: string;
    message: string;
    hint: string;
    isSyntax: boolean; // some text could not be read
}

export interface Member {
    name: string;
    type: string;
    default?: string; // as text
    doc: string;
}

export interface Declaration {
    kind: "agent" | "event" | "command" | "strategy" | "function" | "constant" | "enum" | "opaque";
    name: string;
    doc: string;
    isHost: boolean;
    path: string | null; // null if it is built in, or of a module of the host
    range: Range | null;
    members: Member[]; // parameters, fields or values
    type?: string; // of a constant or a result
    base?: string; // of an agent type; of a strategy or function, the type after `for`
}

export interface Analysis {
    path: string;
    root: string; // the file that imports the rest of the program
    tree: Syntax;
    parses: boolean;
    comments: Range[];
    tokens: number[]; // the start and the end of each, in turn
    diagnostics: Diagnostic[]; // of the whole program
    declarations: Declaration[]; // all that the file can use
}

/** What could take the place of the word at an offset. The likeliest come first, whatever has been typed. */
export interface Completion {
    label: string; // the text to put there, such as "hp", "self.hp", "Mood.calm" or "within: "
    kind: string; // a Declaration's, or "keyword", "field", "variable", "parameter", "value" or "state"
    type: string; // of what is called, its signature: "(goal: vec2) -> bool"
    doc: string;
}

/** A place where a name is written. */
export interface Reference extends Range {
    path: string;
}

/** All places in a program that name the same thing, its declaration among them. */
export interface References {
    name: string; // "" if no name stands at the offset
    isFixed: boolean; // it is built in or the host's, so a script cannot rename it
    isComplete: boolean; // all of the program could be read, so no place is missed
    places: Reference[];
    taken: string[]; // names that it could collide with, hide, or be hidden by
}

/** What `ploy deps` shows. It is refused with "errors" unless the program has none. */
export interface Dependencies {
    types: string[]; // with "(setup)" and "(the game)" if an edge ends there
    /** A kind is a verb of `ploy deps`, or "is" for a base. An emitted event has an edge to each hearer. */
    edges: { from: string; to: string; kind: string; details: string[]; places: Spot[] }[];
    unheard: string[];
    unraised: string[];
    polled: (Spot & { condition: string; reason: string })[];
}

export interface Spot {
    path: string;
    line: number;
}
