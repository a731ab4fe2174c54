// A toolbar's button for a command.
import type { ReactElement } from "react";

import { IconButton } from "../shell/controls";
import { type CommandName, COMMANDS } from "./commands";
import { useShown } from "./files/documents";
import { showKeys } from "./keys";
import { focusTree } from "./overlay";
import { useTrail } from "./selection";

export function CommandButton({ name }: { name: CommandName }): ReactElement {
    const { label, icon, keys, applies, run, isGlobal } = COMMANDS[name];
    useTrail();
    const isOn = useShown(applies) ?? name === "keys";
    function onClick(): void {
        if (!isGlobal) focusTree();
        run();
    }
    return (
        <IconButton
            icon={icon}
            label={label}
            keys={showKeys(keys[0] ?? "")}
            disabled={!isOn}
            onClick={onClick}
        />
    );
}
