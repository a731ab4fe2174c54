// What is at hand at a position, from which a new node takes its first values.
import type { Analysis, Declaration, Syntax } from "../protocol/language";
import { allDeclared, basesOf, isDerived, plainValue } from "./catalogue";
import { has, indexOf, isFork, isLink, isOneOf, lineage } from "./syntax";
import type { Position, Tree, TreeNode } from "./types";

export interface Local {
    name: string;
    type: string;
    isVar: boolean;
}

export interface Surroundings {
    analysis: Analysis;
    parent: TreeNode;
    routine: TreeNode | undefined; // the innermost that has code of its own
    self: string | undefined; // its type
    locals: Local[]; // the innermost first
}

const ROUTINES = ["STRATEGY", "FUNCTION", "IDLE", "BORN", "EVERY", "ON", "DEFER", "SETUP", "TEST"];

export function positionOf(node: TreeNode): Position {
    return { parent: node.parent ?? node, index: indexOf(node) };
}

/** What a node names for the statements after it. */
export function namedForLater({ syntax }: TreeNode): Syntax[] {
    return syntax.kind === "LET" ? [syntax] : syntax.kind === "AWAIT" ? (syntax.items ?? []) : [];
}

function namedInside({ kind, syntax }: TreeNode): Syntax[] {
    if (isOneOf({ kind }, "STRATEGY", "FUNCTION", "ON")) return syntax.items ?? [];
    return isOneOf({ kind }, "FOR", "WITH", "CLAIM") ? [syntax] : [];
}

function localsAt(position: Position): Local[] {
    const named: Syntax[][] = [];
    for (let at = position, isInElse = false; at.parent.parent; at = positionOf(at.parent)) {
        const { parent, index } = at;
        if (!isInElse && !isFork(parent))
            named.push(parent.children.slice(0, index).flatMap(namedForLater).reverse());
        if (!isInElse) named.push(namedInside(parent));
        if (parent.family === "declaration") break;
        isInElse = isLink(parent);
    }
    const locals = new Map<string, Local>();
    for (const syntax of named.flat()) {
        const { name = syntax.value?.name, type = "" } = syntax;
        if (name && name !== "_" && !locals.has(name))
            locals.set(name, { name, type, isVar: has(syntax, "VAR") });
    }
    return [...locals.values()];
}

function selfIn(declaration: TreeNode | undefined): string | undefined {
    if (declaration?.kind === "AGENT") return declaration.syntax.name;
    return declaration?.syntax.target?.name ?? (declaration?.kind === "STRATEGY" ? "Agent" : undefined);
}

export function surroundingsAt({ analysis }: Tree, position: Position): Surroundings {
    const above = lineage(position.parent);
    return {
        analysis,
        parent: position.parent,
        routine: above.find((node) => isOneOf(node, ...ROUTINES)),
        self: selfIn(above.find((node) => node.family === "declaration")),
        locals: localsAt(position),
    };
}

/** The names of the states that a `goto` there can reach, those of the nearest machine first. */
export function statesAround(node: TreeNode): string[] {
    return lineage(node)
        .filter(({ kind }) => kind === "STATES")
        .flatMap(({ children }) => children.flatMap(({ syntax }) => syntax.name || []));
}

/** A variable if one fits, and otherwise a constant. */
export function valueFor({ analysis, locals, self }: Surroundings, type: string): string {
    const isAgent = basesOf(analysis, type).length > 0;
    if (!isAgent) {
        const plain = plainValue(analysis, type);
        return plain === "none" ? (locals.find((local) => local.type === type)?.name ?? plain) : plain;
    }
    const fitting = locals.filter((local) => isDerived(analysis, local.type, type));
    const held = fitting.find((local) => !local.type.endsWith("?"));
    return (held ?? fitting[0])?.name ?? (isDerived(analysis, self, type) ? "self" : "none");
}

/** With an argument for each parameter that needs one. `given` has values to keep, by parameter. */
export function callOf(around: Surroundings, callee: Declaration, given = new Map<string, string>()): string {
    const written: string[] = [];
    for (const [index, { name, type, default: usual }] of callee.members.entries()) {
        const value = given.get(name) ?? (usual === undefined ? valueFor(around, type) : undefined);
        if (value === undefined) continue;
        const isInOrder = written.length === index && usual === undefined && !written.some(isNamed);
        written.push(isInOrder ? value : `${name}: ${value}`);
    }
    return `${callee.name}(${written.join(", ")})`;
}

function isNamed(argument: string): boolean {
    return /^\w+:/.test(argument);
}

/** The strategies that an agent of a type can run. */
export function strategiesFor(analysis: Analysis, type: string | undefined): Declaration[] {
    return allDeclared(analysis, ["strategy"]).filter(({ base }) =>
        isDerived(analysis, type, base ?? "Agent"),
    );
}
