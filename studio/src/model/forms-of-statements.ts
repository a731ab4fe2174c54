// The fields of steps, branches and decorators.
import type { Syntax } from "../protocol/language";
import { CALLABLE, declared } from "./catalogue";
import { type About, AGENT, at, changeOf, CONDITION, type Field, type Fields } from "./fields";
import { argumentFields, callFields } from "./forms-of-calls";
import { spawnFields } from "./forms-of-effects";
import { positionOf, statesAround, surroundingsAt } from "./surroundings";
import { has, indexOf } from "./syntax";
import { quotedWithHoles } from "./typed";
import { CannotEdit, type Change } from "./types";

const TIME: About = {
    key: "time",
    label: "Time",
    input: "time",
    type: "duration",
    doc: "Such as 2s, 250ms or 3 ticks.",
};
const EVERY: About = { ...TIME, key: "every", label: "Check every" };
const ARM_VALUES: Record<string, About> = {
    UTILITY: { key: "score", label: "Score", type: "float" },
    PICK: { key: "weight", label: "Weight", type: "float" },
};

function elseField(make: Fields): Field {
    const parent = make.node;
    const present = parent.children.find(({ kind }) => kind === "ELSE");
    const start = present ? indexOf(present) : parent.children.length;
    const write: Field["write"] = () =>
        present
            ? { parent, start, end: start + 1 }
            : {
                  parent,
                  start,
                  end: start,
                  fragment: { kind: "ELSE", family: "arm", word: "else", lines: ["else {}"], start: 0 },
              };
    return make.field(
        { key: "else", label: "Has an else", input: "flag" },
        present ?? at(parent.to),
        true,
        write,
        present ? "on" : "",
    );
}

function clockFields(make: Fields, time: Syntax | undefined): Field[] {
    if (!time) return [];
    const { source } = make.tree;
    const words = has(time, "WORLD_TIME")
        ? { from: source.tokenBefore(time.to, 2).from, to: time.to }
        : undefined;
    const length = { from: time.from, to: words ? source.tokenBefore(words.from).to : time.to };
    return [
        make.part(TIME, length),
        make.flag("worldTime", "In world time", "in world time", words, time.to),
    ];
}

function stateField(make: Fields, jump: Syntax | undefined): Field {
    const about: About = { key: "state", label: "State", input: "name", choices: statesAround(make.node) };
    return make.part(about, jump?.nameRange ?? at(make.node.to));
}

// A value that can be a strategy's result or a new agent, whose arguments then have fields too.
function wholeValueParts(make: Fields, value: Syntax | undefined): Field[] {
    if (value?.kind === "SPAWN") return spawnFields(make, value, "spawn");
    const isDeclared = value?.kind === "CALL" && declared(make.tree.analysis, CALLABLE, value.name);
    return isDeclared ? argumentFields(make, value, CALLABLE) : [];
}

function letFields(make: Fields): Field[] {
    const { syntax } = make.node;
    const { declared: written, value, type } = syntax;
    const about: About = { key: "value", label: "Value", type: written && type };
    const isVar = has(syntax, "VAR");
    const word = { from: syntax.from, to: make.afterWord };
    const needsValue = (changes: Change[]): Change[] => {
        if (!value) throw new CannotEdit("Give it a value first.");
        return changes;
    };
    const typed = make.clause(
        { key: "type", label: "Type", input: "type", placeholder: type },
        ": ",
        written,
        syntax.nameRange?.to,
    );
    return [
        make.name(),
        isVar && written ? make.clause(about, " = ", value) : make.part(about, value),
        ...wholeValueParts(make, value),
        value ? typed : make.part(typed.slot, written),
        make.field(
            { key: "var", label: "Can change", input: "flag" },
            word,
            true,
            () => needsValue([changeOf(word, isVar ? "let" : "var")]),
            isVar ? "on" : "",
        ),
    ];
}

function assignmentFields(make: Fields): Field[] {
    const { target, value } = make.node.syntax;
    const sign = make.tree.source.tokenAfter(target?.to ?? 0);
    const choices = ["=", "+=", "-=", "*=", "/=", "%="];
    return [
        make.part({ key: "target", label: "Variable or field" }, target),
        make.part({ key: "operator", label: "Operator", input: "choice", choices }, sign),
        make.part({ key: "value", label: "Value", type: target?.type }, value),
        ...wholeValueParts(make, value),
    ];
}

function methodFields(make: Fields): Field[] {
    const { syntax } = make.node;
    const { target, name, nameRange = at(syntax.to) } = syntax;
    const argument = syntax.items?.[0]?.value;
    const item = target?.type?.replace(/\[\d+\]$/, "");
    const about: About = {
        key: "name",
        label: "Change",
        input: "choice",
        choices: ["add", "remove", "remove_at", "clear"],
    };
    const write = (method: string): Change[] => {
        const given = method === "clear" ? "" : argument ? make.tree.source.flat(argument) : "0";
        return [changeOf({ from: nameRange.from, to: syntax.to }, `${method}(${given})`)];
    };
    const value: About =
        name === "remove_at"
            ? { key: "value", label: "Index", type: "int" }
            : { key: "value", label: "Item", type: item };
    return [
        make.part({ key: "target", label: "List" }, target),
        make.field(about, nameRange, false, write),
        ...(argument ? [make.part(value, argument)] : []),
    ];
}

