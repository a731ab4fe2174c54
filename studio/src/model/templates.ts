// The palette: the language's entries, and some for each thing that the project and its host declare.
import type { Analysis, Declaration } from "../protocol/language";
import { allDeclared, freeName, isBuiltIn, namesOf } from "./catalogue";
import { someAgent } from "./first-values";
import { patternOf } from "./forms-of-calls";
import type { Sort } from "./fragments";
import { categoryOf } from "./looks";
import { ENTRIES, type Entry } from "./recipes";
import { callOf, type Surroundings } from "./surroundings";
import { CannotEdit, type Template } from "./types";

export interface Recipe extends Template, Sort {
    write: (around: Surroundings) => { headings: string[]; lines: string[] };
}

function recipeOf({ title, kind, family, doc, headings, line }: Entry): Recipe {
    return {
        id: title,
        title,
        kind,
        family,
        doc,
        word: title,
        category: categoryOf(kind),
        source: "language",
        canWrap: family === "statement" && headings.length > 0,
        write: (around) => {
            const written = (text: Entry["headings"][0]): string =>
                typeof text === "string" ? text : text(around);
            return { headings: headings.map(written), lines: line ? [written(line)] : [] };
        },
    };
}

function entriesFor(declaration: Declaration): Entry[] {
    const { name, doc, type } = declaration;
    const call = (around: Surroundings): string => callOf(around, declaration);
    const step = (title: string, kind: string, line: Entry["line"]): Entry => ({
        title,
        kind,
        family: "statement",
        doc,
        headings: [],
        line,
    });
    switch (declaration.kind) {
        case "agent":
            return isBuiltIn(declaration) ? [] : [step(`spawn ${name}`, "SPAWN", `spawn ${name}()`)];
        case "event": {
            const heard = [
                { ...step(`on ${name}`, "ON", undefined), headings: [`on ${patternOf(declaration)}`] },
                step(`await ${name}`, "AWAIT", `await ${name}`),
            ];
            if (isBuiltIn(declaration)) return heard;
            return [
                ...heard,
                step(`send ${name}`, "SEND", (around) => `send ${call(around)} to ${someAgent(around)}`),
                step(`emit ${name}`, "EMIT", (around) => `emit ${call(around)}`),
            ];
        }
        default:
            if (declaration.kind !== "function" || !type) return [step(name, "CALL", call)];
            return [
                step(
                    name,
                    "LET",
                    (around) => `let ${freeName("result", namesOf(around.locals))} = ${call(around)}`,
                ),
            ];
    }
}

const palettes = new WeakMap<Analysis, Map<string, Recipe>>();

function paletteOf(analysis: Analysis): Map<string, Recipe> {
    let palette = palettes.get(analysis);
    if (palette) return palette;
    const declared = allDeclared(analysis, ["strategy", "command", "function", "event", "agent"]).flatMap(
        (declaration) =>
            entriesFor(declaration).map((entry): Recipe => {
                const recipe = recipeOf(entry);
                return {
                    ...recipe,
                    id: `${declaration.kind}:${entry.title}`,
                    word: "",
                    source: declaration.isHost ? "host" : isBuiltIn(declaration) ? "language" : "project",
                    category: declaration.kind === "command" ? "effect" : recipe.category,
                };
            }),
    );
    palette = new Map([...ENTRIES.map(recipeOf), ...declared].map((recipe) => [recipe.id, recipe]));
    palettes.set(analysis, palette);
    return palette;
}

export function templates(analysis: Analysis): Template[] {
    return [...paletteOf(analysis).values()];
}

/** A template can come from an earlier analysis. */
export function recipeFor(analysis: Analysis, { id, title }: Template): Recipe {
    const recipe = paletteOf(analysis).get(id);
    if (!recipe) throw new CannotEdit(`There is no longer a \`${title}\`.`);
    return recipe;
}
