// The fields of what has brackets: calls, patterns and the parameters of declarations.
import type { Declaration, Member, Syntax } from "../protocol/language";
import { allDeclared, declared, membersOf, namesOf } from "./catalogue";
import { type About, at, changeOf, type Field, type Fields } from "./fields";
import { callOf, positionOf, surroundingsAt } from "./surroundings";
import { has } from "./syntax";
import type { Change } from "./types";

type Kind = Declaration["kind"];

function aboutMember(key: string, member: Member): About {
    return { key, label: member.name, type: member.type, placeholder: member.default, doc: member.doc };
}

// Each argument that is for one of the members, by that one's name.
function argumentsByName(call: Syntax, members: Member[]): Map<string, Syntax> {
    const given = new Map<string, Syntax>();
    for (const [index, argument] of (call.items ?? []).entries()) {
        const name = argument.name ?? (call.kind === "SPAWN" ? undefined : members[index]?.name);
        if (name && !given.has(name) && namesOf(members).includes(name)) given.set(name, argument);
    }
    return given;
}

/** Their keys are `prefix`, a dot and the parameter's name. */
export function argumentFields(make: Fields, call: Syntax, kinds: Kind[], prefix = "argument"): Field[] {
    const { analysis } = make.tree;
    const callee = declared(analysis, kinds, call.name);
    const members = callee ? membersOf(analysis, callee) : [];
    const items = call.items ?? [];
    const given = argumentsByName(call, members);
    const place = make.brackets(call)?.end ?? call.to;

    // The arguments after one that goes can no longer be known by their order.
    const removal = (argument: Syntax): Change[] => [
        make.requireBrackets(call).remove(argument),
        ...[...given]
            .filter(([, other]) => other.from > argument.from && !other.name && !argument.name)
            .map(([name, other]) => changeOf(at(other.from), `${name}: `)),
    ];
    const rewrite = (argument: Syntax, text: string): Change[] =>
        text ? [changeOf(argument.value ?? argument, text)] : removal(argument);

    const known = members.map((member, index) => {
        const argument = given.get(member.name);
        const isOptional = member.default !== undefined || callee?.kind === "agent";
        const isInOrder = !isOptional && index === items.length && items.every(({ name }) => !name);
        return make.value(
            aboutMember(`${prefix}.${member.name}`, member),
            argument?.value,
            place,
            isOptional,
            (text) =>
                argument
                    ? rewrite(argument, text)
                    : [make.requireBrackets(call).add(isInOrder ? text : `${member.name}: ${text}`)],
        );
    });
    const matched = new Set(given.values());
    const others = items.flatMap((argument, index) => {
        const about = { key: `${prefix}.${index}`, label: argument.name || `Argument ${index + 1}` };
        return matched.has(argument)
            ? []
            : make.value(about, argument.value, place, true, (text) => rewrite(argument, text));
    });
    return [...known, ...others];
}

/** The text of a call of another callee, which keeps the arguments that it has parameters for. */
export function callInsteadOf(
    make: Fields,
    call: Syntax | undefined,
    kinds: Kind[],
    name: string,
): string | undefined {
    const { analysis, source } = make.tree;
    const [old, callee] = [declared(analysis, kinds, call?.name), declared(analysis, kinds, name)];
    if (!callee || (call?.items && !old)) return undefined;
    const given = call && old ? [...argumentsByName(call, membersOf(analysis, old))] : [];
    const kept = given
        .filter(([parameter]) => namesOf(membersOf(analysis, callee)).includes(parameter))
        .map(([parameter, argument]): [string, string] => [
            parameter,
            source.flat(argument.value ?? argument),
        ]);
    if (callee.kind === "agent") return `${name}(${kept.map((pair) => pair.join(": ")).join(", ")})`;
    return callOf(surroundingsAt(make.tree, positionOf(make.node)), callee, new Map(kept));
}

