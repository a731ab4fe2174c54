// The editor's parts, which the shell places, and what sets them going.
import "./editor.css";
import "./form/form.css";
import "./overlays/overlays.css";
import "./panels/panels.css";
import "./text/text.css";
import "./tree/tree.css";

import { FileText, PanelLeft, SlidersHorizontal } from "lucide-react";
import type { ReactElement } from "react";

import { connect } from "../shell/connection";
import { Pane, PaneSwitch } from "../shell/panes";
import { toastError } from "../shell/toasts";
import { useWorkbench } from "../workbench";
import { CommandButton } from "./CommandButton";
import { type CommandName, saveAll } from "./commands";
import { syncWith } from "./files/disk";
import { isUnsaved, useScripts, useShown } from "./files/documents";
import { Form } from "./form/Form";
import { onWindowKey } from "./keys";
import { Overlays } from "./overlays/Overlays";
import { Banners, Welcome } from "./panels/Notices";
import { Problems } from "./panels/Problems";
import { showFile, Sidebar, usePaths } from "./panels/Sidebar";
import { reveal } from "./selection";
import { TextView } from "./text/TextView";
import { keepPoses } from "./tree/camera";
import { DragLabel } from "./tree/DragViews";
import { TreeView } from "./tree/TreeView";
import { inTurn, keepTreesFresh } from "./trees";

export function startEditor(): void {
    keepTreesFresh();
    keepPoses();
    addEventListener("keydown", onWindowKey);
    useWorkbench.setState({ saveAll });
    useWorkbench.subscribe(({ reveal: point }, before) => {
        if (point && point !== before.reveal) inTurn(() => reveal(point));
    });
    useScripts.subscribe(({ scripts }) => {
        const unsaved = [...scripts.values()].filter(isUnsaved).map(({ path }) => path);
        if (unsaved.join("\n") !== useWorkbench.getState().unsaved.join("\n"))
            useWorkbench.setState({ unsaved });
    });
    useWorkbench.subscribe(({ project, path, unsaved }) => {
        const title = `${unsaved.length > 0 ? "● " : ""}${[path, project?.name, "Ploy studio"].filter(Boolean).join(" · ")}`;
        if (document.title !== title) document.title = title;
    });
    connect((project) => void syncWith(project).catch(toastError));
}

function Buttons({ names }: { names: CommandName[] }): ReactElement[] {
    return names.map((name) => <CommandButton key={name} name={name} />);
}

function Toolbar({ path }: { path: string }): ReactElement {
    const paths = usePaths();
    const unsaved = useWorkbench((state) => state.unsaved);
    return (
        <div className="toolbar editor-toolbar" role="toolbar" aria-label="Editor">
            <PaneSwitch name="project" icon={PanelLeft} />
            <select aria-label="File" value={path} onChange={({ target }) => showFile(target.value)}>
                {paths.map((each) => (
                    <option key={each} value={each}>
                        {each}
                        {unsaved.includes(each) && " ●"}
                    </option>
                ))}
            </select>
            <Buttons names={["save", "undo", "redo"]} />
            <hr />
            <Buttons names={["add", "wrap", "unwrap", "extract", "duplicate", "remove"]} />
            <hr />
            <Buttons names={["stepBack", "stepInto", "breakpoint"]} />
            <hr />
            <Buttons names={["collapseAll", "turn", "zoomOut", "zoomIn", "fit"]} />
            <span className="spacer" />
            <PaneSwitch name="form" icon={SlidersHorizontal} />
            <PaneSwitch name="text" icon={FileText} />
        </div>
    );
}

function ScriptEditor({ path }: { path: string }): ReactElement {
    return (
        <>
            <Toolbar path={path} />
            <div className="across">
                <div className="down tree-column">
                    <TreeView />
                    <Pane name="form">
                        <Form path={path} />
                    </Pane>
                </div>
                <Pane name="text">
                    <TextView path={path} />
                    <Problems />
                </Pane>
            </div>
        </>
    );
}

export function Editor(): ReactElement {
    const path = useShown((script) => script.path);
    return (
        <div className="across">
            <Pane name="project">
                <Sidebar />
            </Pane>
            <div className="down">
                <Banners />
                {path === undefined ? <Welcome /> : <ScriptEditor path={path} />}
            </div>
            <Overlays />
            <DragLabel />
        </div>
    );
}

export function KeysButton(): ReactElement {
    return <CommandButton name="keys" />;
}
