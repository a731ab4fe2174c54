// Laying out who depends on whom. All that one type does to another is one arrow.
import dagre from "@dagrejs/dagre";

import type { Box } from "../../protocol/game";
import type { Dependencies } from "../../protocol/language";
import type { Spot } from "../parts/useSurface";

export type Edge = Dependencies["edges"][number];

export const sizes = { letter: 7.6, line: 13, node: 26 };

export interface Layout {
    box: Box;
    nodes: (Spot & { name: string; width: number })[];
    arrows: { from: string; to: string; kinds: string[]; path: string; label: Spot }[];
}

/** Through the ends, and rounding off the points between. */
function curve(points: Spot[]): string {
    const steps = points.map(({ x, y }, index) => {
        const next = points[index + 1];
        if (index === 0) return `M${x} ${y}`;
        if (!next) return `L${x} ${y}`;
        const share = index + 2 === points.length ? 0.9 : 0.5;
        return `Q${x} ${y} ${x + (next.x - x) * share} ${y + (next.y - y) * share}`;
    });
    return steps.join("");
}

export function layOutGraph(types: string[], edges: Edge[]): Layout {
    // dagre keeps its nodes in plain objects, so it is given numbers and not the scripts' names.
    const idOf = (name: string): string => `n${types.indexOf(name)}`;
    const graph = new dagre.graphlib.Graph();
    graph.setGraph({ rankdir: "LR", nodesep: 12, edgesep: 8, ranksep: 36 });
    for (const name of types)
        graph.setNode(idOf(name), { width: name.length * sizes.letter + 24, height: sizes.node });

    const pairs = new Map<string, { from: string; to: string; kinds: string[] }>();
    for (const { from, to, kind } of edges) {
        const key = `${idOf(from)} ${idOf(to)}`;
        pairs.set(key, { from, to, kinds: [...(pairs.get(key)?.kinds ?? []), kind] });
    }
    for (const { from, to, kinds } of pairs.values()) {
        const width = Math.max(...kinds.map(({ length }) => length)) * sizes.letter;
        graph.setEdge(idOf(from), idOf(to), { width, height: kinds.length * sizes.line, labelpos: "c" });
    }
    dagre.layout(graph);

    const { width = 1, height = 1 } = types.length ? graph.graph() : {};
    return {
        box: { left: 0, top: 0, right: width, bottom: height },
        nodes: types.map((name) => ({ ...graph.node(idOf(name)), name })),
        arrows: [...pairs.values()].map((pair) => {
            const { points, x, y } = graph.edge(idOf(pair.from), idOf(pair.to));
            return { ...pair, path: curve(points), label: { x: Number(x), y: Number(y) } };
        }),
    };
}
