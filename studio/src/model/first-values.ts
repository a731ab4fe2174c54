// The names and values that a new node begins with, chosen so that it checks wherever it can.
import type { Declaration } from "../protocol/language";
import { allDeclared, basesOf, freeName, isBuiltIn, namesOf, plainValue } from "./catalogue";
import { patternOf } from "./forms-of-calls";
import { callOf, statesAround, strategiesFor, type Surroundings, valueFor } from "./surroundings";
import { lineage, syntaxWithin } from "./syntax";

/** A name that nothing in the enclosing declaration or the program has. */
export function fresh({ analysis, parent }: Surroundings, wanted: string): string {
    const declaration = lineage(parent).at(-2) ?? parent;
    const near = syntaxWithin(declaration.syntax).map(({ name }) => name);
    const fields =
        parent.kind === "AGENT" ? analysis.declarations.flatMap(({ members }) => namesOf(members)) : [];
    return freeName(wanted, [...namesOf(analysis.declarations), ...near, ...fields]);
}

export function someAgent(around: Surroundings): string {
    return valueFor(around, "Agent");
}

function someCall(around: Surroundings, callees: Declaration[], otherwise: string): string {
    return callees[0] ? callOf(around, callees[0]) : `${otherwise}()`;
}

export function raisedEvent(around: Surroundings): string {
    const events = allDeclared(around.analysis, ["event"]).filter((event) => !isBuiltIn(event));
    return someCall(around, events, "Event");
}

export function heardEvent({ analysis }: Surroundings): string {
    const [event] = allDeclared(analysis, ["event"]);
    return event ? patternOf(event) : "Event";
}

// A strategy that calls itself is an error, and the first declared ones are the likeliest to call this one.
export function someStrategy(around: Surroundings, runner = around.self): string {
    const others = strategiesFor(around.analysis, runner).filter(
        ({ name }) => name !== around.routine?.syntax.name,
    );
    const isSafe = ({ isHost }: Declaration): boolean => isHost;
    return someCall(around, [...others.filter(isSafe), ...others.reverse()], "Strategy");
}

export function orderTo(around: Surroundings): string {
    const agent = someAgent(around);
    const type = agent === "self" ? around.self : around.locals.find(({ name }) => name === agent)?.type;
    return `${agent} to ${someStrategy(around, type ?? ownType(around))}`;
}

export function ownType({ analysis }: Surroundings): string | undefined {
    return allDeclared(analysis, ["agent"]).find((type) => !isBuiltIn(type))?.name;
}

export function forOwnType(around: Surroundings): string {
    return ownType(around) ? ` for ${ownType(around)}` : "";
}

// The variables and fields that can be assigned, with their types.
function assignable({ analysis, locals, self }: Surroundings): { name: string; type: string }[] {
    const fields = basesOf(analysis, self).flatMap(({ members }) => members);
    return [
        ...locals.filter(({ isVar }) => isVar),
        ...fields.map(({ name, type }) => ({ name: `self.${name}`, type })),
    ];
}

export function assignment(around: Surroundings): string {
    const { name = "variable", type = "int" } = assignable(around)[0] ?? {};
    return `${name} = ${valueFor(around, type)}`;
}

export function listChange(around: Surroundings): string {
    const { name = "list", type = "int[1]" } =
        assignable(around).find((found) => found.type.endsWith("]")) ?? {};
    return `${name}.add(${valueFor(around, type.replace(/\[.*/, ""))})`;
}

export function holding(around: Surroundings): string {
    const weak = assignable(around)
        .concat(around.locals)
        .find(({ type }) => type.endsWith("?"));
    return `${fresh(around, "other")} = ${weak?.name ?? someAgent(around)}`;
}

export function heldName({ analysis, locals }: Surroundings): string {
    return locals.find(({ type }) => !type.endsWith("?") && basesOf(analysis, type).length)?.name ?? "other";
}

export function otherState({ parent }: Surroundings): string {
    const own = lineage(parent).find(({ kind }) => kind === "STATE")?.syntax.name;
    return statesAround(parent).find((name) => name !== own) ?? own ?? "state";
}

export function result(around: Surroundings): string {
    const { routine } = around;
    const type = routine?.syntax.declared && routine.syntax.type;
    return type ? `return ${valueFor(around, type)}` : "return";
}

export function otherDefault({ analysis, parent }: Surroundings): string {
    const given = parent.children.map(({ syntax }) => syntax.name);
    const inherited = basesOf(analysis, parent.syntax.target?.name).flatMap(({ members }) => members);
    const field = inherited.find(({ name }) => !given.includes(name));
    return field ? `${field.name} = ${field.default ?? plainValue(analysis, field.type)}` : "field = 0";
}

// Its parameters must be those of the original, without their defaults.
export function overriding(around: Surroundings): string {
    const done = around.parent.children
        .filter(({ detail }) => detail.startsWith("override"))
        .map(({ title }) => title);
    const original = allDeclared(around.analysis, ["strategy"]).find(
        ({ name, type }) => !type && !done.includes(name),
    );
    const parameters = original?.members.map(({ name, type }) => `${name}: ${type}`).join(", ") ?? "";
    const base = original && original.base !== "Agent" ? ` for ${original.base}` : "";
    return `override strategy ${original?.name ?? "Strategy"}(${parameters})${base}`;
}
