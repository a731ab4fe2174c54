// The widths of text on cards, known without laying out the page.
import type { Measure } from "./layout";

const LONGEST = 80; // more never fits a card
const MOST_KEPT = 20_000;
const FONTS = { title: ["600 12.5px", "--text-font"], detail: ["11.5px", "--code-font"] } as const; // as in tree.css

function ruler([size, family]: readonly [string, string]): (text: string) => number {
    const widths = new Map<string, number>();
    let context: CanvasRenderingContext2D | null = null;
    return (text) => {
        if (!context) {
            context = document.createElement("canvas").getContext("2d");
            if (context) context.font = `${size} ${getComputedStyle(document.body).getPropertyValue(family)}`;
        }
        if (widths.size > MOST_KEPT) widths.clear();
        const width = widths.get(text) ?? context?.measureText(text).width ?? 0;
        widths.set(text, width);
        return width;
    };
}

const RULERS = { title: ruler(FONTS.title), detail: ruler(FONTS.detail) };

export const measure: Measure = (text, part) => RULERS[part](text.slice(0, LONGEST)) + 1;
