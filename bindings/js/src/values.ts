// Ploy's values as JavaScript's, and back.
import { Agent } from "./agent.js";
import type { Core } from "./core.js";
import { type Pointer, PloyError } from "./native.js";

export interface Vector {
    x: number;
    y: number;
    z?: number;
}

/** An agent that is none is `null`, as is one that is gone unless an event has it. An enum is its number, and a duration is seconds. */
export type Value = boolean | number | string | Vector | Agent | null;

export type Values = Record<string, Value>;

// Of ploy_kind. The binding takes 64 bits for a string.
const [BOOL, INT, STRING, FLOAT, VEC2, VEC3, AGENT] = [1, 6, 9, 10, 12, 13, 14] as const;
const kindNames: Record<number, string> = {
    [BOOL]: "a bool",
    [INT]: "an int",
    [STRING]: "a string",
    [FLOAT]: "a float",
    [VEC2]: "a vec2",
    [VEC3]: "a vec3",
    [AGENT]: "an agent",
};

export const VALUE_SIZE = 24;
const VALUE_DATA = 8;
const MEMBER_SIZE = 32;

function kindOf(value: unknown): number {
    if (typeof value === "number") return Object.is(value, value | 0) ? INT : FLOAT;
    if (typeof value === "boolean") return BOOL;
    if (typeof value === "string") return STRING;
    if (value === null || value instanceof Agent) return AGENT;
    const { x, y, z } = (value ?? {}) as Partial<Vector>;
    if (typeof x !== "number" || typeof y !== "number") return 0;
    return z === undefined ? VEC2 : VEC3;
}

function read(core: Core, kind: number, at: Pointer): Value {
    const view = core.memory.view;
    const part = (i: number): number => view.getFloat32(at + 4 * i, true);
    if (kind === BOOL) return view.getUint8(at) !== 0;
    if (kind === INT) return view.getInt32(at, true);
    if (kind === FLOAT) return part(0);
    if (kind === VEC2) return { x: part(0), y: part(1) };
    if (kind === VEC3) return { x: part(0), y: part(1), z: part(2) };
    if (kind === STRING) return core.textOf(view.getBigUint64(at, true));
    return kind === AGENT ? core.agentOf(view.getBigUint64(at, true)) : null;
}

function write(core: Core, kind: number, at: Pointer, value: unknown, what: string): void {
    const given = kindOf(value);
    const fits = given === kind || (given === INT && kind === FLOAT) || (kind === INT && value === 0);
    if (!given || !fits)
        throw new PloyError(
            `${what} must be ${kindNames[kind] ?? "a value of Ploy's"}, not ${String(value)}`,
        );
    if (kind === STRING || kind === AGENT) {
        const bits = kind === STRING ? core.stringOf(value as string) : core.idOf(value as Agent | null);
        core.memory.view.setBigUint64(at, bits, true);
    } else if (kind === BOOL) {
        core.memory.view.setUint8(at, Number(value));
    } else if (kind === INT) {
        core.memory.view.setInt32(at, value as number, true);
    } else {
        const { x, y, z } = value as Required<Vector>;
        const parts = kind === FLOAT ? [value as number] : kind === VEC2 ? [x, y] : [x, y, z];
        parts.forEach((part, i) => core.memory.view.setFloat32(at + 4 * i, part, true));
    }
}

export function hexOf(bits: bigint): string {
    return bits.toString(16).padStart(16, "0");
}

/** The reverse of `hexOf`. */
export function bitsOf(hex: string, what: string): bigint {
    if (!/^[0-9a-f]{16}$/.test(hex)) throw new PloyError(`this is no ${what}`);
    return BigInt(`0x${hex}`);
}

/** Reads a ploy_value. */
export function unbox(core: Core, box: Pointer): Value {
    return read(core, core.memory.view.getInt32(box, true), box + VALUE_DATA);
}

/** Reads a list of them, which ends with one that has no kind. */
export function unboxAll(core: Core, boxes: Pointer): Value[] {
    const values: Value[] = [];
    for (let at = boxes; core.memory.view.getInt32(at, true); at += VALUE_SIZE) values.push(unbox(core, at));
    return values;
}

/** Writes into a ploy_value that has its kind. */
export function refill(core: Core, box: Pointer, value: unknown, what: string): void {
    write(core, core.memory.view.getInt32(box, true), box + VALUE_DATA, value, what);
}

/** A ploy_value of the kind that the value has. */
export function box(core: Core, value: unknown, what: string): Pointer {
    const made = core.memory.take(VALUE_SIZE);
    core.memory.view.setInt32(made, value === 0 ? INT : kindOf(value), true);
    refill(core, made, value, what);
    return made;
}

export function argumentList(core: Core, args: Value[]): Pointer {
    return core.memory.words([...args.map((arg, i) => box(core, arg, `argument ${i + 1}`)), 0]);
}

export interface Member {
    name: string;
    kind: number;
    offset: number;
}

/** Those of a list of ploy_member that are single values. */
export function membersAt(core: Core, list: Pointer): Member[] {
    const view = core.memory.view;
    const members: Member[] = [];
    for (let at = list; view.getUint32(at, true); at += MEMBER_SIZE) {
        const name = core.memory.textAt(view.getUint32(at, true));
        const kind = view.getInt32(at + 4, true);
        if (name.includes("."))
            at += MEMBER_SIZE; // a list's count, which its items follow
        else if (kind in kindNames) members.push({ name, kind, offset: view.getUint32(at + 12, true) });
    }
    return members;
}

export function readAll(core: Core, members: Member[], data: Pointer): Values {
    return Object.fromEntries(
        members.map(({ name, kind, offset }) => [name, read(core, kind, data + offset)]),
    );
}

/** `readAll`, but as in a field an agent that is gone is null. */
export function readState(core: Core, members: Member[], data: Pointer): Values {
    const state = readAll(core, members, data);
    for (const [name, value] of Object.entries(state)) {
        if (value instanceof Agent && !value.alive) state[name] = null;
    }
    return state;
}

/** Leaves out the strings and agents that are as they were read, since they may have more in them than that. */
export function changesFrom(before: Values, after: Values): Values {
    const stays = (name: string, value: Value): boolean =>
        value === before[name] && (kindOf(value) === STRING || kindOf(value) === AGENT);
    return Object.fromEntries(Object.entries(after).filter(([name, value]) => !stays(name, value)));
}

export function writeAll(core: Core, members: Member[], data: Pointer, values: object, owner: string): void {
    for (const [name, value] of Object.entries(values)) {
        const member = members.find((each) => each.name === name);
        if (!member) throw new PloyError(`${owner} has no \`${name}\``);
        write(core, member.kind, data + member.offset, value, `\`${name}\``);
    }
}
