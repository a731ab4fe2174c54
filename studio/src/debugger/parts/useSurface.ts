// An element that is drawn to its size, and that the wheel moves.
import { type RefObject, useEffect, useLayoutEffect, useRef, useState } from "react";

export interface Size {
    width: number;
    height: number;
}

export interface Spot {
    x: number;
    y: number;
}

/** In pixels from the element's corner. */
export function spotIn(element: Element, event: { clientX: number; clientY: number }): Spot {
    const { left, top } = element.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
}

/** By how much a turn of the wheel magnifies. A pinch comes as a small turn with Ctrl. */
export function magnification(event: WheelEvent): number {
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    return Math.exp(-Math.max(-120, Math.min(120, pixels * (event.ctrlKey ? 4 : 1))) / 400);
}

/** The element must be there for as long as the component is. */
export function useSurface(
    onWheel?: (event: WheelEvent, at: Spot) => void,
): [ref: RefObject<HTMLDivElement | null>, size: Size] {
    const ref = useRef<HTMLDivElement>(null);
    const [size, setSize] = useState<Size>({ width: 1, height: 1 });
    useLayoutEffect(() => {
        const element = ref.current;
        if (!element) return;
        const measure = (): void =>
            setSize({ width: element.clientWidth || 1, height: element.clientHeight || 1 });
        const observer = new ResizeObserver(measure);
        observer.observe(element);
        measure();
        return () => observer.disconnect();
    }, []);
    // React's own listener is passive, so it could not keep the page from scrolling or zooming.
    useEffect(() => {
        const element = ref.current;
        if (!element || !onWheel) return;
        const listener = (event: WheelEvent): void => onWheel(event, spotIn(element, event));
        element.addEventListener("wheel", listener, { passive: false });
        return () => element.removeEventListener("wheel", listener);
    }, [onWheel]);
    return [ref, size];
}
