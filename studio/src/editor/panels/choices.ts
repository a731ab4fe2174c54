// Which templates a palette lists, and in what order.
import { type Category, type Template, templates, type Tree, type TreeNode } from "../../model";
import { firstFit, positionsBy, type Relation } from "../placing";

export type Purpose = Relation | "wrap";

const HEADINGS: Record<Category, string> = {
    declaration: "Declarations",
    composite: "Composites",
    branch: "Branches",
    decorator: "Decorators",
    call: "Calls",
    wait: "Waits",
    event: "Events",
    effect: "Effects",
    data: "Data",
    error: "Others",
};

const MEMBERS = "In an agent";

export interface Choice {
    template: Template;
    heading: string;
    fits: boolean;
}

function headingOf({ source, family, category }: Template): string {
    if (source !== "language") return source === "project" ? "This project" : "The game";
    return family === "member" ? MEMBERS : HEADINGS[category];
}

/** Lower is better, and null is no match. */
function rank({ title, doc }: Template, query: string): number | null {
    const name = title.toLowerCase();
    const words = query.toLowerCase().split(/\s+/);
    const tests = [
        title === query,
        name === query.toLowerCase(),
        name.startsWith(query.toLowerCase()),
        words.every((word) => name.includes(word)),
        words.every((word) => `${name} ${doc.toLowerCase()}`.includes(word)),
    ];
    return tests.includes(true) ? tests.indexOf(true) : null;
}

const known = new WeakMap<Tree, Template[]>();

export function choicesFor(tree: Tree, selection: TreeNode[], purpose: Purpose, typed: string): Choice[] {
    const all = known.get(tree) ?? templates(tree.analysis);
    known.set(tree, all);
    const node = selection.at(-1);
    const positions = purpose === "wrap" ? [] : positionsBy(tree, node, purpose);
    /** How far from the selection it would land, or -1. */
    function remoteness(template: Template): number {
        if (purpose === "wrap") return template.canWrap && node?.family === "statement" ? 0 : -1;
        const position = firstFit(tree, template, positions);
        return position ? positions.indexOf(position) : -1;
    }
    const query = typed.trim();
    const found = all.flatMap((template) => {
        const score = query ? rank(template, query) : 0;
        return score === null
            ? []
            : [{ template, heading: headingOf(template), score, far: remoteness(template) }];
    });
    // Outside code, members and declarations lead. Otherwise the order stays, or the list would jump about.
    const fitting = new Set(found.filter(({ far }) => far >= 0).map(({ heading }) => heading));
    const isInCode = found.some(({ far, template }) => far >= 0 && template.kind === "WAIT");
    const first = isInCode ? [] : [MEMBERS, HEADINGS.declaration].filter((heading) => fitting.has(heading));
    const headings = [...new Set([...first, ...found.map(({ heading }) => heading)])];
    found.sort((a, b) =>
        query
            ? Number(a.far < 0) - Number(b.far < 0) || a.score - b.score || a.far - b.far
            : headings.indexOf(a.heading) - headings.indexOf(b.heading),
    );
    return found.map(({ template, heading, far }) => ({
        template,
        heading: query ? "" : heading,
        fits: far >= 0,
    }));
}
