// What is seen of a drag: the line in the tree, and the label at the pointer.
import type { CSSProperties, ReactElement } from "react";

import { useDrag } from "./drag";
import type { Box } from "./layout";

function styleOf({ x, y, width, height }: Box): CSSProperties {
    return { left: x, top: y, width, height };
}

export function DropIndicator(): ReactElement | null {
    const drop = useDrag((state) => state.drag?.drop);
    if (!drop) return null;
    if ("wrapped" in drop) return <div className="drop-around" style={styleOf(drop.wrapped.bounds)} />;
    return (
        <>
            {drop.parent && <div className="drop-parent" style={styleOf(drop.parent)} />}
            <div className="drop-line" style={styleOf(drop.line)} />
        </>
    );
}

export function DragLabel(): ReactElement | null {
    const drag = useDrag((state) => state.drag);
    if (!drag) return null;
    return (
        <div className={`drag-cover${drag.drop ? "" : " refusing"}`}>
            <div className="drag-label floating" style={{ left: drag.at.x + 16, top: drag.at.y + 16 }}>
                <b>{drag.what.title}</b> <span className="dim">{drag.drop?.label}</span>
            </div>
        </div>
    );
}
