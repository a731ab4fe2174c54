// The scripts' constants, which can be tuned without a reload.
import { Undo2 } from "lucide-react";
import { type ReactElement, useState } from "react";

import { IconButton, Prose, SearchBox } from "../../shell/controls";
import { command, orToast } from "../session/commands";
import { useSession } from "../session/store";
import { ValueRow } from "./ValueRow";

function untune(name: string): Promise<void> {
    return orToast(`${name} could not be set back.`, command("setConstant", { name, text: null }));
}

export function Tunables(): ReactElement {
    const constants = useSession(({ program }) => program?.constants);
    const [search, setSearch] = useState("");
    if (!constants?.length) return <p className="empty">The scripts have no constants.</p>;
    const shown = constants.filter(({ name, doc }) =>
        `${name} ${doc}`.toLowerCase().includes(search.toLowerCase()),
    );
    return (
        <>
            <div className="debug-filters">
                <SearchBox label="Find a tunable" value={search} onSearch={setSearch} />
            </div>
            <section className="debug-tunables debug-scroll" aria-label="Tunables">
                {shown.map((constant) => (
                    <div key={constant.name} data-tuned={constant.isTuned}>
                        <ValueRow
                            value={constant}
                            onSet={(text) => command("setConstant", { name: constant.name, text })}
                        >
                            {constant.isTuned && (
                                <IconButton
                                    icon={Undo2}
                                    label={`Use the script's value of ${constant.name}`}
                                    onClick={() => untune(constant.name)}
                                />
                            )}
                        </ValueRow>
                        {constant.doc && (
                            <small className="dim">
                                <Prose text={constant.doc} />
                            </small>
                        )}
                    </div>
                ))}
                {!shown.length && <p className="empty">No tunable matches.</p>}
            </section>
        </>
    );
}
