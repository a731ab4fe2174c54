// What the user must know before going on: banners over the editor, and the welcome to an empty folder.
import { Network, TriangleAlert } from "lucide-react";
import type { ReactElement, ReactNode } from "react";

import { call } from "../../protocol/client";
import { useConnection } from "../../shell/connection";
import { toastError } from "../../shell/toasts";
import { useWorkbench } from "../../workbench";
import { createFile, forgetDeleted, syncWith } from "../files/disk";
import { hasConflict, isUnsaved, scriptAt, useShown } from "../files/documents";
import { useUnkept } from "../files/drafts";
import { openOverlay } from "../overlay";

function Banner({
    text,
    isError,
    children,
}: {
    text: string;
    isError?: boolean;
    children?: ReactNode;
}): ReactElement {
    return (
        <div className={`banner${isError ? " error" : ""}`} role="alert">
            <TriangleAlert />
            <span>{text}</span>
            {children}
        </div>
    );
}

export function Banners(): ReactElement {
    const path = useWorkbench((state) => state.path) ?? "";
    const isLost = useConnection((state) => state.isLost);
    const unkept = useUnkept((state) => state.paths);
    const isConflicting = useShown(hasConflict);
    const isDeleted = useShown(({ disk }) => disk === null);
    const hasEdits = useShown(isUnsaved);
    const kept = unkept.length === 0 ? " Your unsaved edits are kept in this browser." : "";
    return (
        <>
            {isLost && (
                <Banner
                    isError
                    text={`The studio's program has stopped. Run “ploy studio” again and open the address that it prints.${kept}`}
                />
            )}
            {unkept.length > 0 && (
                <Banner
                    isError
                    text={`The browser's storage is full or turned off, so closing this tab would lose the edits to ${unkept.join(", ")}. Save them.`}
                />
            )}
            {isConflicting && (
                <Banner text={`${path} has changed on disk, and you have unsaved edits.`}>
                    <button type="button" onClick={() => openOverlay({ kind: "conflict" })}>
                        Compare…
                    </button>
                </Banner>
            )}
            {isDeleted && (
                <Banner text={`${path} is gone from the disk.`}>
                    <button
                        type="button"
                        onClick={() => void createFile(path, scriptAt(path)?.text ?? "").catch(toastError)}
                    >
                        Save it again
                    </button>
                    <button type="button" onClick={() => forgetDeleted(path)}>
                        {hasEdits ? "Discard it, with my edits" : "Close it"}
                    </button>
                </Banner>
            )}
        </>
    );
}

export function Welcome(): ReactElement {
    const folder = useWorkbench((state) => state.project?.folder);
    if (folder === undefined) return <p className="empty">Opening the project…</p>;
    return (
        <div className="welcome empty">
            <Network />
            <h2>No scripts here yet</h2>
            <p>
                <code>{folder}</code> has no <code>.ploy</code> file.
            </p>
            <div>
                <button
                    type="button"
                    className="primary"
                    onClick={() => void call("addSample", {}).then(syncWith).catch(toastError)}
                >
                    Add the sample project
                </button>
                <button type="button" onClick={() => openOverlay({ kind: "new-file" })}>
                    Make a first file
                </button>
            </div>
        </div>
    );
}
