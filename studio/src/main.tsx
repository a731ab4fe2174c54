import "./theme.css";
import "./shell/controls.css";
import "./shell/shell.css";

import { createRoot } from "react-dom/client";

import { startEditor } from "./editor";
import { Studio } from "./shell/Studio";

startEditor();
const root = document.getElementById("root");
if (root) createRoot(root).render(<Studio />);
