// Sending an event to the selected agent, or emitting it to all who listen.
import { type FormEvent, type ReactElement, useId, useState } from "react";

import type { GameProgram } from "../../protocol/game";
import { Prose } from "../../shell/controls";
import { useWorkbench } from "../../workbench";
import { command } from "../session/commands";
import { useSession } from "../session/store";
import { reasonOf } from "../session/turns";
import { useAnswer } from "../session/useAnswer";

type GameEvent = GameProgram["events"][number];
type Parameter = GameEvent["parameters"][number];

const examples = new Map([
    ["duration", "1.5s"],
    ["vec2", "vec2(1, 2)"],
    ["vec3", "vec3(1, 2, 3)"],
]);

/** What is left empty has its default. A string is typed bare, and goes as a script writes it. */
function written({ type }: Parameter, text: string): string {
    if (type === "bool") return text || "false";
    return type === "string" && text ? `"${text.replace(/["{}]/g, "$&$&")}"` : text;
}

function AgentNames({ id, search }: { id: string; search: string }): ReactElement {
    const { answer } = useAnswer("agents", { search, skip: 0, most: 20 }, 2000);
    return (
        <datalist id={id}>
            {answer?.agents.map(({ name }) => (
                <option key={name} value={name} />
            ))}
        </datalist>
    );
}

interface InputProps {
    parameter: Parameter;
    text: string;
    onChange: (text: string) => void;
}

function ArgumentInput({ parameter: { type }, text, onChange }: InputProps): ReactElement {
    const id = useId();
    const name = type.replace("?", "");
    const isAgent = useSession(
        ({ program }) => name === "Agent" || program?.types.some((each) => each.name === name),
    );
    if (type === "bool") {
        return (
            <input
                type="checkbox"
                checked={text === "true"}
                onChange={({ target }) => onChange(String(target.checked))}
            />
        );
    }
    return (
        <>
            <input
                className="code"
                type={type === "int" || type === "float" ? "number" : "text"}
                step={type === "float" ? "any" : undefined}
                list={isAgent ? id : undefined}
                placeholder={examples.has(type) ? `such as ${examples.get(type)}` : "default"}
                spellCheck={false}
                value={text}
                onChange={({ target }) => onChange(target.value)}
            />
            {isAgent && <AgentNames id={id} search={text || (name === "Agent" ? "" : `${name}#`)} />}
        </>
    );
}

function Payload({ event }: { event: GameEvent }): ReactElement {
    const selected = useWorkbench((workbench) => workbench.selected);
    const [texts, setTexts] = useState(new Map<string, string>());
    const [isEmitted, setEmitted] = useState(false);
    const [result, setResult] = useState<{ role: "status" | "alert"; text: string } | null>(null);
    const textOf = (parameter: Parameter): string => texts.get(parameter.name) ?? "";
    const receiver = isEmitted ? null : selected;

    async function send(submission: FormEvent): Promise<void> {
        submission.preventDefault();
        const values = event.parameters.map((parameter) => written(parameter, textOf(parameter)));
        try {
            const { tick } = await command("send", {
                agent: receiver?.id,
                event: event.name,
                arguments: values,
            });
            const deed = receiver ? `Sent ${event.name} to ${receiver.name}` : `Emitted ${event.name}`;
            setResult({ role: "status", text: `${deed} at tick ${tick}.` });
        } catch (error) {
            setResult({ role: "alert", text: reasonOf(error) });
        }
    }
    return (
        <form className="debug-form" onSubmit={send}>
            {event.parameters.map((parameter) => (
                <label key={parameter.name}>
                    <span className="clip" title={`${parameter.name}: ${parameter.type}`}>
                        {parameter.name} <span className="dim">{parameter.type}</span>
                    </span>
                    <ArgumentInput
                        parameter={parameter}
                        text={textOf(parameter)}
                        onChange={(text) => setTexts(new Map(texts).set(parameter.name, text))}
                    />
                </label>
            ))}
            <label>
                To
                <select
                    value={receiver ? "one" : "all"}
                    onChange={({ target }) => setEmitted(target.value === "all")}
                >
                    {selected && <option value="one">{selected.name}</option>}
                    <option value="all">All who listen</option>
                </select>
            </label>
            <footer>
                {result && (
                    <p role={result.role}>
                        <Prose text={result.text} />
                    </p>
                )}
                <button className="primary">{receiver ? "Send" : "Emit"}</button>
            </footer>
        </form>
    );
}

export function EventForm(): ReactElement {
    const events = useSession(({ program }) => program?.events);
    const [name, setName] = useState("");
    const event = events?.find((each) => each.name === name) ?? events?.[0];
    if (!events || !event) return <p className="empty">The game has no events.</p>;
    return (
        <section className="debug-events debug-scroll" aria-label="Events">
            <div className="debug-form">
                <label>
                    Event
                    <select value={event.name} onChange={({ target }) => setName(target.value)}>
                        {events.map((each) => (
                            <option key={each.name}>{each.name}</option>
                        ))}
                    </select>
                </label>
            </div>
            <Payload key={event.name} event={event} />
        </section>
    );
}
