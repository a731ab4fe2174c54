// The cards and wires that are in view, or nearly so.
import { type ReactElement, useMemo } from "react";
import { useShallow } from "zustand/react/shallow";

import type { Tree, TreeNode } from "../../model";
import { useWorkbench } from "../../workbench";
import { fromSaved, stopsIn, useWaiting } from "../breakpoints";
import { useCamera } from "./camera";
import { useDrag } from "./drag";
import { type Box, type Card, type Layout, overlap, wireTo } from "./layout";
import { NodeCard } from "./NodeCard";
import { MARK_KINDS, markSigns, problemSigns, stopsByCard, stopSigns } from "./signs";

const STEP = 256; // the drawn area moves by about so many pixels, so most frames of a pan draw nothing
const UNORDERED = new Set(["RACE", "ALL", "PICK", "UTILITY"]);

function drawnArea({ x, y, zoom, width, height }: ReturnType<typeof useCamera.getState>): Box {
    const step = STEP * 2 ** Math.round(-Math.log2(zoom));
    const start = (at: number): number => (Math.floor(-at / zoom / step) - 1) * step;
    const size = (room: number): number => (Math.ceil(room / zoom / step) + 3) * step;
    return { x: start(x), y: start(y), width: size(width), height: size(height) };
}

function isNumbered({ node: { family, parent } }: Card): boolean {
    return family === "statement" && !!parent && parent.children.length > 1 && !UNORDERED.has(parent.kind);
}

interface Props {
    path: string;
    tree: Tree;
    layout: Layout;
    selection: TreeNode[];
    collapsed: ReadonlySet<TreeNode>;
}

export function Cards({ path, tree, layout, selection, collapsed }: Props): ReactElement {
    const area = useCamera(useShallow(drawnArea));
    const dragged = useDrag((state) => state.drag?.what);
    const { marks } = useWorkbench(
        useShallow(({ marks, saved, breakpoints }) => ({ marks, saved, breakpoints })),
    );
    useWaiting();

    const problems = useMemo(() => problemSigns(tree, layout), [tree, layout]);
    const stops = stopsByCard(tree, layout, stopsIn(path, tree.text));
    const lit = markSigns(tree, layout, fromSaved(marks, path, tree.text));
    const wires = useMemo(() => {
        const inView = [...layout.cards.values()].filter(
            ({ parent }) => parent && overlap(parent.bounds, area),
        );
        return inView.map((card) => wireTo(card, layout.growth)).join("");
    }, [layout, area]);
    const litWires = (kind: string): string =>
        [...lit.ways].map(([card, each]) => (each === kind ? wireTo(card, layout.growth) : "")).join("");
    const drawn = [...layout.cards.values()].filter(
        (card) => overlap(card, area) || card.node === selection.at(-1),
    );

    return (
        <>
            <div className="backing" style={{ width: layout.bounds.width, height: layout.bounds.height }} />
            <svg className="wires" aria-hidden>
                <path d={wires} />
                {MARK_KINDS.map((kind) => (
                    <path key={kind} data-mark={kind} d={litWires(kind)} />
                ))}
            </svg>
            {drawn.map((card) => {
                const { node, x, y, width, height, level, index, isTall } = card;
                const { kind, category, title, detail, comment } = node;
                return (
                    <NodeCard
                        key={node.key}
                        {...{
                            x,
                            y,
                            width,
                            height,
                            level,
                            index,
                            isTall,
                            kind,
                            category,
                            title,
                            detail,
                            comment,
                        }}
                        {...problems.get(card)}
                        {...stopSigns(stops.get(card))}
                        nodeKey={node.key}
                        mark={lit.cards.get(card)}
                        siblingCount={node.parent?.children.length ?? 1}
                        childCount={node.takes || node.children.length > 0 ? node.children.length : null}
                        isNumbered={isNumbered(card)}
                        isSelected={selection.includes(node)}
                        isCollapsed={collapsed.has(node)}
                        isDragged={node === dragged}
                    />
                );
            })}
        </>
    );
}
