// The fields of declarations, and of the members of agents and enums.
import { allDeclared, basesOf, namesOf } from "./catalogue";
import { type About, at, changeOf, type Field, type Fields } from "./fields";
import { parameterFields } from "./forms-of-calls";
import { has } from "./syntax";
import { quoted } from "./typed";
import { CannotEdit, type Change } from "./types";

const TYPE: About = { key: "type", label: "Type", input: "type" };

function nameEnd(make: Fields): number {
    return make.node.syntax.nameRange?.to ?? make.afterWord;
}

function agentTypes(make: Fields): string[] {
    return namesOf(allDeclared(make.tree.analysis, ["agent"]));
}

// One of the words that can go before a declaration's own.
function prefixField(make: Fields, ...words: string[]): Field {
    const { node, tree } = make;
    const present = words.find((word) => has(node.syntax, word.toUpperCase())) ?? "";
    const range = present ? tree.source.tokenAfter(node.from) : at(node.from);
    const write = (word: string): Change[] => {
        const lacksBody = (node.kind === "STRATEGY" || node.kind === "FUNCTION") && !node.takes;
        return [
            changeOf({ from: node.from, to: tree.source.tokenAfter(range.to).from }, word && `${word} `),
            ...(node.syntax.extra
                ? [
                      changeOf(
                          {
                              from: tree.source.tokenBefore(node.syntax.extra.from).to,
                              to: node.syntax.extra.to,
                          },
                          "",
                      ),
                  ]
                : []),
            ...(lacksBody ? [changeOf(at(node.to), " {}")] : []),
        ];
    };
    return make.field(
        { key: "prefix", label: "Declared as", input: "choice", choices: ["", ...words] },
        range,
        true,
        write,
    );
}

function textName(make: Fields, label: string, write: (text: string) => string): Field {
    const { name = "", nameRange } = make.node.syntax;
    const { slot, write: put } = make.part({ key: "name", label, input: "text" }, nameRange);
    return { slot: { ...slot, text: name }, write: (text) => put(write(text)) };
}

function routineFields(make: Fields): Field[] {
    const { node, tree } = make;
    const { declared, target, extra, body } = node.syntax;
    const inside = make.brackets(node.syntax)?.inside;
    const afterBrackets = inside ? inside.to + 1 : make.end;
    const fields = [
        make.name(),
        make.clause(
            {
                key: "for",
                label: "For",
                input: "name",
                choices: agentTypes(make),
                doc: "The type of `self`.",
            },
            " for ",
            target,
            declared?.to ?? afterBrackets,
        ),
        make.clause({ key: "result", label: "Result", input: "type" }, " -> ", declared, afterBrackets),
        ...parameterFields(make),
    ];
    if (node.parent?.kind !== "TEST") fields.push(prefixField(make, "host", "override"));
    if (!has(node.syntax, "HOST")) return fields;
    if (node.kind === "FUNCTION") {
        const read = extra && { from: tree.source.tokenAfter(extra.from + 1).from, to: extra.to };
        fields.push(
            make.clause({ key: "reads", label: "Reads", choices: ["nothing", "announced"] }, " reads ", read),
        );
    }
    if (!node.children.length) fields.push(make.flag("body", "Has a stand-in", "{}", body));
    return fields;
}

function wholeNumber({ slot, write }: Field): Field {
    return {
        slot,
        write: (text) => {
            const pattern = slot.key === "value" ? /^(-?\d\w*)?$/ : /^(\d\w*)?$/;
            if (!pattern.test(text)) throw new CannotEdit(`${slot.label} must be a whole number.`);
            return write(text);
        },
    };
}

/** The number that a node ends with. */
export function countField(make: Fields, about: About, lead: string, isThere: boolean): Field {
    const last = make.tree.source.tokenBefore(make.node.to);
    const count = /^\d/.test(make.tree.source.slice(last)) ? last : at(make.node.to);
    const own = { ...about, type: "int" };
    return wholeNumber(lead ? make.clause(own, lead, isThere ? count : undefined) : make.part(own, count));
}

function defaultFields(make: Fields): Field[] {
    const { syntax, parent } = make.node;
    const inherited = basesOf(make.tree.analysis, parent?.syntax.target?.name).flatMap(
        ({ members }) => members,
    );
    const field = inherited.find(({ name }) => name === syntax.name);
    return [
        make.name({ label: "Field", choices: namesOf(inherited), doc: field?.doc }),
        make.part({ key: "value", label: "Default", type: field?.type }, syntax.value),
    ];
}

export function declarationFields(make: Fields): Field[] | undefined {
    const { syntax } = make.node;
    const { declared, target, value, type } = syntax;
    switch (make.node.kind) {
        case "IMPORT":
            return [
                textName(make, "File or module", (text) =>
                    /^[A-Za-z_]\w*$/.test(text) ? text : quoted(text),
                ),
            ];
        case "TEST":
            return [textName(make, "Name", quoted)];
        case "CONST":
            return [
                make.name(),
                make.part({ key: "value", label: "Value", type: declared && type }, value),
                make.clause({ ...TYPE, placeholder: type }, ": ", declared, nameEnd(make)),
            ];
        case "ENUM":
        case "OPAQUE":
            return [make.name()];
        case "ENUM_VALUE":
            return [
                make.name(),
                wholeNumber(make.clause({ key: "value", label: "Number", type: "int" }, " = ", value)),
            ];
        case "EVENT":
            return [make.name(), ...parameterFields(make), prefixField(make, "host")];
        case "COMMAND":
            return [make.name(), ...parameterFields(make)];
        case "AGENT": {
            const choices = agentTypes(make).filter((name) => name !== syntax.name);
            const about: About = { key: "base", label: "Base", input: "name", choices, placeholder: "Agent" };
            return [
                make.name(),
                make.clause(about, ": ", target, nameEnd(make)),
                prefixField(make, "private", "host"),
            ];
        }
        case "STRATEGY":
        case "FUNCTION":
            return routineFields(make);
        case "FIELD":
            return [
                make.name(),
                make.part(TYPE, declared),
                make.clause({ key: "value", label: "Default", type }, " = ", value),
            ];
        case "DEFAULT":
            return defaultFields(make);
        case "SLOTS":
            return [countField(make, { key: "count", label: "Slots" }, "", true)];
        default:
            return undefined;
    }
}
