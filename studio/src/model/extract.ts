// Making a strategy of some statements. It is refused wherever a call of that could behave otherwise than they do.
import type { Range, Syntax } from "../protocol/language";
import { CALLABLE, declared, freeName, namesOf } from "./catalogue";
import { insertion, requireStatements, type Stretch, stretchOf } from "./edits";
import { type Fragment, fragmentOf, nested } from "./fragments";
import { editFor } from "./layout";
import { errorsIn } from "./lookup";
import { namedForLater, positionOf, surroundingsAt } from "./surroundings";
import { contains, indexOf, isFork, isOneOf, itemsOf, lineage, nodesWithin, syntaxWithin } from "./syntax";
import { requireName } from "./typed";
import { CannotEdit, type Edit, type Tree, type TreeNode } from "./types";

interface Extraction extends Stretch {
    range: Range;
    routine: TreeNode;
    inner: TreeNode[]; // all that is extracted
    outer: TreeNode[]; // all else in the routine
    free: Syntax[]; // the first use of each variable that is declared outside
}

function refuse(reason: string): never {
    throw new CannotEdit(`This cannot become a strategy: ${reason}.`);
}

// The variable that a statement changes, or a part or item of which.
function changedBy({ kind, syntax }: TreeNode): Syntax | undefined {
    let target = kind === "ASSIGN" || kind === "METHOD" ? syntax.target : undefined;
    while (target?.target) target = target.target;
    return target;
}

function requireNoWayOut({ inner, range, routine, last }: Extraction): void {
    for (const node of inner) {
        const aim = (node.kind === "TRANSITION" ? node.syntax.target : node.syntax)?.refersTo;
        if (aim !== undefined && !contains(range, aim)) refuse(`its \`${node.title}\` leads out of it`);
        if (node.kind === "RELEASE") refuse("`release` ends the holds of its own strategy only");
    }
    // The compiler knows that nothing follows a `fail`, but not that nothing follows a call.
    const returnsLater = itemsOf(routine).some(({ kind, from }) => kind === "RETURN" && from >= last.to);
    const mayEndPath = inner.some((node) => isOneOf(node, "FAIL", "LOOP", "WHILE", "STATES"));
    if (routine.syntax.declared && mayEndPath && !returnsLater)
        refuse(`\`${routine.title}\` could then reach its end without a result`);
}

function requireSteadyVariables({ inner, outer, free, first }: Extraction): void {
    const forks = lineage(first).filter((node) => isOneOf(node, "RACE", "ALL"));
    const runsMeanwhile = (node: TreeNode): boolean =>
        lineage(node).some(
            (above) =>
                above.kind === "ON" ||
                (forks.includes(above.parent ?? above) && !contains(above, first.from)),
        );
    for (const { name, refersTo } of free) {
        const changes = (node: TreeNode): boolean => changedBy(node)?.refersTo === refersTo;
        if (inner.some(changes)) refuse(`it assigns \`${name}\`, which is declared outside it`);
        if (outer.some((node) => changes(node) && runsMeanwhile(node)))
            refuse(`\`${name}\` can change while it runs, and a parameter cannot`);
    }
}

function requireNothingOutlasts({ parent, start, end, routine, inner, outer, last }: Extraction): void {
    const later = syntaxWithin(routine.syntax).filter(({ kind, from }) => kind === "NAME" && from >= last.to);
    const endsBlock = end === itemsOf(parent).length && parent.kind !== "STATE";
    for (const node of parent.children.slice(start, end)) {
        const used = namedForLater(node).find(({ from }) => later.some(({ refersTo }) => refersTo === from));
        if (used) refuse(`\`${used.name}\` is used after it`);
        if (isOneOf(node, "ON", "DEFER", "LISTEN") && !endsBlock)
            refuse(`its \`${node.title}\` lasts until the end of the block`);
    }
    const kept = outer
        .filter(({ kind, from }) => kind === "LISTEN" && from < last.from)
        .map(({ syntax }) => syntax.name);
    const awaited = inner.find(({ kind, syntax }) => kind === "AWAIT" && kept.includes(syntax.name));
    if (awaited)
        refuse(`its \`await\` takes the \`${awaited.syntax.name}\` that a \`listen\` outside it keeps`);
}

function extractionOf(tree: Tree, stretch: Stretch, routine: TreeNode | undefined): Extraction {
    if (!routine || !isOneOf(routine, "STRATEGY", "IDLE"))
        refuse(`\`${routine?.title}\` runs in an instant, and cannot call one`);
    if (routine.parent?.kind === "TEST") refuse("it is part of a test");
    const range = { from: stretch.first.from, to: stretch.last.to };
    const selected = stretch.parent.children.slice(stretch.start, stretch.end);
    const uses = selected
        .flatMap(({ syntax }) => syntaxWithin(syntax))
        .filter(
            ({ kind, refersTo }) => kind === "NAME" && refersTo !== undefined && !contains(range, refersTo),
        )
        .sort((a, b) => a.from - b.from);
    const free = uses.filter(
        (use) => uses.find(({ refersTo, name }) => refersTo === use.refersTo && name === use.name) === use,
    );
    if (errorsIn(tree, routine).length || free.some(({ type }) => !type))
        refuse(`\`${routine.title}\` has errors`);
    const outer = nodesWithin(routine).filter(({ from }) => !contains(range, from));
    return { ...stretch, range, routine, free, outer, inner: selected.flatMap(nodesWithin) };
}

/** Without a name it takes a free one. Selects the call. */
export function extract(tree: Tree, nodes: TreeNode[], name?: string): Edit {
    const { analysis, source } = tree;
    const stretch = stretchOf(nodes);
    requireStatements(tree, stretch, "made a strategy");
    name ??= freeName("Extracted", namesOf(analysis.declarations));
    requireName(name);
    if (declared(analysis, CALLABLE, name)) throw new CannotEdit(`There is already a \`${name}\`.`);

    const { routine, self } = surroundingsAt(tree, positionOf(stretch.first));
    const extraction = extractionOf(tree, stretch, routine);
    requireNoWayOut(extraction);
    requireSteadyVariables(extraction);
    requireNothingOutlasts(extraction);

    const { free, parent, first, last } = extraction;
    const parameters = free.map((use) => `${use.name}: ${use.type}`).join(", ");
    const heading = `strategy ${name}(${parameters})${self === "Agent" ? "" : ` for ${self}`}`;
    // Arms stay arms.
    const headings = isFork(parent) && first !== last ? [heading, parent.title] : [heading];
    const lines = nested(source, headings, fragmentOf(source, first, last).lines);
    const strategy: Fragment = { kind: "STRATEGY", family: "declaration", word: "", lines, start: 0 };
    const call = `${name}(${free.map((use) => use.name).join(", ")})`;
    const after = { parent: tree.root, index: indexOf(lineage(first).at(-2) ?? first) + 1 };
    return editFor(tree, [
        {
            ...stretch,
            fragment: { kind: "CALL", family: "statement", word: "", lines: [call], start: 0 },
            selects: true,
        },
        { ...insertion(strategy, after), selects: false },
    ]);
}
