// A field or a tunable, which can be typed over while the game runs.
import { ArrowRight } from "lucide-react";
import { type KeyboardEvent, type ReactElement, type ReactNode, useId, useState } from "react";

import type { Value } from "../../protocol/game";
import { IconButton, Prose } from "../../shell/controls";
import { select } from "../session/selection";
import { reasonOf } from "../session/turns";

interface Props {
    value: Value;
    onSet: (text: string) => Promise<unknown>;
    children?: ReactNode;
}

export function ValueRow({ value, onSet, children }: Props): ReactElement {
    const { name, type, agent, canSet } = value;
    const id = useId();
    // While there is a draft, the game's own changes do not disturb the typing.
    const [draft, setDraft] = useState<{ text: string; isTyped: boolean } | null>(null);
    const [error, setError] = useState<string | null>(null);

    function drop(): void {
        setDraft(null);
        setError(null);
    }
    const set = (text: string): Promise<void> => onSet(text).then(drop, (why) => setError(reasonOf(why)));
    function commit(): void {
        if (!draft?.isTyped) return drop();
        setDraft({ ...draft, isTyped: false });
        void set(draft.text);
    }
    function onKeyDown({ key }: KeyboardEvent): void {
        if (key === "Enter") commit();
        if (key === "Escape") drop();
    }
    return (
        <div className="debug-value">
            <label htmlFor={id} className="code clip" title={`${name}: ${type}`}>
                {name}
            </label>
            {type === "bool" ? (
                <input
                    id={id}
                    type="checkbox"
                    checked={value.text === "true"}
                    disabled={!canSet}
                    onChange={({ target }) => set(String(target.checked))}
                />
            ) : (
                <input
                    id={id}
                    className="code"
                    spellCheck={false}
                    autoComplete="off"
                    readOnly={!canSet}
                    aria-invalid={error !== null}
                    value={draft?.text ?? value.text}
                    onFocus={() => canSet && setDraft(draft ?? { text: value.text, isTyped: false })}
                    onChange={({ target }) => setDraft({ text: target.value, isTyped: true })}
                    onBlur={commit}
                    onKeyDown={onKeyDown}
                />
            )}
            {agent && (
                <IconButton icon={ArrowRight} label={`Select ${agent.name}`} onClick={() => select(agent)} />
            )}
            {children}
            {error && (
                <p role="alert">
                    <Prose text={error} />
                </p>
            )}
        </div>
    );
}