function printField(make: Fields): Field {
    const { node, tree } = make;
    const items = node.syntax.items ?? [];
    const text = items
        .map((item, index) =>
            index % 2 ? `{${tree.source.flat(item)}}` : item.name?.replace(/[{}]/g, "$&$&"),
        )
        .join("");
    const about: About = {
        key: "text",
        label: "Text",
        input: "text",
        doc: "A value stands in braces: hp {self.hp}",
    };
    const [first, last] = [items[0], items.at(-1)];
    const range = first && last ? { from: first.from, to: last.to } : at(node.to);
    const write = (typed: string): Change[] => [
        first ? changeOf(range, quotedWithHoles(typed)) : changeOf(node, `print(${quotedWithHoles(typed)})`),
    ];
    return make.field(about, range, false, write, text);
}

function holderFields(make: Fields): Field[] {
    const { source } = make.tree;
    const { syntax } = make.node;
    const { value = at(make.end), nameRange, extra } = syntax;
    if (syntax.kind === "WITH") {
        const given = has(syntax, "SHORT") ? undefined : syntax.value;
        return [
            make.name({ declares: !!given }),
            make.clause({ ...AGENT, placeholder: syntax.name }, " = ", given),
            elseField(make),
        ];
    }
    const writeName = (name: string): Change[] => [
        changeOf({ from: nameRange?.from ?? value.from, to: value.from }, name && `${name} = `),
    ];
    const queued = has(syntax, "QUEUED") ? make.word("queued", value, extra, nameRange) : undefined;
    return [
        make.part(AGENT, value),
        make.field(
            { key: "name", label: "Name", input: "name", declares: !!nameRange },
            nameRange ?? at(source.tokenAfter(make.afterWord).from),
            true,
            writeName,
        ),
        make.flag("queued", "Waits its turn", "queued", queued, value.to),
        make.clause({ key: "cost", label: "Cost", type: "float" }, " by cost ", extra),
    ];
}

function expectFields(make: Fields): Field[] {
    const { syntax } = make.node;
    const { value = at(make.end), extra } = syntax;
    const limit = (word: string, label: string, isThere: boolean): Field =>
        make.field({ ...TIME, key: word, label }, isThere && extra ? extra : at(syntax.to), true, (time) => [
            changeOf({ from: value.to, to: syntax.to }, time && ` ${word} ${time}`),
        ]);
    const isLasting = has(syntax, "LASTING");
    return [
        make.part(CONDITION, value),
        limit("within", "Within", !isLasting),
        limit("for", "For as long as", isLasting),
    ];
}

export function statementFields(make: Fields): Field[] {
    const { node, tree } = make;
    const { syntax } = node;
    const { target, value, extra } = syntax;
    const every = (): Field => make.clause(EVERY, " every ", extra);
    switch (node.kind) {
        case "CALL":
            return callFields(make, syntax, CALLABLE, "Call");
        case "METHOD":
            return methodFields(make);
        case "LET":
            return letFields(make);
        case "ASSIGN":
            return assignmentFields(make);
        case "WAIT":
        case "TIMEOUT":
            return clockFields(make, value);
        case "EVERY":
        case "COOLDOWN":
            return [make.part(TIME, value)];
        case "WAIT_UNTIL":
        case "GUARD":
        case "UNTIL":
            return [make.part(CONDITION, value), every()];
        case "RETURN": {
            const type = surroundingsAt(tree, positionOf(node)).routine?.syntax.type;
            return [
                make.clause({ key: "value", label: "Result", type }, " ", value),
                ...wholeValueParts(make, value),
            ];
        }
        case "GOTO":
            return [stateField(make, syntax)];
        case "TRANSITION":
            return [make.part(CONDITION, value), stateField(make, target)];
        case "PRINT":
            return [printField(make)];
        case "IF":
            return [make.part(CONDITION, syntax.items?.[0]?.value), elseField(make)];
        case "ARM":
            return [make.part(ARM_VALUES[node.parent?.kind ?? ""] ?? CONDITION, value)];
        case "PREFER":
            return [every(), elseField(make)];
        case "UTILITY":
            return [
                make.clause(
                    { key: "margin", label: "Margin", type: "float" },
                    " margin ",
                    value,
                    make.afterWord,
                ),
                every(),
            ];
        case "STATES":
            return [every()];
        case "STATE":
            return [make.name()];
        case "WHILE":
            return [make.part(CONDITION, value)];
        case "FOR":
            return [
                make.name(),
                make.part({ key: "value", label: extra ? "From" : "List", type: extra && "int" }, value),
                make.clause(
                    {
                        key: "end",
                        label: "Up to",
                        type: "int",
                        doc: "It is not included. Without it, this goes through a list.",
                    },
                    "..",
                    extra,
                ),
            ];
        case "REPEAT":
        case "RETRY":
            return [make.part({ key: "count", label: "Times", type: "int" }, value)];
        case "TRY":
            return [elseField(make)];
        case "WITH":
        case "CLAIM":
            return holderFields(make);
        case "RELEASE":
            return [make.part({ ...AGENT, input: "name" }, value)];
        case "EXPECT":
            return expectFields(make);
        case "ERROR":
            return [make.part({ key: "text", label: "Text", input: "text" }, node)];
        default:
            return [];
    }
}
