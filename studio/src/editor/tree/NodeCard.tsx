// One node of the tree. It takes only plain values, so that a new tree redraws just the cards that differ.
import { MessageSquare, Minus, Plus } from "lucide-react";
import { memo, type ReactElement } from "react";

import type { Category } from "../../model";
import type { Mark } from "../../workbench";
import { iconOf } from "../looks";
import type { Box } from "./layout";

export interface Signs {
    mark?: Mark["kind"];
    severity?: "error" | "warning";
    problems?: string;
    stopLook?: string;
    stopLabel?: string;
}

interface Props extends Box, Signs {
    nodeKey: string;
    kind: string;
    category: Category;
    title: string;
    detail: string;
    comment: string;
    level: number;
    index: number;
    siblingCount: number;
    isNumbered: boolean;
    isTall: boolean;
    isSelected: boolean;
    isDragged: boolean;
    childCount: number | null; // null if it can have none
    isCollapsed: boolean;
}

export function cardId(key: string): string {
    return `node-${key.replace(/\s/g, "_")}`;
}

function Handle({ childCount, isCollapsed }: Pick<Props, "childCount" | "isCollapsed">): ReactElement | null {
    if (childCount === null) return null;
    if (childCount === 0)
        return (
            <span className="handle adding" data-part="add" title="Add inside">
                <Plus />
            </span>
        );
    return (
        <span className="handle folding" data-part="fold" title={isCollapsed ? "Expand" : "Collapse"}>
            {isCollapsed ? childCount : <Minus />}
        </span>
    );
}

export const NodeCard = memo(function NodeCard(props: Props): ReactElement {
    const { x, y, width, height, title, detail, comment, problems, stopLabel } = props;
    const Icon = iconOf(props.kind, props.category);
    const name = `${title} ${detail}`.trim();
    const notes = [comment, problems, stopLabel, props.mark].filter(Boolean).join("\n");
    return (
        <div
            id={cardId(props.nodeKey)}
            className={`card ${props.category}-hue${props.isTall ? " tall" : ""}${props.isDragged ? " dragged" : ""}`}
            style={{ left: x, top: y, width, height }}
            title={`${name}\n${notes}`.trim()}
            role="treeitem"
            aria-label={name}
            aria-description={notes || undefined}
            aria-level={props.level}
            aria-posinset={props.index + 1}
            aria-setsize={props.siblingCount}
            aria-selected={props.isSelected}
            aria-expanded={props.childCount ? !props.isCollapsed : undefined}
            data-key={props.nodeKey}
            data-order={props.isNumbered ? props.index + 1 : undefined}
            data-mark={props.mark}
            data-severity={props.severity}
        >
            <Icon />
            <span className="card-title">{title}</span>
            {detail && <span className="card-detail">{detail}</span>}
            {comment && <MessageSquare className="card-comment" />}
            <Handle childCount={props.childCount} isCollapsed={props.isCollapsed} />
            {stopLabel && <span className={props.stopLook} data-part="breakpoint" title={stopLabel} />}
            {problems && <span className="card-problem">!</span>}
        </div>
    );
});
