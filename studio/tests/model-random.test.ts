// Random edits of the example scripts. PLOY_EDITS says how many each gets, and PLOY_SEED which.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { history, isolateHistory, redo, undo } from "@codemirror/commands";
import { EditorState, type Transaction } from "@codemirror/state";
import { applyEdit, CannotEdit, nodeAt, type Tree, type TreeNode } from "../src/model";
import { isLink, lineage } from "../src/model/syntax";
import { edited, errorsOf, treeOf } from "./support/model";
import { Dice, Scene, type Shape, shapeOf, type Trial } from "./support/random-edits";
import { ploy, repository, sampleFolder, startStudio, type Studio } from "./support/studio";

const EDITS = Number(process.env.PLOY_EDITS ?? 6);
const SEED = Number(process.env.PLOY_SEED ?? 1);

/** A file as people save it. */
const VARIANTS: Record<string, (text: string) => string> = {
    clean: (text) => text,
    windows: (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`,
    tabs: (text) => text.replace(/^( {4})+/gm, (spaces) => "\t".repeat(spaces.length / 4)).trimEnd(),
    narrow: (text) =>
        `// Größe 🧟\n\n${text.replace(/^( {4})+/gm, (spaces) => " ".repeat(spaces.length / 2))}`,
};

// The actual shape, without what the expected one leaves open.
function foretold(actual: Shape, expected: Shape | undefined): Shape {
    const shape: Shape = { kind: actual.kind };
    if (!expected || "label" in expected) shape.label = actual.label;
    if (!expected || "comment" in expected) shape.comment = actual.comment;
    if (!expected || expected.children)
        shape.children = actual.children?.map((child, index) => foretold(child, expected?.children?.[index]));
    return shape;
}

function linesIn(text: string): string[] {
    return text.replace("\uFEFF", "").split(/\r?\n/);
}

function lineNumbers({ text }: Tree, from: number, to: number): number[] {
    const first = linesIn(text.slice(0, from)).length - 1;
    return linesIn(text.slice(from, to)).map((_, index) => first + index);
}

// The lines of a node's heading and closing brace, and those that two of its children share.
function frameOf(tree: Tree, node: TreeNode): number[] {
    const { from = node.to, to = node.to } = node.inside ?? {};
    const shared = node.children.flatMap((child, index) => {
        const between = lineNumbers(tree, node.children[index - 1]?.to ?? 0, child.from);
        return index && between.length === 1 ? between : [];
    });
    return node.parent
        ? [...lineNumbers(tree, node.from, from), ...lineNumbers(tree, to, to), ...shared]
        : shared;
}

// The lines that an edit may change: those of its nodes and their comments, and the frames around them.
function linesInReach(tree: Tree, { rewritten, opened }: Trial): Set<number> {
    const lines = linesIn(tree.text);
    const own = rewritten.flatMap((node, index) => {
        const before = rewritten[index - 1];
        const follows = before && node.parent?.children[node.parent.children.indexOf(node) - 1] === before;
        const numbers = lineNumbers(tree, follows ? before.to : node.from, node.to);
        for (let at = (numbers[0] ?? 0) - 1; lines[at]?.trim().startsWith("//"); at--) numbers.push(at);
        return numbers;
    });
    const isOneLine = ({ inside }: TreeNode): boolean =>
        !tree.text.slice(inside?.from, inside?.to).includes("\n");
    const frames = [...opened, ...rewritten.flatMap(({ parent }) => parent ?? [])]
        .flatMap((node) => lineage(node).filter((above) => above === node || isOneLine(above)))
        .map((node) => (isLink(node) && node.parent) || node)
        .flatMap((node) => [node, ...node.children.filter(isLink)]);
    return new Set([...own, ...frames.flatMap((node) => frameOf(tree, node))]);
}

function checkUntouchedLines(before: Tree, after: Tree, trial: Trial): void {
    const inReach = linesInReach(before, trial);
    const lines = linesIn(before.text);
    const leadsToEdit = (index: number, step: number): boolean =>
        inReach.has(index) || (lines[index] === "" && leadsToEdit(index + step, step));
    const isBesideEdit = (index: number): boolean =>
        leadsToEdit(index, -1) || leadsToEdit(index, 1) || index === lines.length - 1;
    const left = linesIn(after.text);
    let at = 0;
    for (const [index, line] of lines.entries()) {
        if (inReach.has(index) || (!line && isBesideEdit(index))) continue;
        at = left.indexOf(line, at) + 1;
        assert.ok(at, `line ${index + 1} has changed`);
    }
}

function checkComments(before: Tree, after: Tree, { lost = [] }: Trial): void {
    const texts = ({ text, analysis }: Tree): string[] =>
        analysis.comments.map(({ from, to }) => text.slice(from, to));
    const left = texts(after);
    for (const [index, comment] of texts(before).entries()) {
        const { from } = before.analysis.comments[index] ?? { from: 0 };
        const words = comment.replace(/^\/+ ?/, "");
        if (
            lost.some(
                (node) => (node.from <= from && from < node.to) || node.comment.split("\n").includes(words),
            )
        )
            continue;
        assert.ok(left.includes(comment), `${comment} is lost`);
        left.splice(left.indexOf(comment), 1);
    }
}

function checkStyle(variant: string, original: string, text: string): void {
    assert.equal(text.startsWith("\uFEFF"), original.startsWith("\uFEFF"));
    if (text.trim()) assert.equal(text.endsWith("\n"), original.endsWith("\n"));
    assert.doesNotMatch(text, variant === "windows" ? /(?<!\r)\n|\r(?!\n)/ : /\r/);
    assert.doesNotMatch(text, /[ \t]\r?$/m);
    // A file that has lost all its indented lines has no style left.
    if (variant === "tabs" && /^\t/m.test(original)) assert.doesNotMatch(text, /^\t* /m);
}

function formatted(text: string): string {
    return execFileSync(ploy, ["fmt", "-"], { input: text, encoding: "utf8" });
}

// Gives whether the text is still just as `ploy fmt` has it. An edit does not wrap or unwrap long lines, nor line
// up the comments of its neighbours.
function checkFormat(text: string): boolean {
    const wanted = formatted(text);
    const isWrapped = (line: string): boolean =>
        /\($|[^\w ].*,$|^ *(and|or|[-+*/<>]|then|doing|only|from|where|to) /.test(
            line.replace(/ *\/\/.*/, ""),
        );
    const loosely = (any: string): string => any.replace(/(\S) +\/\//g, "$1 //");
    if (!linesIn(text).some((line) => line.length > 110 || isWrapped(line)))
        assert.equal(loosely(text), loosely(wanted));
    return text === wanted;
}

function describe({ text }: Tree, { name, edit }: Trial): string {
    const shown = edit.changes.map(
        ({ from, to, insert }) =>
            `${text.slice(Math.max(from - 80, 0), from)}«${text.slice(from, to)}|${insert}»${text.slice(to, to + 80)}`,
    );
    return [name, ...shown.slice(0, 4)].join("\n--\n");
}

function check(before: Tree, after: Tree, trial: Trial): void {
    assert.ok(after.analysis.parses);
    assert.deepEqual(foretold(shapeOf(after.root), trial.expected), trial.expected);
    checkUntouchedLines(before, after, trial);
    checkComments(before, after, trial);
    if (trial.name === "extract" && !errorsOf(before).length) assert.deepEqual(errorsOf(after), []);
    if (!trial.selected) return;
    const selected = nodeAt(after, trial.edit.select ?? -1);
    assert.equal(selected.from, trial.edit.select);
    assert.deepEqual(foretold(shapeOf(selected), trial.selected), trial.selected);
    const { key, text } = trial.slot ?? {};
    const isParameterList =
        key === "parameter.new" || (!text && /^(parameter|argument|doing)\.\d/.test(key ?? ""));
    const written = selected.slots.find((slot) => slot.key === key);
    if (key && !isParameterList && written) assert.equal(written.text, text);
}

function drawTrial(tree: Tree, dice: Dice): Trial {
    for (;;) {
        try {
            return new Scene(tree, dice).draw();
        } catch (error) {
            if (!(error instanceof CannotEdit)) throw error;
        }
    }
}

async function editAtRandom(
    studio: Studio,
    path: string,
    variant: string,
    original: string,
    dice: Dice,
): Promise<void> {
    const extensions = [history({ minDepth: EDITS }), EditorState.lineSeparator.of("\n")];
    let state = EditorState.create({ doc: original, extensions });
    const dispatch = (done: Transaction): void => void (state = done.state);
    const texts = [original];
    let tree = await treeOf(studio, original, path);
    let isFormatted = variant === "clean" && formatted(original) === original;
    for (let count = 0; count < EDITS; count++) {
        const trial = drawTrial(tree, dice);
        const text = applyEdit(tree.text, trial.edit);
        try {
            const after = await edited(studio, tree, trial.edit);
            check(tree, after, trial);
            checkStyle(variant, tree.text, text);
            isFormatted &&= checkFormat(text);
            tree = after;
        } catch (error) {
            assert.fail(`${path} (${variant}): ${describe(tree, trial)}\n${String(error)}`);
        }
        if (!trial.edit.changes.length) continue;
        dispatch(state.update({ changes: trial.edit.changes, annotations: isolateHistory.of("full") }));
        assert.equal(state.sliceDoc(), text);
        texts.push(text);
    }
    for (const text of texts.slice(0, -1).reverse())
        assert.equal(undo({ state, dispatch }) && state.sliceDoc(), text);
    while (redo({ state, dispatch }));
    assert.equal(state.sliceDoc(), tree.text);
}

for (const [name, folder] of Object.entries({
    "the examples": join(repository, "examples/scripts"),
    "Nightwatch's minds": join(repository, "games/nightwatch/minds"),
    "the sample": sampleFolder,
    "every kind of node and layout": join(repository, "studio/tests/scripts"),
})) {
    test(`random edits of ${name} give the foretold tree, touch no other line, and can be undone`, async (context) => {
        const studio = await startStudio({ copyOf: folder });
        context.after(() => studio.stop());
        const dice = new Dice(SEED);
        const paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((path) =>
            path.endsWith(".ploy"),
        );
        for (const [index, path] of paths.sort().entries()) {
            const text = readFileSync(join(folder, path), "utf8");
            // Each file is tried clean and in one other way; where there are only a few, in all.
            const variants = Object.entries(VARIANTS).filter(
                (_, at) => !at || paths.length < 3 || at === 1 + ((index + SEED) % 3),
            );
            for (const [variant, convert] of variants)
                await editAtRandom(studio, path, variant, convert(text), dice);
        }
    });
}

test("an edit of a half-written file is either made or refused", async (context) => {
    const studio = await startStudio();
    context.after(() => studio.stop());
    const dice = new Dice(SEED);
    const whole = readFileSync(join(repository, "studio/tests/scripts/everything.ploy"), "utf8");
    for (let count = 0; count < 2 * EDITS; count++) {
        let text = whole;
        for (let cuts = 0; cuts < 12; cuts++) {
            const at = dice.below(text.length);
            text =
                text.slice(0, at) +
                dice.pick(["", "", "{", "}", "(", '"', "#", "\n"]) +
                text.slice(at + dice.below(9));
        }
        const tree = await treeOf(studio, text);
        for (let tries = 0; tries < 20; tries++) {
            const trial = drawTrial(tree, dice);
            const ends = trial.edit.changes.flatMap(({ from, to }) => [from, to]);
            assert.deepEqual(
                [0, ...ends, text.length].sort((a, b) => a - b).slice(1, -1),
                ends,
                describe(tree, trial),
            );
        }
    }
});
