// Renaming a thing wherever the compiler has found it named.
import type { References } from "../protocol/language";
import { requireName } from "./typed";
import { CannotEdit, type Edit } from "./types";

/** An edit for each path, from the server's `references` at the offset of a name. */
export function rename(references: References, name: string): Map<string, Edit> {
    const edits = new Map<string, Edit>();
    if (!references.name) throw new CannotEdit("There is no name here.");
    if (name === references.name) return edits;
    requireName(name);
    if (references.isFixed) throw new CannotEdit(`\`${references.name}\` is not the script's to rename.`);
    if (references.taken.includes(name)) throw new CannotEdit(`There is already a \`${name}\`.`);
    if (!references.isComplete)
        throw new CannotEdit(
            `Some of the scripts cannot be read, so a use of \`${references.name}\` could be missed.`,
        );
    for (const { path, from, to } of [...references.places].sort((a, b) => a.from - b.from)) {
        const edit = edits.get(path) ?? { changes: [], select: null };
        edit.changes.push({ from, to, insert: name });
        edits.set(path, edit);
    }
    return edits;
}
