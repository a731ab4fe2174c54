// What the C compiler says of a script. Offsets count UTF-16 code units in the file's exact text.

export interface Range {
    from: number;
    to: number;
}

/** A node of the syntax tree. src/lang/syntax.h says which members each kind uses. */
export interface Syntax extends Range {
    kind: string; // such as "WAIT_UNTIL"
    name?: string;
    nameRange?: Range;
    doc?: string;
    flags?: string[]; // such as "QUEUED"
    type?: string; // as a script writes it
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
    root: string; // the file that imports the rest of the program
    tree: Syntax;
    parses: boolean;
    comments: Range[];
    diagnostics: Diagnostic[]; // of the whole program
    declarations: Declaration[]; // all that the file can use
}

/** A word that could stand at an offset. */
export interface Completion {
    label: string;
    kind: string; // a Declaration's, or "keyword", "field", "variable", "parameter" or "value"
    type: string;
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
    places: Reference[];
}

/** What `ploy deps` shows. */
export interface Dependencies {
    types: string[];
    edges: { from: string; to: string; kind: string; details: string[]; places: Spot[] }[];
    unheard: string[];
    unraised: string[];
    polled: (Spot & { condition: string; reason: string })[];
}

export interface Spot {
    path: string;
    line: number;
}
