// Small controls that all parts of the studio share.
import { type LucideIcon, X } from "lucide-react";
import {
    type ComponentProps,
    type KeyboardEvent,
    type ReactElement,
    type ReactNode,
    useEffect,
    useId,
    useRef,
} from "react";

interface IconButtonProps extends ComponentProps<"button"> {
    icon: LucideIcon;
    label: string;
    keys?: string;
}

export function IconButton({ icon: Icon, label, keys, ...rest }: IconButtonProps): ReactElement {
    const title = keys ? `${label} (${keys})` : label;
    return (
        <button type="button" className="icon" aria-label={label} title={title} {...rest}>
            <Icon />
        </button>
    );
}

interface SearchBoxProps extends ComponentProps<"input"> {
    label: string;
    onSearch: (text: string) => void;
}

export function SearchBox({ label, onSearch, ...rest }: SearchBoxProps): ReactElement {
    return (
        <input
            type="search"
            aria-label={label}
            placeholder={label}
            onChange={({ target }) => onSearch(target.value)}
            {...rest}
        />
    );
}

/** A message or a doc, with what it has in backticks set as code. */
export function Prose({ text }: { text: string }): ReactNode {
    return text
        .split(/`([^`\n]+)`/)
        .map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part));
}

interface TabsProps<Name extends string> {
    label: string;
    names: readonly Name[];
    chosen: Name;
    onChoose: (name: Name) => void;
    counts?: Partial<Record<Name, number>>;
}

export function Tabs<Name extends string>(props: TabsProps<Name>): ReactElement {
    const { label, names, chosen, onChoose, counts } = props;
    function onKeyDown(event: KeyboardEvent<HTMLElement>): void {
        const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
        if (!step) return;
        const index = (names.indexOf(chosen) + step + names.length) % names.length;
        event.currentTarget.querySelectorAll("button")[index]?.focus();
        onChoose(names[index] ?? chosen);
    }
    return (
        <div className="tabs" role="tablist" aria-label={label} onKeyDown={onKeyDown}>
            {names.map((name) => (
                <button
                    key={name}
                    type="button"
                    role="tab"
                    aria-selected={name === chosen}
                    tabIndex={name === chosen ? 0 : -1}
                    onClick={() => onChoose(name)}
                >
                    {name}
                    {!!counts?.[name] && <span className="badge">{counts[name]}</span>}
                </button>
            ))}
        </div>
    );
}

interface DialogProps {
    title: string;
    onClose: () => void;
    children: ReactNode;
}

/** Is open, and modal, for as long as it is mounted. Its first input has the focus. */
export function Dialog({ title, onClose, children }: DialogProps): ReactElement {
    const ref = useRef<HTMLDialogElement>(null);
    const id = useId();
    useEffect(() => {
        const opener = document.activeElement;
        ref.current?.showModal();
        const input = ref.current?.querySelector("input");
        input?.focus();
        input?.select();
        return () => {
            if (opener instanceof HTMLElement && document.activeElement === document.body) opener.focus();
        };
    }, []);
    return (
        <dialog ref={ref} aria-labelledby={id} onClose={onClose}>
            <header>
                <h2 id={id}>{title}</h2>
                <IconButton icon={X} label="Close" onClick={onClose} />
            </header>
            {children}
        </dialog>
    );
}
