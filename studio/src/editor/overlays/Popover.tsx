// A box at a point of the screen, which takes the focus and closes when it loses that.
import { type ReactElement, type ReactNode, useLayoutEffect, useRef } from "react";

import { closeOverlay, focusTree, type ScreenPoint } from "../overlay";

const MARGIN = 8;

export function Popover({ at, children }: { at: ScreenPoint; children: ReactNode }): ReactElement {
    const box = useRef<HTMLDivElement>(null);
    useLayoutEffect(() => {
        if (!box.current) return;
        const { style, offsetWidth, offsetHeight } = box.current;
        style.left = `${Math.max(MARGIN, Math.min(at.x, innerWidth - offsetWidth - MARGIN))}px`;
        style.top = `${Math.max(MARGIN, Math.min(at.y, innerHeight - offsetHeight - MARGIN))}px`;
        box.current.querySelector<HTMLElement>("input, [role=menu]")?.focus();
    }, [at]);
    return (
        <div
            ref={box}
            className="popover floating"
            tabIndex={-1}
            onKeyDown={({ key }) => key === "Escape" && focusTree()}
            onBlur={({ currentTarget, relatedTarget }) =>
                currentTarget.contains(relatedTarget) || closeOverlay()
            }
            onContextMenu={(event) => event.preventDefault()}
        >
            {children}
        </div>
    );
}