/** What is called, and its arguments. */
export function callFields(make: Fields, call: Syntax | undefined, kinds: Kind[], label: string): Field[] {
    if (!call) return [];
    const { analysis } = make.tree;
    const choices = namesOf(allDeclared(analysis, kinds));
    const named = make.name({ label, choices, doc: declared(analysis, kinds, call.name)?.doc }, call);
    const write: Field["write"] = (name) => {
        const text = callInsteadOf(make, call, kinds, name);
        const inside = make.brackets(call)?.inside;
        if (!call.nameRange) return named.write(text ?? `${name}()`);
        return text && inside
            ? [changeOf({ from: call.nameRange.from, to: inside.to + 1 }, text)]
            : named.write(name);
    };
    return [{ ...named, write }, ...argumentFields(make, call, kinds)];
}

export function patternOf(event: Declaration): string {
    return event.members.length ? `${event.name}(${namesOf(event.members).join(", ")})` : event.name;
}

/** The event of an `on` or an `await`, and a name for each of its parts. */
export function patternFields(make: Fields): { fields: Field[]; end: number } {
    const { analysis } = make.tree;
    const { syntax } = make.node;
    const event = declared(analysis, ["event"], syntax.name);
    const items = syntax.items ?? [];
    const named = make.name({
        label: "Event",
        choices: namesOf(allDeclared(analysis, ["event"])),
        doc: event?.doc,
    });
    const inside = make.brackets(syntax)?.inside;
    const end = inside ? inside.to + 1 : named.slot.range.to;

    const writeEvent: Field["write"] = (name) => {
        const other = declared(analysis, ["event"], name);
        const fits = has(syntax, "SHORT") || other?.members.length === items.length;
        return other && !fits
            ? [changeOf({ from: named.slot.range.from, to: end }, patternOf(other))]
            : named.write(name);
    };
    const count = event?.members.length ?? items.length;
    const parts = Array.from({ length: count }, (_, index) => {
        const [member, item] = [event?.members[index], items[index]];
        const write = (name: string): Change[] => {
            if (item && items.length === count) return [changeOf(item, name || "_")];
            const names = Array.from(
                { length: count },
                (_, at) => (at === index ? name : items[at]?.name) || "_",
            );
            return [changeOf({ from: named.slot.range.to, to: end }, `(${names.join(", ")})`)];
        };
        const label = `Name for ${member?.name ?? `part ${index + 1}`}`;
        const about: About = {
            key: `part.${index}`,
            label,
            input: "name",
            placeholder: "_",
            doc: member?.type,
            declares: !!item && item.name !== "_",
        };
        return make.field(about, item ?? at(end), true, write, item?.name?.replace(/^_$/, "") ?? "");
    });
    return { fields: [{ ...named, write: writeEvent }, ...parts], end };
}

/** Three for each parameter of a declaration, and one that adds another. */
export function parameterFields(make: Fields): Field[] {
    const { syntax } = make.node;
    const brackets = make.brackets(syntax);
    if (!brackets) return [];
    const present = brackets.items.flatMap((parameter, index) => {
        const key = `parameter.${index}`;
        const { name, nameRange = parameter, declared: type = at(parameter.to) } = parameter;
        return [
            make.field(
                { key: `${key}.name`, label: `Parameter ${index + 1}`, input: "name", declares: true },
                nameRange,
                true,
                (text) => [text ? changeOf(nameRange, text) : brackets.remove(parameter)],
            ),
            make.part({ key: `${key}.type`, label: `Type of ${name}`, input: "type" }, type),
            make.clause(
                { key: `${key}.default`, label: `Default of ${name}`, type: parameter.type },
                " = ",
                parameter.value,
                parameter.to,
            ),
        ];
    });
    const about: About = { key: "parameter.new", label: "New parameter", input: "name" };
    return [...present, make.field(about, at(brackets.end), true, (name) => [brackets.add(`${name}: int`)])];
}
