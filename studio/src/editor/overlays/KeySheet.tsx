// The sheet of keys.
import type { ReactElement } from "react";

import { Dialog } from "../../shell/controls";
import { type CommandName, COMMANDS } from "../commands";
import { showKeys } from "../keys";
import { closeOverlay } from "../overlay";

type Line = CommandName | [label: string, ...keys: string[]];

const SECTIONS: Record<string, Line[]> = {
    "Build the tree": ["add", "addAfter", "addBefore", "edit", "wrap", "unwrap", "extract", "remove"],
    Rearrange: ["cut", "copy", "paste", "duplicate", "earlier", "later", "outward", "inward"],
    "Look around": [
        ["Select a neighbour", "Arrows"],
        ["Select several", "Shift+Arrows"],
        ["Menu", "Shift+F10"],
        "stepInto",
        "stepBack",
        "collapse",
        "collapseAll",
        "fit",
        "turn",
        "zoomIn",
        "zoomOut",
    ],
    Anywhere: ["save", "undo", "redo", "breakpoint", "agentBreakpoint", "keys"],
    "Forms and text": [
        ["Suggest", "Ctrl+Space"],
        ["Take a suggestion", "Tab"],
        ["Set a form's value", "Enter"],
        ["Leave a form as it was", "Escape"],
        ["Find and replace", "Ctrl+F"],
        ["Comment out", "Ctrl+/"],
        ["Leave the text", "Escape, Tab"],
    ],
    Debugger: [
        ["Run, pause or go on", "F5"],
        ["Stop", "Shift+F5"],
        ["Restart", "Ctrl+Shift+F5"],
        ["Step a tick", "F10"],
        ["Step back", "F8"],
    ],
};

export function KeySheet(): ReactElement {
    return (
        <Dialog title="Keys" onClose={closeOverlay}>
            <div className="key-sheet">
                {Object.entries(SECTIONS).map(([heading, lines]) => (
                    <section key={heading}>
                        <h3 className="heading">{heading}</h3>
                        {lines.map((line) => {
                            const [label, keys = ""] =
                                typeof line === "string"
                                    ? [COMMANDS[line].label, ...COMMANDS[line].keys]
                                    : line;
                            return (
                                <p key={label}>
                                    {label?.replace("…", "")} <kbd>{showKeys(keys)}</kbd>
                                </p>
                            );
                        })}
                    </section>
                ))}
            </div>
            <footer>
                <a href="licences.txt" target="_blank">
                    Licences of the packages in these pages
                </a>
            </footer>
        </Dialog>
    );
}
