// The control for one slot of a node, by the slot's type.
import type { Completion } from "@codemirror/autocomplete";
import { type ReactElement, useState } from "react";

import type { Slot } from "../../model";
import { CodeInput, type Commit } from "./CodeInput";

interface Props {
    slot: Slot;
    suggest: (text: string, caret: number) => Promise<Completion[]>;
    onCommit: Commit;
}

const UNITS = { s: "seconds", ms: "ms", ticks: "ticks" };
type Unit = keyof typeof UNITS;
const NUMBER = /^\d[\d_]*(\.\d+)?$/;

/** An amount that is no number, and not in ticks, is a `duration` and has no unit. */
function splitTime(text: string): { amount: string; unit: Unit } {
    const [, ticks] = /^(.*\S)\s+ticks?$/s.exec(text) ?? [];
    const [, amount, unit] = /^([\d_.]+)(m?s)$/.exec(text) ?? [];
    return ticks
        ? { amount: ticks, unit: "ticks" }
        : { amount: amount ?? text, unit: unit === "ms" ? "ms" : "s" };
}

function joinTime(typed: string, unit: Unit): string {
    const amount = typed.trim();
    const hasUnit = splitTime(amount).amount !== amount;
    if (amount === "" || hasUnit) return amount;
    if (unit === "ticks") return `${amount} ${amount === "1" ? "tick" : "ticks"}`;
    return NUMBER.test(amount) ? amount + unit : amount;
}

/** Shows a choice at once, while the edit that it asks for is on its way. */
function useHoped<T>(actual: T): [T, (hoped: T, outcome: Promise<unknown>) => void] {
    const [hope, setHope] = useState<{ value: T } | null>(null);
    function hopeFor(value: T, outcome: Promise<unknown>): void {
        const mine = { value };
        setHope(mine);
        void outcome.then(() => setHope((now) => (now === mine ? null : now)));
    }
    return [hope ? hope.value : actual, hopeFor];
}

function TimeInput({ slot, suggest, onCommit }: Props): ReactElement {
    const written = splitTime(slot.text);
    const [unitIfEmpty, setUnitIfEmpty] = useState<Unit>("s");
    const [amount, hopeForAmount] = useHoped(written.amount);
    const [unit, hopeForUnit] = useHoped(slot.text ? written.unit : unitIfEmpty);
    const isDuration = amount !== "" && !NUMBER.test(amount);
    function onAmount(text: string): Promise<boolean> {
        const outcome = onCommit(joinTime(text, unit));
        hopeForAmount(splitTime(text.trim()).amount, outcome);
        return outcome;
    }
    function onUnit(chosen: Unit): void {
        setUnitIfEmpty(chosen);
        if (amount) hopeForUnit(chosen, onCommit(joinTime(amount, chosen)));
    }
    return (
        <div className="paired">
            <CodeInput
                label={slot.label}
                value={written.amount}
                placeholder={slot.placeholder}
                suggest={suggest}
                onCommit={onAmount}
            />
            <select
                aria-label={`Unit of ${slot.label}`}
                value={unit}
                onChange={(event) => onUnit(event.target.value as Unit)}
            >
                {Object.entries(isDuration ? { s: "duration", ticks: UNITS.ticks } : UNITS).map(
                    ([value, name]) => (
                        <option key={value} value={value}>
                            {name}
                        </option>
                    ),
                )}
            </select>
        </div>
    );
}

function Toggle({ slot, onCommit }: Props): ReactElement {
    const [isOn, hopeFor] = useHoped(slot.text !== "");
    return (
        <input
            type="checkbox"
            role="switch"
            aria-label={slot.label}
            checked={isOn}
            onChange={() => hopeFor(!isOn, onCommit(isOn ? "" : "on"))}
        />
    );
}

function Choice({ slot, onCommit }: Props): ReactElement {
    const [chosen, hopeFor] = useHoped(slot.text);
    const choices = new Set([...(slot.isOptional ? [""] : []), ...(slot.choices ?? []), slot.text]);
    return (
        <select
            aria-label={slot.label}
            value={chosen}
            onChange={({ target }) => hopeFor(target.value, onCommit(target.value))}
        >
            {[...choices].map((choice) => (
                <option key={choice} value={choice}>
                    {choice || slot.placeholder || "—"}
                </option>
            ))}
        </select>
    );
}

function TextInput({ slot, suggest, onCommit }: Props): ReactElement {
    return (
        <CodeInput
            label={slot.label}
            value={slot.text}
            placeholder={slot.placeholder}
            isProse={slot.input === "text"}
            isOneWord={slot.input !== "expression"}
            suggest={slot.input === "expression" || slot.choices?.length ? suggest : undefined}
            onCommit={onCommit}
        />
    );
}

/** A `bool` or an enum can be any expression, but while it is a plain value there is a quicker way to change it. */
function ValueInput(props: Props): ReactElement {
    const { slot, onCommit } = props;
    const value = slot.text || (slot.placeholder ?? "");
    const label = `Value of ${slot.label}`;
    const isPlain = slot.choices && (value === "" || slot.choices.includes(value));
    return (
        <div className="paired">
            <TextInput {...props} />
            {isPlain && slot.type === "bool" && (
                <Toggle
                    {...props}
                    slot={{ ...slot, label, text: value === "true" ? "on" : "" }}
                    onCommit={(on) => onCommit(String(on !== ""))}
                />
            )}
            {isPlain && slot.type !== "bool" && (
                <Choice {...props} slot={{ ...slot, label, text: value, isOptional: false }} />
            )}
        </div>
    );
}

export function SlotInput(props: Props): ReactElement {
    const controls = { flag: Toggle, choice: Choice, time: TimeInput, expression: ValueInput };
    const Control = { ...controls, name: TextInput, type: TextInput, text: TextInput }[props.slot.input];
    return <Control {...props} />;
}
