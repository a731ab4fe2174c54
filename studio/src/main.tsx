import "./theme.css";
import "./shell/controls.css";
import "./shell/shell.css";

import { createRoot } from "react-dom/client";

import { call } from "./protocol/client";
import { connect } from "./shell/connection";
import { Studio } from "./shell/Studio";
import { useWorkbench } from "./workbench";

connect((project) => {
    void Promise.all(project.scripts.map(({ path }) => call("read", { path }))).then((saved) =>
        useWorkbench.setState({ project, saved, path: saved[0]?.path ?? null }),
    );
});

const root = document.getElementById("root");
if (root) createRoot(root).render(<Studio />);
