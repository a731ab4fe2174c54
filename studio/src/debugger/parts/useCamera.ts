// Panning and zooming over a plane, for the map and the graph.
import { type KeyboardEvent, type RefObject, useState } from "react";

import type { Box } from "../../protocol/game";
import { type DragHandlers, useDrag } from "./useDrag";
import { magnification, type Size, type Spot, useSurface } from "./useSurface";

/** The point of the plane that is in the middle, and the pixels to a unit. */
export interface Camera extends Spot, Size {
    scale: number;
}

export function toScreen(camera: Camera, x: number, y: number): Spot {
    return {
        x: (x - camera.x) * camera.scale + camera.width / 2,
        y: (y - camera.y) * camera.scale + camera.height / 2,
    };
}

export function toPlane(camera: Camera, x: number, y: number): Spot {
    return {
        x: (x - camera.width / 2) / camera.scale + camera.x,
        y: (y - camera.height / 2) / camera.scale + camera.y,
    };
}

interface Options {
    /** What is shown until the camera is moved, at no more than `homeScale`. */
    home: Box;
    homeScale: number;
    /** A point to stay on. A pan calls `onPan`, which can let it go. */
    centre?: Spot | null;
    onPan?: () => void;
    onClick?: (at: Spot) => void;
}

export interface CameraControls {
    camera: Camera;
    zoom: (factor: number) => void;
    fit: () => void;
    /** For the element. */
    surface: DragHandlers & {
        ref: RefObject<HTMLDivElement | null>;
        tabIndex: number;
        onKeyDown: (event: KeyboardEvent) => void;
    };
}

const margin = 12;
const arrows: Record<string, Spot> = {
    ArrowLeft: { x: 40, y: 0 },
    ArrowRight: { x: -40, y: 0 },
    ArrowUp: { x: 0, y: 40 },
    ArrowDown: { x: 0, y: -40 },
};
const zooms: Record<string, number> = { "+": 1.5, "=": 1.5, "-": 1 / 1.5 };

function fitted(home: Box, size: Size, most: number): Camera {
    const across = Math.max(1, size.width - 2 * margin) / (home.right - home.left);
    const down = Math.max(1, size.height - 2 * margin) / (home.bottom - home.top);
    const scale = Math.min(across, down, most);
    return { ...size, x: (home.left + home.right) / 2, y: (home.top + home.bottom) / 2, scale };
}

export function useCamera({ home, homeScale, centre, onPan, onClick }: Options): CameraControls {
    const [moved, setMoved] = useState<Camera | null>(null);
    const [ref, size] = useSurface((event, at) => {
        event.preventDefault();
        zoom(magnification(event), at);
    });
    const atHome = fitted(home, size, homeScale);
    const camera = { ...(moved ?? atHome), ...size, ...centre };

    // Several events can come between two renderings, so each builds on the one before.
    function move(change: (from: Camera) => Camera): void {
        setMoved((old) => change({ ...(old ?? atHome), ...size, ...centre }));
    }
    function zoom(factor: number, at: Spot = { x: size.width / 2, y: size.height / 2 }): void {
        move((from) => {
            const scale = Math.max(atHome.scale / 8, Math.min(homeScale * 8, from.scale * factor));
            const before = toPlane(from, at.x, at.y);
            const after = toPlane({ ...from, scale }, at.x, at.y);
            return { ...from, scale, x: from.x + before.x - after.x, y: from.y + before.y - after.y };
        });
    }
    function pan(by: Spot): void {
        move((from) => ({ ...from, x: from.x - by.x / from.scale, y: from.y - by.y / from.scale }));
        onPan?.();
    }
    function onKeyDown(event: KeyboardEvent): void {
        const arrow = arrows[event.key];
        const factor = zooms[event.key];
        if (event.ctrlKey || event.metaKey || event.altKey || !(arrow ?? factor)) return;
        event.preventDefault();
        if (arrow) pan(arrow);
        if (factor) zoom(factor);
    }
    const drag = useDrag((at, last) => pan({ x: at.x - last.x, y: at.y - last.y }), onClick);
    return { camera, zoom, fit: () => setMoved(null), surface: { ...drag, ref, tabIndex: 0, onKeyDown } };
}
