// The fields of the statements about events and other agents.
import type { Syntax } from "../protocol/language";
import { allDeclared, namesOf } from "./catalogue";
import { type About, AGENT, at, changeOf, CONDITION, type Field, type Fields } from "./fields";
import { argumentFields, callFields, callInsteadOf, patternFields } from "./forms-of-calls";
import { countField } from "./forms-of-declarations";
import { has } from "./syntax";
import type { Change } from "./types";

const FROM: About = { ...AGENT, key: "from", label: "From" };

export function spawnFields(make: Fields, spawn: Syntax, typeKey: string): Field[] {
    const { analysis, source } = make.tree;
    const task = spawn.value;
    const inside = make.brackets(spawn)?.inside;
    const end = inside ? inside.to + 1 : spawn.to;
    const about: About = {
        key: "doing",
        label: "Doing",
        input: "name",
        choices: namesOf(allDeclared(analysis, ["strategy"])),
    };
    const writeTask = (name: string): Change[] => {
        const call =
            name &&
            (callInsteadOf(make, task, ["strategy"], name) ?? (task?.items ? undefined : `${name}()`));
        if (!task) return [changeOf(at(end), ` doing ${call}`)];
        if (call === undefined) return [changeOf(task.nameRange ?? task, name)];
        return [
            call
                ? changeOf(task, task.from < task.to ? call : ` ${call}`)
                : changeOf({ from: end, to: task.to }, ""),
        ];
    };
    const fields = callFields(make, spawn, ["agent"], "Type").map(({ slot, write }, index) => ({
        slot: index ? slot : { ...slot, key: typeKey },
        write,
    }));
    fields.push(make.field(about, task?.nameRange ?? at(spawn.to), true, writeTask));
    if (!task) return fields;
    const only = has(spawn, "ONLY") ? source.tokenAfter(end) : undefined;
    return [
        ...fields,
        ...argumentFields(make, task, ["strategy"], "doing"),
        make.flag("only", "Is destroyed when that ends", "only", only, end),
    ];
}

function interruptFields(make: Fields): Field[] {
    const { value, extra } = make.node.syntax;
    const manner = make.word("queued", value, extra) ?? make.word("replacing", value, extra);
    return [
        ...callFields(make, value, ["strategy"], "Strategy"),
        make.clause(
            { key: "priority", label: "Priority", type: "int", placeholder: "1" },
            " priority ",
            extra,
            value?.to,
        ),
        make.clause(
            {
                key: "manner",
                label: "If it does not outrank",
                input: "choice",
                choices: ["", "queued", "replacing"],
            },
            " ",
            manner,
        ),
    ];
}

function eventFields(make: Fields): Field[] {
    const { syntax } = make.node;
    const { target, value } = syntax;
    if (syntax.kind === "LISTEN")
        return [
            make.name({ label: "Event", choices: namesOf(allDeclared(make.tree.analysis, ["event"])) }),
            make.clause(FROM, " from ", target, syntax.nameRange?.to),
            countField(
                make,
                { key: "keep", label: "Keep", placeholder: "8" },
                " keep ",
                !has(syntax, "SHORT"),
            ),
        ];
    const { fields, end } = patternFields(make);
    fields.push(make.clause(FROM, " from ", target, end));
    if (syntax.kind === "AWAIT")
        fields.push(make.clause({ ...CONDITION, key: "where", label: "Where" }, " where ", value));
    return fields;
}

export function effectFields(make: Fields): Field[] | undefined {
    const { kind, syntax } = make.node;
    const { target, value, extra } = syntax;
    switch (kind) {
        case "DESTROY":
            return [make.part(AGENT, value)];
        case "EMIT":
            return callFields(make, value, ["event"], "Event");
        case "SEND":
            return [
                ...callFields(make, value, ["event"], "Event"),
                make.part({ ...AGENT, label: "To" }, target),
            ];
        case "ON":
        case "AWAIT":
        case "LISTEN":
            return eventFields(make);
        case "DIRECT":
            return [make.part(AGENT, target), ...callFields(make, value, ["strategy"], "Strategy")];
        case "ORDER":
            return [
                make.part(AGENT, target),
                ...callFields(make, value, ["strategy"], "Strategy"),
                make.flag(
                    "queued",
                    "After its other orders",
                    "queued",
                    make.word("queued", target, value, extra),
                    value?.to,
                ),
                make.clause({ key: "overriding", label: "Overriding", type: "int" }, " overriding ", extra),
            ];
        case "INTERRUPT":
            return interruptFields(make);
        case "SPAWN":
            return spawnFields(make, syntax, "name");
        default:
            return undefined;
    }
}
