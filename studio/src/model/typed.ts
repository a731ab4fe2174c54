// Text that a person has typed into a form. This refuses at once what would plainly reach out of its slot, and
// leaves the rest to the compiler: see confirmEdit.
import { LINE_END } from "./source";
import { CannotEdit, type Slot } from "./types";

const RESERVED = ["and", "or", "not", "true", "false", "none", "self", "else"];
const LONGEST_NAME = 100;
const CLOSERS = new Map(Object.entries({ "(": ")", "[": "]", "{": "}" }));

export function requireName(name: string): void {
    if (!/^[A-Za-z_]\w*$/.test(name))
        throw new CannotEdit(
            "A name has only the letters A to Z, digits and `_`, and does not begin with a digit.",
        );
    if (RESERVED.includes(name)) throw new CannotEdit(`\`${name}\` is reserved, and cannot be a name.`);
    if (name.length > LONGEST_NAME) throw new CannotEdit(`A name can have ${LONGEST_NAME} letters at most.`);
}

// A line in which each string is a 0. One in a hole of another leaves a pair of them.
function withoutStrings(line: string): string {
    return line.replace(/"[^"]*"|\/\/.*/g, (found) => (found.startsWith("//") ? "//" : "0"));
}

/** Gives what lies outside all brackets. */
export function requireBalance(lines: string[]): string {
    const open: string[] = [];
    let outside = "";
    for (const character of lines.map(withoutStrings).join("\n")) {
        if (character === '"') throw new CannotEdit('A string has no closing `"`.');
        const closer = CLOSERS.get(character);
        if (closer) open.push(closer);
        else if (")]}".includes(character) && open.pop() !== character)
            throw new CannotEdit(`A \`${character}\` closes nothing.`);
        if (!open.length) outside += character;
    }
    if (open.length) throw new CannotEdit(`A \`${open.at(-1)}\` is missing.`);
    return outside;
}

function requireValue(text: string, allowsCommas: boolean): void {
    const stray = /[{};]|\/\//.exec(withoutStrings(text))?.[0];
    if (stray) throw new CannotEdit(`A value cannot have a \`${stray}\` outside a string.`);
    const outside = requireBalance([text]);
    if (outside.includes(",") && !allowsCommas) throw new CannotEdit("Only one value fits here.");
    if (/([-+*/%<>=|&^~.,:]|\b(and|or|not|else))$/.test(outside))
        throw new CannotEdit("This value is not complete.");
}

/** What is to be written for some text, which is "" if the slot is to be left out. */
export function accepted(slot: Slot, typed: string): string {
    if (typed.includes("\0")) throw new CannotEdit("A script cannot have a null character.");
    if (slot.input === "text") {
        if (LINE_END.test(typed)) throw new CannotEdit("This text must be one line.");
        return typed;
    }
    const text = typed.trim().replace(/\s*[\r\n]\s*/g, " ");
    if (slot.input === "flag") return text && "on";
    if (!text) {
        if (slot.isOptional) return "";
        throw new CannotEdit(`${slot.label} cannot be left out.`);
    }
    if (slot.input === "name") requireName(text);
    else if (slot.input === "choice" && !slot.choices?.includes(text))
        throw new CannotEdit(`${slot.label} must be one of: ${slot.choices?.filter(Boolean).join(", ")}.`);
    else if (slot.input === "type" && !/^[A-Za-z_]\w*\??(\[\d+\])?$/.test(text))
        throw new CannotEdit("A type looks like `int`, `Unit?` or `vec2[8]`.");
    else if (slot.input === "expression" || slot.input === "time") requireValue(text, slot.key === "reads");
    return text;
}

/** As a string. */
export function quoted(text: string): string {
    return `"${text.replace(/["{}]/g, "$&$&")}"`;
}

/** As the string of a `print`, in which a value stands between braces. Any other brace is plain text. */
export function quotedWithHoles(text: string): string {
    const piece = (found: string, hole: string | undefined): string => {
        if (hole === undefined) return found.length === 1 ? found + found : found;
        requireValue(hole.trim(), false);
        return `{${hole.trim()}}`;
    };
    return `"${text.replace(/\{\{|\}\}|\{(?!\s*\})([^{}]+)\}|["{}]/g, piece)}"`;
}
