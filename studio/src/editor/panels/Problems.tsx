// The compiler's errors and warnings for the whole program.
import { ChevronDown, ChevronUp, CircleAlert, CircleCheck, TriangleAlert } from "lucide-react";
import { type ReactElement, useState } from "react";

import type { Diagnostic } from "../../protocol/language";
import { Prose } from "../../shell/controls";
import { useShown } from "../files/documents";
import { showOffset } from "../selection";
import { inTurn } from "../trees";

const MOST_LISTED = 100;

function counted(count: number, noun: string): string[] {
    return count === 0 ? [] : [`${count} ${noun}${count === 1 ? "" : "s"}`];
}

export function ProblemText({ message, hint }: Pick<Diagnostic, "message" | "hint">): ReactElement {
    return (
        <>
            <Prose text={message} />
            {hint && (
                <span className="dim">
                    <Prose text={`; ${hint}`} />
                </span>
            )}
        </>
    );
}

export function Problems(): ReactElement | null {
    const [isOpen, setIsOpen] = useState(true);
    const problems = useShown(({ tree }) => tree?.analysis.diagnostics);
    const shown = useShown((script) => script.path);
    if (!problems) return null;
    // A half-written file makes errors in others, and its own are the cause.
    const listed = [...problems].sort((a, b) => Number(b.path === shown) - Number(a.path === shown));
    const errors = problems.filter(({ severity }) => severity === "error").length;
    const summary = [...counted(errors, "error"), ...counted(problems.length - errors, "warning")].join(", ");
    return (
        <section className="problems" aria-label="Problems">
            {summary ? (
                <button
                    type="button"
                    className="row"
                    aria-expanded={isOpen}
                    onClick={() => setIsOpen(!isOpen)}
                >
                    <b className="spacer">{summary}</b>
                    {isOpen ? <ChevronDown /> : <ChevronUp />}
                </button>
            ) : (
                <p>
                    <CircleCheck /> No problems
                </p>
            )}
            {summary && isOpen && (
                <div className="list">
                    {listed
                        .slice(0, MOST_LISTED)
                        .map(({ path, from, line, severity, message, hint }, index) => (
                            <button
                                key={index}
                                type="button"
                                className="row"
                                data-severity={severity}
                                onClick={() => inTurn(() => showOffset(path, from))}
                            >
                                {severity === "error" ? <CircleAlert /> : <TriangleAlert />}
                                <span>
                                    <span className="problem-place">
                                        {path}:{line}
                                    </span>
                                    <ProblemText message={message} hint={hint} />
                                </span>
                            </button>
                        ))}
                </div>
            )}
        </section>
    );
}
