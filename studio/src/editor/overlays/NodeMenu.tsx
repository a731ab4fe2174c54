// The tree's context menu.
import type { KeyboardEvent, ReactElement } from "react";

import { type CommandName, COMMANDS } from "../commands";
import { useShown } from "../files/documents";
import { showKeys } from "../keys";
import { focusTree } from "../overlay";

const SECTIONS: CommandName[][] = [
    ["edit", "stepInto", "stepBack", "collapse"],
    ["add", "addBefore", "addAfter", "wrap", "unwrap", "extract"],
    ["cut", "copy", "paste", "duplicate", "remove"],
    ["breakpoint", "agentBreakpoint"],
];

function onKeyDown(event: KeyboardEvent<HTMLElement>): void {
    const items = [...event.currentTarget.querySelectorAll("button")];
    const index = items.findIndex((item) => item === document.activeElement);
    const next = { ArrowDown: (index + 1) % items.length, ArrowUp: Math.max(index, 0) - 1, Home: 0, End: -1 }[
        event.key
    ];
    if (next !== undefined) items.at(next)?.focus();
}

export function NodeMenu(): ReactElement {
    const script = useShown((shown) => shown);
    const sections = SECTIONS.map((names) =>
        names.map((name) => COMMANDS[name]).filter(({ applies }) => script && applies(script)),
    );
    return (
        <div className="menu" role="menu" aria-label="Node" tabIndex={-1} onKeyDown={onKeyDown}>
            {sections.map((commands, index) => (
                <div key={index} role="group">
                    {commands.map(({ label, icon: Icon, keys, run }) => (
                        <button
                            key={label}
                            type="button"
                            className="row"
                            role="menuitem"
                            aria-label={label}
                            onClick={() => {
                                focusTree();
                                run();
                            }}
                        >
                            <Icon className="dim" />
                            <span className="spacer">{label}</span>
                            <span className="dim">{showKeys(keys[0] ?? "")}</span>
                        </button>
                    ))}
                </div>
            ))}
        </div>
    );
}
