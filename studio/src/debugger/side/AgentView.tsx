// The selected agent: its stack and its fields.
import { X } from "lucide-react";
import type { ReactElement } from "react";

import { IconButton } from "../../shell/controls";
import { useWorkbench } from "../../workbench";
import { command } from "../session/commands";
import { select } from "../session/selection";
import { useSession } from "../session/store";
import { Stack } from "./Stack";
import { ValueRow } from "./ValueRow";

export function AgentView(): ReactElement {
    const selected = useWorkbench((workbench) => workbench.selected);
    const mind = useSession((session) => session.mind);
    if (!selected) return <p className="empty">Pick an agent on the map or in the list.</p>;
    return (
        <>
            <header className="debug-agent">
                <h2 className="clip">{selected.name}</h2>
                <span className="spacer" />
                <IconButton icon={X} label="Select no agent" onClick={() => select(null)} />
            </header>
            {mind && !mind.isAlive && (
                <p className="empty">
                    {selected.name} is not alive at this tick. Its timeline shows when it was.
                </p>
            )}
            {mind?.isAlive && (
                <>
                    <Stack frames={mind.frames} />
                    {mind.fields.length > 0 && (
                        <section className="debug-fields debug-scroll" aria-label="Fields" key={selected.id}>
                            <h3 className="heading">Fields</h3>
                            {mind.fields.map((value) => (
                                <ValueRow
                                    key={value.name}
                                    value={value}
                                    onSet={(text) =>
                                        command("setField", { agent: selected.id, name: value.name, text })
                                    }
                                />
                            ))}
                        </section>
                    )}
                </>
            )}
        </>
    );
}
