// Drawing the map.
import type { Field, GameQuestions, Mind } from "../../protocol/game";
import { type Camera, toScreen } from "../parts/useCamera";
import type { Spot } from "../parts/useSurface";
import { figureOf } from "./figures";

export type Dot = Field["agents"][number];

export interface Scene {
    camera: Camera;
    ground: HTMLCanvasElement | null;
    dots: Dot[];
    mind: Mind | null;
    hovered: Dot | null;
}

/** A pixel for each tile. It is grey and clear, so it suits either theme. */
export function paintGround({
    width,
    height,
    rows,
}: GameQuestions["ground"]["gives"]): HTMLCanvasElement | null {
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    const pen = canvas.getContext("2d");
    if (!pen || !width || !height) return null;
    pen.fillStyle = "#808a9a14";
    pen.fillRect(0, 0, width, height);
    pen.fillStyle = "#808a9a70";
    rows.forEach((lengths, y) => {
        let x = 0;
        lengths.forEach((length, index) => {
            if (index % 2) pen.fillRect(x, y, length, 1);
            x += length;
        });
    });
    return canvas;
}

/** In pixels. A few agents are drawn larger than a crowd at the same scale. */
function radiusOf({ camera, dots }: Scene): number {
    const least = dots.length < 40 ? 4.5 : dots.length < 400 ? 2.5 : 1.3;
    return Math.max(least, Math.min(8, camera.scale * 0.42));
}

/** The agent that is nearest to a pixel, if one is within reach of it. */
export function dotAt(camera: Camera, dots: Dot[], at: Spot): Dot | null {
    let nearest: Dot | null = null;
    let least = 12;
    for (const dot of dots) {
        const { x, y } = toScreen(camera, dot[1], dot[2]);
        const distance = Math.hypot(x - at.x, y - at.y);
        if (distance < least) [nearest, least] = [dot, distance];
    }
    return nearest;
}

function drawGrid(pen: CanvasRenderingContext2D, camera: Camera): void {
    const gap = camera.scale * 10 ** Math.ceil(Math.log10(14 / camera.scale));
    const origin = toScreen(camera, 0, 0);
    pen.fillStyle = "#808a9a22";
    for (let x = origin.x % gap; x < camera.width; x += gap) pen.fillRect(Math.round(x), 0, 1, camera.height);
    for (let y = origin.y % gap; y < camera.height; y += gap) pen.fillRect(0, Math.round(y), camera.width, 1);
}

/** The rarest types come last, so that a crowd does not hide them. */
function drawDots(pen: CanvasRenderingContext2D, scene: Scene): void {
    const radius = radiusOf(scene);
    const byType = new Map<number, Dot[]>();
    for (const dot of scene.dots) {
        if (!byType.get(dot[3])?.push(dot)) byType.set(dot[3], [dot]);
    }
    const ratio = pen.getTransform().a;
    pen.save();
    for (const [type, dots] of [...byType].sort((a, b) => b[1].length - a[1].length)) {
        const { colour, shape } = figureOf(type);
        const path = new Path2D(shape);
        pen.fillStyle = colour;
        for (const dot of dots) {
            const { x, y } = toScreen(scene.camera, dot[1], dot[2]);
            if (radius < 2) {
                pen.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
            } else {
                pen.setTransform(radius * ratio, 0, 0, radius * ratio, x * ratio, y * ratio);
                pen.fill(path);
            }
        }
    }
    pen.restore();
}

function drawRing(pen: CanvasRenderingContext2D, { x, y }: Spot, radius: number): void {
    pen.beginPath();
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    pen.stroke();
}

function drawSelection(pen: CanvasRenderingContext2D, scene: Scene): void {
    const { mind, camera } = scene;
    if (!mind?.position) return;
    const self = toScreen(camera, ...mind.position);
    pen.lineWidth = 2;
    drawRing(pen, self, radiusOf(scene) + 4.5);
    pen.lineWidth = 1.25;
    const ties = new Map(mind.frames.flatMap((frame) => frame.ties).map((tie) => [tie.agent?.id, tie]));
    for (const { position } of ties.values()) {
        if (!position) continue;
        const other = toScreen(camera, ...position);
        drawRing(pen, other, radiusOf(scene) + 3);
        pen.setLineDash([4, 3]);
        pen.beginPath();
        pen.moveTo(self.x, self.y);
        pen.lineTo(other.x, other.y);
        pen.stroke();
        pen.setLineDash([]);
    }
}

export function draw(canvas: HTMLCanvasElement, scene: Scene): void {
    const { camera, ground, hovered } = scene;
    const pen = canvas.getContext("2d");
    if (!pen) return;
    const width = Math.round(camera.width * devicePixelRatio);
    const height = Math.round(camera.height * devicePixelRatio);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.clearRect(0, 0, camera.width, camera.height);

    drawGrid(pen, camera);
    if (ground) {
        const { x, y } = toScreen(camera, 0, 0);
        pen.imageSmoothingEnabled = camera.scale < 1;
        pen.drawImage(ground, x, y, ground.width * camera.scale, ground.height * camera.scale);
    }
    drawDots(pen, scene);
    pen.strokeStyle = getComputedStyle(canvas).color;
    drawSelection(pen, scene);
    pen.lineWidth = 1;
    if (hovered) drawRing(pen, toScreen(camera, hovered[1], hovered[2]), radiusOf(scene) + 3);
}
