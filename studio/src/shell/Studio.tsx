// The window, which places the editor and the debugger.
import { Network, PanelBottom, PanelRight } from "lucide-react";
import type { ReactElement } from "react";

import { DebugBar, DebugDock, DebugSide } from "../debugger";
import { Editor, KeysButton } from "../editor";
import { useWorkbench } from "../workbench";
import { Pane, PaneSwitch } from "./panes";
import { ThemeSwitch } from "./ThemeSwitch";
import { Toasts } from "./toasts";

export function Studio(): ReactElement {
    const name = useWorkbench((state) => state.project?.name);
    return (
        <>
            <header className="top-bar">
                <h1>
                    <Network />
                    Ploy <span className="dim clip">{name}</span>
                </h1>
                <div className="top-bar-middle">
                    <DebugBar />
                </div>
                <PaneSwitch name="dock" icon={PanelBottom} />
                <PaneSwitch name="side" icon={PanelRight} />
                <ThemeSwitch />
                <KeysButton />
            </header>
            <div className="across">
                <main className="down">
                    <Editor />
                    <Pane name="dock">
                        <DebugDock />
                    </Pane>
                </main>
                <Pane name="side">
                    <DebugSide />
                </Pane>
            </div>
            <Toasts />
        </>
    );
}
