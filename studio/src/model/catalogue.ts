// The declarations that a file can use, by name and by type.
import type { Analysis, Declaration, Member } from "../protocol/language";

type Kind = Declaration["kind"];

export const CALLABLE: Kind[] = ["strategy", "function", "command"];

const indexes = new WeakMap<Analysis, Map<string, Declaration>>();

// A script's declaration comes after a built-in one of its name, and hides it.
function indexFor(analysis: Analysis): Map<string, Declaration> {
    let index = indexes.get(analysis);
    if (!index) {
        index = new Map(analysis.declarations.map((found) => [`${found.kind} ${found.name}`, found]));
        indexes.set(analysis, index);
    }
    return index;
}

export function declared(analysis: Analysis, kinds: Kind[], name = ""): Declaration | undefined {
    return kinds.map((kind) => indexFor(analysis).get(`${kind} ${name}`)).find(Boolean);
}

/** This file's first, then the project's, then the rest. */
export function allDeclared(analysis: Analysis, kinds: Kind[]): Declaration[] {
    const distance = ({ path, isHost }: Declaration): number =>
        path === null ? (isHost ? 2 : 3) : path === analysis.path ? 0 : 1;
    return [...indexFor(analysis).values()]
        .filter(({ kind }) => kinds.includes(kind))
        .sort((a, b) => distance(a) - distance(b));
}

export function namesOf(named: { name: string }[]): string[] {
    return named.map(({ name }) => name);
}

export function isBuiltIn({ path, isHost }: Declaration): boolean {
    return path === null && !isHost;
}

/** An agent type and its bases. */
export function basesOf(analysis: Analysis, type: string | undefined): Declaration[] {
    const bases: Declaration[] = [];
    let base = declared(analysis, ["agent"], type?.replace(/\?$/, ""));
    for (; base && !bases.includes(base); base = declared(analysis, ["agent"], base.base)) bases.push(base);
    return bases;
}

/** The parameters of what is called, or all the fields of an agent type. */
export function membersOf(analysis: Analysis, owner: Declaration): Member[] {
    if (owner.kind !== "agent") return owner.members;
    return basesOf(analysis, owner.name)
        .reverse()
        .flatMap(({ members }) => members);
}

/** Whether a type is that agent type, or derived from it. */
export function isDerived(analysis: Analysis, type: string | undefined, base: string): boolean {
    return namesOf(basesOf(analysis, type)).includes(base.replace(/\?$/, ""));
}

/** All the values of a type that has only a few. */
export function valuesOf(analysis: Analysis, type: string | undefined): string[] | undefined {
    if (type === "bool") return ["true", "false"];
    return declared(analysis, ["enum"], type)?.members.map(({ name }) => `${type}.${name}`);
}

const PLAIN_VALUES = new Map([
    ["int", "0"],
    ["float", "0.0"],
    ["bool", "false"],
    ["duration", "1s"],
    ["vec2", "vec2(0, 0)"],
    ["vec3", "vec3(0, 0, 0)"],
    ["string", '""'],
]);

/** A constant of that type, to begin with. */
export function plainValue(analysis: Analysis, type: string): string {
    if (type.endsWith("]")) return "[]";
    return PLAIN_VALUES.get(type) ?? valuesOf(analysis, type)?.[0] ?? "none";
}

export function typeNames(analysis: Analysis): string[] {
    const named = allDeclared(analysis, ["agent", "enum", "opaque"]).flatMap(({ kind, name }) =>
        kind === "agent" ? [name, `${name}?`] : [name],
    );
    return [...PLAIN_VALUES.keys(), ...named];
}

/** `wanted`, with a number if it is taken. */
export function freeName(wanted: string, taken: Iterable<string | undefined>): string {
    const names = new Set(taken);
    let name = wanted;
    for (let number = 2; names.has(name); number++) name = `${wanted}${number}`;
    return name;
}
