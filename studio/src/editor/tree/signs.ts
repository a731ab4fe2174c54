// What is drawn on cards besides their nodes: problems, breakpoints and what is running. A collapsed card shows
// those of the nodes that it hides.
import { diagnosticsByNode, nodeAtPoint, nodeByKey, type Tree } from "../../model";
import type { Mark } from "../../workbench";
import { describeStops, type ShownStop } from "../breakpoints";

import { type Card, cardFor, type Layout } from "./layout";
import type { Signs } from "./NodeCard";

const MOST_PROBLEMS = 5;

/** The weakest first, so that a later one paints over it. */
export const MARK_KINDS: Mark["kind"][] = ["covered", "running", "hit"];

function byCard<T>(items: T[], cardOf: (item: T) => Card | undefined): Map<Card, T[]> {
    const groups = new Map<Card, T[]>();
    for (const item of items) {
        const card = cardOf(item);
        if (card && !groups.get(card)?.push(item)) groups.set(card, [item]);
    }
    return groups;
}

export function problemSigns(tree: Tree, layout: Layout): Map<Card, Signs> {
    const groups = byCard([...diagnosticsByNode(tree)], ([key]) =>
        cardFor(layout, nodeByKey(tree, key) ?? tree.root),
    );
    return new Map(
        [...groups].map(([card, entries]) => {
            const all = entries.flatMap(([, diagnostics]) => diagnostics);
            const severity = all.some((each) => each.severity === "error") ? "error" : "warning";
            const lines = all
                .slice(0, MOST_PROBLEMS)
                .map(({ message, hint }) => (hint ? `${message}; ${hint}` : message));
            return [card, { severity, problems: lines.join("\n") }];
        }),
    );
}

export function stopsByCard(tree: Tree, layout: Layout, stops: ShownStop[]): Map<Card, ShownStop[]> {
    return byCard(stops, (stop) => cardFor(layout, nodeAtPoint(tree, stop.line, stop.column)));
}

export function stopSigns(stops: ShownStop[] | undefined): Signs {
    if (!stops) return {};
    const { label, look } = describeStops(stops);
    return { stopLabel: label, stopLook: look };
}

/** `cards` are the marked ones, and `ways` those and all above them. */
export function markSigns(
    tree: Tree,
    layout: Layout,
    marks: Mark[],
): Record<"cards" | "ways", Map<Card, Mark["kind"]>> {
    const [cards, ways] = [new Map<Card, Mark["kind"]>(), new Map<Card, Mark["kind"]>()];
    for (const kind of MARK_KINDS) {
        for (const mark of marks.filter((each) => each.kind === kind)) {
            const card = cardFor(layout, nodeAtPoint(tree, mark.line, mark.column));
            if (card) cards.set(card, kind);
            for (let each = card ?? null; each; each = each.parent) ways.set(each, kind);
        }
    }
    return { cards, ways };
}
