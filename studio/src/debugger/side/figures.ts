// The shape and colour of each type of agent. The colours read on both a light and a dark ground.

const colours = [
    "#4f7fe0",
    "#e8903a",
    "#43a85c",
    "#e0555a",
    "#9d6fe8",
    "#2db3b3",
    "#d9b420",
    "#e873b4",
    "#a0785a",
];

/** As SVG paths of about radius 1. There are 5 to the 9 colours, so 45 types differ in one or the other. */
const shapes = [
    "M-1 0A1 1 0 1 0 1 0A1 1 0 1 0 -1 0",
    "M-.9 -.9H.9V.9H-.9Z",
    "M0 -1.2L1.15 .9H-1.15Z",
    "M0 -1.25L1.15 0L0 1.25L-1.15 0Z",
    "M0 1.2L1.15 -.9H-1.15Z",
];

export interface Figure {
    colour: string;
    shape: string;
}

export function figureOf(type: number): Figure {
    return { colour: colours[type % colours.length] ?? "gray", shape: shapes[type % shapes.length] ?? "" };
}
