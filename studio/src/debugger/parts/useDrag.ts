// Telling a drag from a click.
import { type PointerEvent, useRef } from "react";

import { type Spot, spotIn } from "./useSurface";

/** Pixels that a click may move. */
const slack = 4;

type Handler = (event: PointerEvent) => void;

export interface DragHandlers {
    onPointerDown: Handler;
    onPointerMove: Handler;
    onPointerUp: Handler;
    onPointerCancel: Handler;
}

/** The pointer is captured only once it drags, so buttons inside the element still get their clicks. */
export function useDrag(
    onDrag: (at: Spot, last: Spot) => void,
    onClick?: (at: Spot, target: EventTarget) => void,
): DragHandlers {
    const press = useRef<{ last: Spot; isDrag: boolean }>(null);
    return {
        onPointerDown(event) {
            if (event.button === 0)
                press.current = { last: spotIn(event.currentTarget, event), isDrag: false };
        },
        onPointerMove(event) {
            if (!event.buttons) press.current = null;
            if (!press.current) return;
            const { last, isDrag } = press.current;
            const at = spotIn(event.currentTarget, event);
            if (!isDrag && Math.hypot(at.x - last.x, at.y - last.y) < slack) return;
            event.currentTarget.setPointerCapture(event.pointerId);
            press.current = { last: at, isDrag: true };
            onDrag(at, last);
        },
        onPointerUp(event) {
            if (press.current?.isDrag === false) onClick?.(press.current.last, event.target);
            press.current = null;
        },
        onPointerCancel() {
            press.current = null;
        },
    };
}
