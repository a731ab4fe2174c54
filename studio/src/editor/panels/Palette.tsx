// The searchable list of what can be added: in the sidebar, and in a popover by the selected node.
import {
    Fragment,
    type KeyboardEvent,
    memo,
    type ReactElement,
    useDeferredValue,
    useEffect,
    useId,
    useMemo,
    useState,
} from "react";

import { CannotEdit, type Category, type Template } from "../../model";
import { Prose } from "../../shell/controls";
import { askForName, onShown } from "../commands";
import { add, wrapIn } from "../edits";
import { useShown } from "../files/documents";
import { iconOf } from "../looks";
import { focusTree } from "../overlay";
import { startDrag } from "../tree/drag";
import { choicesFor, type Purpose } from "./choices";

interface RowProps {
    id: string;
    index: number;
    kind: string;
    title: string;
    category: Category;
    isActive: boolean;
    fits: boolean;
}

const Row = memo(function Row({ id, index, kind, title, category, isActive, fits }: RowProps): ReactElement {
    const Icon = iconOf(kind, category);
    return (
        <li
            id={id}
            className={`row ${category}-hue${fits ? "" : " unfit"}`}
            role="option"
            aria-selected={isActive}
            data-index={index}
        >
            <Icon />
            <span className="clip">{title}</span>
        </li>
    );
});

function indexAt({ target }: { target: EventTarget }): number {
    return Number((target as Element).closest<HTMLElement>("[data-index]")?.dataset.index ?? -1);
}

interface Props {
    purpose: Purpose;
    label: string;
    onDone?: () => void; // a popover's; it lists only what fits
}

export function Palette({ purpose, label, onDone }: Props): ReactElement {
    const id = useId();
    const [query, setQuery] = useState("");
    const [active, setActive] = useState(onDone ? 0 : -1);
    const tree = useShown((script) => script.tree);
    const selection = useShown((script) => script.selection);
    const subject = useDeferredValue(useMemo(() => ({ tree, selection }), [tree, selection]));
    const isPopover = onDone !== undefined;
    const choices = useMemo(() => {
        const all = subject.tree ? choicesFor(subject.tree, subject.selection ?? [], purpose, query) : [];
        return all.filter(({ fits }) => fits || !isPopover);
    }, [subject, purpose, query, isPopover]);
    useEffect(() => {
        document.getElementById(`${id}-${active}`)?.scrollIntoView({ block: "nearest" });
    }, [id, active, query]);

    /** Without a template it takes the best match, judged when its turn comes. */
    function choose(chosen?: Template, then?: () => void): void {
        onDone?.();
        focusTree();
        onShown(async ({ path, tree, selection }) => {
            const template =
                chosen ?? choicesFor(tree, selection, purpose, query).find(({ fits }) => fits)?.template;
            if (!template) throw new CannotEdit(`Nothing like “${query}” fits here.`);
            await (purpose === "wrap" ? wrapIn(path, template) : add(path, template, purpose));
            then?.();
        });
    }
    function onKeyDown(event: KeyboardEvent): void {
        const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
        if (step) setActive(Math.max(0, Math.min(active + step, choices.length - 1)));
        else if (event.key === "Enter" && active >= 0)
            choose(active === 0 && query ? undefined : choices[active]?.template);
        else if (event.key === "Escape" && !onDone) setQuery("");
        else return;
        event.preventDefault();
    }
    const described = choices[active]?.template;
    return (
        <div className="palette">
            <input
                type="search"
                role="combobox"
                aria-label={label}
                aria-expanded
                aria-controls={id}
                aria-activedescendant={described && `${id}-${active}`}
                aria-describedby={`${id}-doc`}
                placeholder={label}
                spellCheck={false}
                value={query}
                onChange={({ target }) => {
                    setQuery(target.value);
                    setActive(0);
                }}
                onKeyDown={onKeyDown}
            />
            <ul
                id={id}
                className="list"
                role="listbox"
                aria-label="Nodes"
                tabIndex={-1}
                onPointerMove={(event) => indexAt(event) >= 0 && setActive(indexAt(event))}
                onPointerDown={(event) => {
                    const template = choices[indexAt(event)]?.template;
                    if (template && event.button === 0 && !onDone)
                        startDrag(event.nativeEvent, { template }, () => choose(template, askForName));
                }}
                onClick={(event) =>
                    onDone && indexAt(event) >= 0 && choose(choices[indexAt(event)]?.template, askForName)
                }
            >
                {choices.map(({ template, heading, fits }, index) => (
                    <Fragment key={template.id}>
                        {heading !== (choices[index - 1]?.heading ?? "") && (
                            <li className="heading" role="presentation">
                                {heading}
                            </li>
                        )}
                        <Row
                            id={`${id}-${index}`}
                            {...{ index, fits }}
                            kind={template.kind}
                            title={template.title}
                            category={template.category}
                            isActive={index === active}
                        />
                    </Fragment>
                ))}
                {subject.tree && choices.length === 0 && (
                    <li className="empty" role="presentation">
                        Nothing like that{onDone && " fits here"}.
                    </li>
                )}
            </ul>
            <p id={`${id}-doc`} className="palette-doc">
                {described ? (
                    <>
                        <b>{described.title}</b> <Prose text={described.doc} />
                    </>
                ) : (
                    "Click to add at the selection, or drag onto the tree."
                )}
            </p>
        </div>
    );
}
