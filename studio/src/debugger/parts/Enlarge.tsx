// A button that gives a pane more of the window, and takes it back.
import { Maximize2, Minimize2 } from "lucide-react";
import { type MouseEvent, type ReactElement, useState } from "react";

import { IconButton } from "../../shell/controls";
import { arrange } from "../../shell/panes";

export function Enlarge({ pane }: { pane: "side" | "dock" }): ReactElement {
    const [sizeBefore, setSizeBefore] = useState<number | null>(null);
    function onClick(event: MouseEvent): void {
        const box = event.currentTarget.closest(".pane")?.getBoundingClientRect();
        const large = Math.round(pane === "side" ? innerWidth * 0.6 : innerHeight * 0.7);
        arrange(pane, { size: sizeBefore ?? large });
        setSizeBefore(sizeBefore === null && box ? box[pane === "side" ? "width" : "height"] : null);
    }
    const isLarge = sizeBefore !== null;
    return (
        <IconButton
            icon={isLarge ? Minimize2 : Maximize2}
            label={`${isLarge ? "Shrink" : "Enlarge"} the ${pane === "side" ? "column" : "dock"}`}
            onClick={onClick}
        />
    );
}
