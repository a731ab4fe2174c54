// Text from the clipboard, which may come from anywhere.
import { insertion } from "./edits";
import type { Sort } from "./fragments";
import { editFor } from "./layout";
import { fitted } from "./placement";
import { columnsOf, INDENT_COLUMNS, indentOf, LINE_END } from "./source";
import { requireBalance } from "./typed";
import { CannotEdit, type Edit, type Family, type Position, type Tree, type TreeNode } from "./types";

// The first words only tell where a text is meant to go. Whether it can be read is for the compiler to say.
const BEGINNINGS: [pattern: RegExp, kind: string, family: Family][] = [
    [/^(else\s+if)\b/, "ARM", "arm"],
    [/^(else)\b/, "ELSE", "arm"],
    [/^(when)\b[^{]*\bgoto\b[^{]*$/, "TRANSITION", "statement"],
    [/^(when|score|weight)\s+(?![-+*/%]?=)/, "ARM", "arm"],
    [/^(state)\s+\w/, "STATE", "state"],
    [/^(on)\s+\w/, "ON", "statement"],
    [/^(idle|born)\s*\{|^(every|slots)\s+[\w(]/, "", "member"],
    [
        /^(setup)\s*\{|^(import|const|enum|event|agent|strategy|fn|test|host|private|override)\s+[\w"]/,
        "",
        "declaration",
    ],
];

function sortOfText(line: string, parent: TreeNode): Sort {
    for (const [pattern, kind, family] of BEGINNINGS) {
        const match = pattern.exec(line);
        const word = (match?.[1] ?? match?.[2])?.replace(/\s+/, " ");
        if (word) return { kind: kind || word.toUpperCase(), family, word };
    }
    if (parent.takes === "member" && /^var\s+\w+\s*:/.test(line))
        return { kind: "FIELD", family: "member", word: "" };
    if (parent.takes === "member" && /^\w+\s*=/.test(line))
        return { kind: "DEFAULT", family: "member", word: "" };
    if (parent.takes === "value" && /^\w+\s*(=|,|\/\/|$)/.test(line))
        return { kind: "ENUM_VALUE", family: "value", word: "" };
    return { kind: "BLOCK", family: "statement", word: "" };
}

// At the margin, and with the file's own step for each level.
function reindented(lines: string[], step: string): string[] {
    const depths = lines.map((line) => (line ? columnsOf(indentOf(line)) : Infinity));
    const least = (numbers: number[]): number => numbers.reduce((a, b) => Math.min(a, b), Infinity);
    // A selection often begins at its first word, and so lacks that line's indentation.
    const rest = least(depths.slice(1));
    const opensBlock = /[{([,]\s*(\/\/.*)?$/.test(lines[0] ?? "");
    const goesOn = /^\s*(and|or|[-+*/<>=!|&^]\S*\s)/.test(lines[1] ?? "") && !/^\s*\/\//.test(lines[1] ?? "");
    if (rest < Infinity && (opensBlock || !goesOn) && rest > (depths[0] ?? 0)) depths[0] = rest;
    const margin = least(depths);
    const smallest = least(depths.map((depth) => depth - margin).filter((depth) => depth > 0));
    const level = smallest === columnsOf(step) ? smallest : Math.min(smallest, INDENT_COLUMNS);
    return lines.map((line, index) => {
        const depth = (depths[index] ?? 0) - margin;
        return line && step.repeat(Math.floor(depth / level)) + " ".repeat(depth % level) + line.trimStart();
    });
}

export function paste(tree: Tree, text: string, position: Position): Edit {
    const all = text
        .replace(/^\uFEFF/, "")
        .trimEnd()
        .split(LINE_END)
        .map((line) => line.trimEnd());
    const lines = reindented(all.slice(Math.max(all.findIndex(Boolean), 0)), tree.source.step);
    const start = lines.findIndex((line) => line && !line.trimStart().startsWith("//"));
    if (start < 0) throw new CannotEdit("There is no script to paste.");
    for (const line of lines) if (line.includes("\0")) throw new CannotEdit("That is not script text.");
    requireBalance(lines);
    const sort = sortOfText(lines[start]?.trimStart() ?? "", position.parent);
    return editFor(tree, [insertion(fitted({ ...sort, lines, start }, position), position)]);
}
