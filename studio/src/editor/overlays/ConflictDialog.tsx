// Shows a file as it is on disk beside the user's edits, and lets them choose.
import { MergeView } from "@codemirror/merge";
import { EditorState, type EditorStateConfig } from "@codemirror/state";
import { EditorView, lineNumbers } from "@codemirror/view";
import { type ReactElement, useEffect, useRef } from "react";

import { Dialog } from "../../shell/controls";
import { toast, toastError } from "../../shell/toasts";
import { keepBoth, keepMine, takeTheirs } from "../files/disk";
import type { OnDisk } from "../files/documents";
import { plainText } from "../files/exact";
import { closeOverlay } from "../overlay";
import { scriptLanguage } from "../text/language";

function side(label: string, text: string): EditorStateConfig {
    const named = EditorView.contentAttributes.of({ "aria-label": label });
    return {
        doc: plainText(text),
        extensions: [lineNumbers(), scriptLanguage, EditorState.readOnly.of(true), named],
    };
}

export function ConflictDialog({
    path,
    mine,
    theirs,
}: {
    path: string;
    mine: string;
    theirs: OnDisk;
}): ReactElement {
    const box = useRef<HTMLDivElement>(null);
    useEffect(() => {
        const view = new MergeView({
            parent: box.current ?? undefined,
            a: side("On disk", theirs.text),
            b: side("Yours", mine),
            collapseUnchanged: {},
        });
        return () => view.destroy();
    }, [mine, theirs]);

    function choose(act: () => Promise<string>): void {
        closeOverlay();
        act().then(toast, toastError);
    }
    const choices: Record<string, () => Promise<string>> = {
        "Take the disk's": async () => {
            takeTheirs(path);
            return "Undo brings your edits back.";
        },
        "Overwrite with mine": () =>
            keepMine(path, theirs).then(() => "Saved. Undo brings back what was on disk."),
        "Keep both": () => keepBoth(path).then((copy) => `Yours is saved as ${copy}.`),
    };
    return (
        <Dialog title={`${path} has changed on disk`} onClose={closeOverlay}>
            <div className="comparison-heads">
                <h3 className="heading">On disk</h3>
                <h3 className="heading">Yours</h3>
            </div>
            <div ref={box} className="comparison" />
            <footer>
                <span className="dim spacer">
                    Nothing is lost: undo brings back the version that you do not take.
                </span>
                {Object.entries(choices).map(([label, act]) => (
                    <button key={label} type="button" onClick={() => choose(act)}>
                        {label}
                    </button>
                ))}
            </footer>
        </Dialog>
    );
}
