// Giving a pane more of the window, and taking it back.
import { Maximize2, Minimize2 } from "lucide-react";
import { type ReactElement, type RefObject, useRef } from "react";

import { IconButton } from "../../shell/controls";
import { arrange } from "../../shell/panes";
import { useSurface } from "./useSurface";

export interface Enlarging {
    /** For the element that fills the pane. */
    ref: RefObject<HTMLDivElement | null>;
    isLarge: boolean;
    setLarge: (isLarge: boolean) => void;
    button: ReactElement;
}

export function useEnlarging(pane: "side" | "dock"): Enlarging {
    const [ref, { width, height }] = useSurface();
    const [noun, size, room] =
        pane === "side" ? ["column", width, innerWidth] : ["dock", height, innerHeight];
    const isLarge = size > room / 2;
    const sizeBefore = useRef(room * 0.26);
    function setLarge(isWanted: boolean): void {
        if (isWanted === isLarge) return;
        if (isWanted) sizeBefore.current = size + 1; // with the pane's border
        arrange(pane, { size: Math.round(isWanted ? room * 0.64 : sizeBefore.current) });
    }
    const button = (
        <IconButton
            icon={isLarge ? Minimize2 : Maximize2}
            label={`${isLarge ? "Shrink" : "Enlarge"} the ${noun}`}
            onClick={() => setLarge(!isLarge)}
        />
    );
    return { ref, isLarge, setLarge, button };
}
