// The debugger's three parts, which the shell places.
import "./bar/bar.css";
import "./dock/dock.css";
import "./dock/graph.css";
import "./parts/parts.css";
import "./side/side.css";

export { DebugBar } from "./bar/DebugBar";
export { DebugDock } from "./dock/DebugDock";
export { DebugSide } from "./side/DebugSide";
