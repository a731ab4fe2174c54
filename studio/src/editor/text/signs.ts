// What is drawn in the text besides it: the selected node, what is running, and breakpoints in the gutter.
import { type Extension, RangeSet, StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, gutter, GutterMarker } from "@codemirror/view";

import type { Range } from "../../protocol/language";
import type { Mark } from "../../workbench";
import { describeStops, type ShownStop } from "../breakpoints";

export interface TextSigns {
    marks: Mark[];
    stops: ShownStop[];
    selected: Range[]; // positions of the document
}

class StopMarker extends GutterMarker {
    constructor(readonly sign: ReturnType<typeof describeStops>) {
        super();
    }

    override eq(other: StopMarker): boolean {
        return other.sign.label === this.sign.label;
    }

    override toDOM(): Node {
        return Object.assign(document.createElement("span"), {
            className: this.sign.look,
            title: this.sign.label,
        });
    }
}

export const setSigns = StateEffect.define<TextSigns>();

function draw(
    doc: Text,
    { marks, stops, selected }: TextSigns,
): { lines: DecorationSet; stops: RangeSet<GutterMarker> } {
    const startOf = (line: number): number => doc.line(Math.max(1, Math.min(line, doc.lines))).from;
    const lines = marks.map(({ kind, line }) =>
        Decoration.line({ class: `mark-${kind}` }).range(startOf(line)),
    );
    const chosen = Decoration.line({ class: "selected-node" });
    for (const { from, to } of selected)
        for (let line = doc.lineAt(from).number; line <= doc.lineAt(to).number; line++)
            lines.push(chosen.range(startOf(line)));
    const markers = [...new Set(stops.map(({ line }) => line))].map((line) =>
        new StopMarker(describeStops(stops.filter((stop) => stop.line === line))).range(startOf(line)),
    );
    return { lines: Decoration.set(lines, true), stops: RangeSet.of(markers, true) };
}

const signsField = StateField.define<ReturnType<typeof draw>>({
    create: () => ({ lines: Decoration.none, stops: RangeSet.empty }),
    update(before, { effects, changes, newDoc }) {
        const signs = effects.find((effect) => effect.is(setSigns))?.value;
        return signs
            ? draw(newDoc, signs)
            : { lines: before.lines.map(changes), stops: before.stops.map(changes) };
    },
    provide: (field) => EditorView.decorations.from(field, ({ lines }) => lines),
});

export function textSigns(onGutter: (line: number, event: MouseEvent) => void): Extension {
    return [
        signsField,
        gutter({
            class: "breakpoint-gutter",
            renderEmptyElements: true,
            markers: (view) => view.state.field(signsField).stops,
            domEventHandlers: {
                click(view, block, event) {
                    onGutter(view.state.doc.lineAt(block.from).number, event as MouseEvent);
                    return true;
                },
            },
        }),
    ];
}
