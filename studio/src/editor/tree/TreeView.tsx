// The tree of the shown script, on a surface that pans and zooms.
import { type ReactElement, useEffect, useLayoutEffect, useRef } from "react";
import { useShallow } from "zustand/react/shallow";

import { useWorkbench } from "../../workbench";
import { pastedLater } from "../clipboard";
import { COMMANDS, onShown } from "../commands";
import { pasteText } from "../edits";
import { shownScript, useScripts } from "../files/documents";
import { onTreeKey } from "../keys";
import { TREE_ID } from "../overlay";
import { bringIntoView, keepCardInView, layoutOf, panBy, shownLayout, useCamera } from "./camera";
import { Cards } from "./Cards";
import { DropIndicator } from "./DragViews";
import { cardId } from "./NodeCard";
import { onDoubleClick, onMenu, onPress, onWheel } from "./pointer";

const SMALLEST_LEGIBLE_ZOOM = 0.3;

function showSelection(): void {
    const node = shownScript()?.selection.at(-1);
    const card = node && shownLayout()?.cards.get(node);
    if (!card) return panBy(0, 0);
    const { x, y } = card.parent ?? card;
    const isRight = useCamera.getState().growth === "right";
    bringIntoView(
        card,
        isRight
            ? { ...card.bounds, x, width: 0 }
            : { ...card.bounds, y, height: card.bounds.height + card.y - y },
    );
}

/** Browsers differ in where they send a paste that is meant for no text field, so this hears them all. */
function onPaste(event: ClipboardEvent): void {
    if (document.activeElement?.id !== TREE_ID) return;
    event.preventDefault();
    event.stopPropagation();
    const text = pastedLater(event.clipboardData?.getData("text/plain") ?? "");
    onShown(({ path }) => text() && pasteText(path, text(), "near"));
}

export function TreeView(): ReactElement {
    const path = useWorkbench((state) => state.path) ?? "";
    const { tree, selection, collapsed, turn, isStale } = useScripts(
        useShallow(({ scripts }) => {
            const { tree, selection, collapsed, turn, text } = scripts.get(path) ?? {};
            return { tree, selection, collapsed, turn, isStale: tree?.text !== text };
        }),
    );
    const growth = useCamera((state) => state.growth);
    const view = useRef<HTMLDivElement>(null);
    const slide = useRef<HTMLDivElement>(null);
    const surface = useRef<HTMLDivElement>(null);

    // A pan only slides a layer, without React or painting. The zoom is inside that layer, so text stays sharp.
    useLayoutEffect(() => {
        function place({ x, y, zoom }: ReturnType<typeof useCamera.getState>): void {
            slide.current?.style.setProperty("transform", `translate(${x}px, ${y}px)`);
            surface.current?.style.setProperty("transform", `scale(${zoom})`);
            surface.current?.classList.toggle("far", zoom < SMALLEST_LEGIBLE_ZOOM);
        }
        place(useCamera.getState());
        return useCamera.subscribe(place);
    }, []);

    useEffect(() => {
        const element = view.current;
        if (!element) return;
        const ended = new AbortController();
        element.addEventListener("wheel", onWheel, { passive: false, signal: ended.signal });
        addEventListener("paste", onPaste, { capture: true, signal: ended.signal });
        const observer = new ResizeObserver(() => {
            useCamera.setState({ width: element.clientWidth, height: element.clientHeight });
            showSelection();
        });
        observer.observe(element);
        return () => {
            ended.abort();
            observer.disconnect();
        };
    }, []);

    useLayoutEffect(showSelection, [turn, growth]);
    useLayoutEffect(keepCardInView, [tree, collapsed]);

    const focused = selection?.at(-1);
    return (
        <div
            ref={view}
            id={TREE_ID}
            className={`tree grows-${growth}`}
            role="tree"
            aria-label="Tree"
            aria-multiselectable
            aria-busy={isStale}
            aria-activedescendant={focused && cardId(focused.key)}
            tabIndex={0}
            onKeyDown={(event) => onTreeKey(event.nativeEvent)}
            onPointerDown={(event) => onPress(event.nativeEvent)}
            onDoubleClick={(event) => onDoubleClick(event.nativeEvent)}
            onContextMenu={(event) => onMenu(event.nativeEvent)}
        >
            <div ref={slide} className="slide">
                <div ref={surface} className="surface">
                    {tree && selection && collapsed && (
                        <Cards
                            {...{ path, tree, selection, collapsed }}
                            layout={layoutOf(tree, collapsed, growth)}
                        />
                    )}
                    <DropIndicator />
                </div>
            </div>
            {tree?.root.children.length === 0 && (
                <p className="tree-hint">
                    This file is empty. Begin with an <b>agent</b>: take one from the palette, or press{" "}
                    <kbd>{COMMANDS.add.keys[0]}</kbd>.
                </p>
            )}
        </div>
    );
}
