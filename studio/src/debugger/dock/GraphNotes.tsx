// Beside the graph: the details of what is picked in it, or else the program's loose ends.
import { X } from "lucide-react";
import type { ReactElement } from "react";

import type { Dependencies, Spot } from "../../protocol/language";
import { IconButton, Prose } from "../../shell/controls";
import { useWorkbench } from "../../workbench";
import { PointLink } from "../parts/links";
import type { Edge } from "./graph";

/** A type, or the arrow from it to another. */
export interface Focus {
    type: string;
    other?: string;
}

export function isInFocus({ from, to }: Pick<Edge, "from" | "to">, { type, other }: Focus): boolean {
    return other === undefined ? from === type || to === type : from === type && to === other;
}

function Places({ spots }: { spots: Spot[] }): ReactElement {
    const saved = useWorkbench((workbench) => workbench.saved);
    // A spot has only its line, so it stands for the statement that begins that.
    function columnOf({ path, line }: Spot): number {
        const text = saved.find((file) => file.path === path)?.text.split("\n")[line - 1] ?? "";
        return Math.max(0, text.search(/[^ \t]/)) + 1;
    }
    return (
        <small className="debug-places">
            {spots.map(({ path, line }) => (
                <PointLink key={`${path} ${line}`} point={{ path, line, column: columnOf({ path, line }) }} />
            ))}
        </small>
    );
}

function Edges({ edges }: { edges: Edge[] }): ReactElement {
    return (
        <ul>
            {edges.map(({ from, kind, to, details, places }) => (
                <li key={`${from} ${kind} ${to}`}>
                    {from} <b data-kind={kind}>{kind}</b> {to}
                    {details.length > 0 && (
                        <>
                            : <code>{details.join(", ")}</code>
                        </>
                    )}
                    <Places spots={places} />
                </li>
            ))}
            {!edges.length && <li className="dim">It has nothing to do with others.</li>}
        </ul>
    );
}

function Events({ title, names }: { title: string; names: string[] }): ReactElement {
    return (
        <>
            <h3 className="heading">{title}</h3>
            <p>{names.length ? <code>{names.join(", ")}</code> : <span className="dim">None.</span>}</p>
        </>
    );
}

function LooseEnds({ found }: { found: Dependencies }): ReactElement {
    return (
        <>
            <Events title="Unheard events" names={found.unheard} />
            <Events title="Events that nobody raises" names={found.unraised} />
            <h3 className="heading">Polled conditions</h3>
            <ul>
                {found.polled.map((polled, index) => (
                    <li key={index}>
                        <code>{polled.condition}</code>{" "}
                        <span className="dim">
                            <Prose text={polled.reason} />
                        </span>
                        <Places spots={[polled]} />
                    </li>
                ))}
                {!found.polled.length && <li className="dim">None.</li>}
            </ul>
        </>
    );
}

interface Props {
    found: Dependencies;
    focus: Focus | null;
    onClose: () => void;
}

export function GraphNotes({ found, focus, onClose }: Props): ReactElement {
    return (
        <section className="debug-aside debug-notes" aria-label="Dependencies">
            {focus && (
                <header>
                    <h2 className="clip">{focus.other ? `${focus.type} → ${focus.other}` : focus.type}</h2>
                    <IconButton icon={X} label="Close the details" onClick={onClose} />
                </header>
            )}
            <div className="debug-scroll">
                {focus ? (
                    <Edges edges={found.edges.filter((edge) => isInFocus(edge, focus))} />
                ) : (
                    <LooseEnds found={found} />
                )}
            </div>
        </section>
    );
}
