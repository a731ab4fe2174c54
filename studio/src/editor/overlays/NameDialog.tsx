// Asks for a name, and stays open with the reason if that is refused.
import { type FormEvent, type ReactElement, useState } from "react";

import { Dialog, Prose } from "../../shell/controls";
import { closeOverlay, focusTree } from "../overlay";

interface Props {
    title: string;
    verb: string;
    initial: string;
    hint: string;
    onName: (name: string) => Promise<void>;
}

export function NameDialog({ title, verb, initial, hint, onName }: Props): ReactElement {
    const [name, setName] = useState(initial);
    const [refusal, setRefusal] = useState("");
    const [isBusy, setIsBusy] = useState(false);
    function onSubmit(event: FormEvent): void {
        event.preventDefault();
        if (isBusy) return;
        setIsBusy(true);
        onName(name.trim()).then(
            () => {
                closeOverlay();
                setTimeout(focusTree); // once the dialog is gone, and a first file's tree is there
            },
            (error: Error) => {
                setRefusal(error.message);
                setIsBusy(false);
            },
        );
    }
    return (
        <Dialog title={title} onClose={closeOverlay}>
            <form className="naming" onSubmit={onSubmit}>
                <label>
                    Name
                    <input
                        required
                        spellCheck={false}
                        value={name}
                        onChange={({ target }) => setName(target.value)}
                    />
                </label>
                {refusal ? (
                    <p role="alert">
                        <Prose text={refusal} />
                    </p>
                ) : (
                    <p className="dim">{hint}</p>
                )}
                <footer>
                    <button type="button" onClick={closeOverlay}>
                        Cancel
                    </button>
                    <button className="primary">{verb}</button>
                </footer>
            </form>
        </Dialog>
    );
}
