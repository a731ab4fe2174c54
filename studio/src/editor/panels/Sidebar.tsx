// The project's files, and for the shown one the palette and an outline.
import { FileCode, FilePlus, FileWarning } from "lucide-react";
import { type ReactElement, useState } from "react";
import { useShallow } from "zustand/react/shallow";

import { IconButton, Tabs } from "../../shell/controls";
import { toast } from "../../shell/toasts";
import { useWorkbench } from "../../workbench";
import { onShown } from "../commands";
import { useUnreadable } from "../files/disk";
import { hasConflict, isUnsaved, useScripts, useShown } from "../files/documents";
import { iconOf } from "../looks";
import { focusTree, openOverlay } from "../overlay";
import { select } from "../selection";
import { inTurn, upToDeclaration, stillThere } from "../trees";
import { Palette } from "./Palette";

export function usePaths(): string[] {
    return useScripts(useShallow(({ scripts }) => [...scripts.keys()].sort()));
}

export function showFile(path: string): void {
    inTurn(() => useWorkbench.setState({ path }));
}

function FileRow({ path }: { path: string }): ReactElement {
    const isShown = useWorkbench((state) => state.path === path);
    const note = useScripts(({ scripts }) => {
        const script = scripts.get(path);
        if (!script?.disk) return "deleted";
        return hasConflict(script) ? "changed on disk" : isUnsaved(script) ? "unsaved" : "";
    });
    const errors = useShown(
        ({ tree }) =>
            tree?.analysis.diagnostics.filter((each) => each.path === path && each.severity === "error")
                .length,
    );
    return (
        <button
            type="button"
            className="row"
            aria-current={isShown}
            title={path}
            onClick={() => showFile(path)}
        >
            {note && note !== "unsaved" ? (
                <FileWarning className="warning-icon" />
            ) : (
                <FileCode className="dim" />
            )}
            <span className="clip spacer">{path}</span>
            {!!errors && <span className="badge error">{errors}</span>}
            {note && <span className="unsaved" role="img" aria-label={note} title={note} />}
        </button>
    );
}

function Files(): ReactElement {
    const paths = usePaths();
    const isPartial = useWorkbench((state) => state.project?.isPartial);
    const sampleFolder = useWorkbench(({ project }) => project?.isSample && project.folder);
    const unreadable = useUnreadable((state) => state.reasons);
    return (
        <nav className="files" aria-label="Files">
            <div className="toolbar">
                <h2 className="heading spacer">Files</h2>
                <IconButton
                    icon={FilePlus}
                    label="New file"
                    onClick={() => openOverlay({ kind: "new-file" })}
                />
            </div>
            <div className="list">
                {paths.map((path) => (
                    <FileRow key={path} path={path} />
                ))}
                {[...unreadable].map(([path, reason]) => (
                    <button
                        key={path}
                        type="button"
                        className="row dim"
                        title={reason}
                        onClick={() => toast(reason, "error")}
                    >
                        <FileWarning />
                        <span className="clip">{path}</span>
                    </button>
                ))}
                {isPartial && <p className="empty">The folder is too large to list all of it.</p>}
            </div>
            {sampleFolder && (
                <p className="files-note dim">
                    Saved in a temporary folder: <code>{sampleFolder}</code>
                </p>
            )}
        </nav>
    );
}

function Outline(): ReactElement | null {
    const tree = useShown((script) => script.tree);
    const chosen = useShown(({ selection }) => selection.flatMap(upToDeclaration).at(-1));
    if (!tree) return null;
    return (
        <nav className="outline list" aria-label="Outline">
            {tree.root.children.map((node) => {
                const Icon = iconOf(node.kind, node.category);
                function onClick(): void {
                    focusTree();
                    onShown((now) => tree && select(now.path, [stillThere(tree, now.tree, node)]));
                }
                return (
                    <button
                        key={node.key}
                        type="button"
                        className={`row ${node.category}-hue`}
                        aria-current={node === chosen}
                        onClick={onClick}
                    >
                        <Icon />
                        <span className="clip">
                            {node.title} <span className="dim">{node.detail}</span>
                        </span>
                    </button>
                );
            })}
        </nav>
    );
}

const TABS = ["Palette", "Outline"] as const;

export function Sidebar(): ReactElement {
    const [tab, setTab] = useState<(typeof TABS)[number]>("Palette");
    const hasFile = useWorkbench((state) => state.path !== null);
    return (
        <>
            <Files />
            {hasFile && <Tabs label="Sidebar" names={TABS} chosen={tab} onChoose={setTab} />}
            {hasFile && (tab === "Palette" ? <Palette purpose="near" label="Search nodes" /> : <Outline />)}
        </>
    );
}
