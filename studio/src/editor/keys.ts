// From a key to what it does.
import { type Command, COMMANDS, onShown } from "./commands";
import { useOverlay } from "./overlay";
import { extendSelection, neighbour, select, type Way } from "./selection";
import { useCamera } from "./tree/camera";

const NAMES: Record<string, string> = {
    " ": "Space",
    ArrowUp: "↑",
    ArrowDown: "↓",
    ArrowLeft: "←",
    ArrowRight: "→",
};
const WAYS: Record<"right" | "down", Record<string, Way>> = {
    right: { "↑": "previous", "↓": "next", "←": "out", "→": "in" },
    down: { "←": "previous", "→": "next", "↑": "out", "↓": "in" },
};

function keyOf({ key }: KeyboardEvent): string {
    return NAMES[key] ?? (key.length === 1 ? key.toUpperCase() : key);
}

/** Such as "Ctrl+Shift+Z". A sign needs Shift on some keyboards, so there it does not count. */
function chordOf(event: KeyboardEvent, key = keyOf(event)): string {
    const hasShift = event.shiftKey && !/^[+=-]$/.test(key);
    return `${event.ctrlKey || event.metaKey ? "Ctrl+" : ""}${event.altKey ? "Alt+" : ""}${hasShift ? "Shift+" : ""}${key}`;
}

export function showKeys(keys: string): string {
    return navigator.userAgent.includes("Mac") ? keys.replaceAll("Ctrl+", "⌘").replaceAll("Alt+", "⌥") : keys;
}

function commandFor(chord: string): Command | undefined {
    return Object.values(COMMANDS).find(({ keys }) => keys.includes(chord));
}

function walk(way: Way, isExtending: boolean): void {
    onShown((script) => {
        const node = neighbour(script, way);
        if (!node) return;
        if (!isExtending) select(script.path, [node]);
        else if (node.parent === script.selection[0]?.parent) extendSelection(script, node);
    });
}

export function onTreeKey(event: KeyboardEvent): void {
    const way = WAYS[useCamera.getState().growth][keyOf(event)];
    // Commands name their arrows for a tree that grows rightwards.
    const arrow = Object.keys(WAYS.right).find((key) => WAYS.right[key] === way);
    const command = commandFor(chordOf(event, arrow));
    if (command === COMMANDS.paste || command?.isGlobal) return; // a paste event follows, with the text

    if (command) command.run();
    else if (way && !event.ctrlKey && !event.metaKey) walk(way, event.shiftKey);
    else if (event.key === "Home" || event.key === "End")
        onShown(({ path, tree }) =>
            select(
                path,
                event.key === "Home" ? tree.root.children.slice(0, 1) : tree.root.children.slice(-1),
            ),
        );
    else if (event.key === "Escape") onShown(({ path }) => select(path, []));
    else return;
    event.preventDefault();
}

export function onWindowKey(event: KeyboardEvent): void {
    const command = commandFor(chordOf(event));
    if (!command || event.defaultPrevented) return;
    // After a click on a button or a list, undo still means the script's.
    const isTyping = event.target instanceof Element && event.target.closest("input, textarea, .cm-editor");
    const isHistory =
        (command === COMMANDS.undo || command === COMMANDS.redo) && !useOverlay.getState().overlay;
    if (!command.isGlobal && (isTyping || !isHistory)) return;
    event.preventDefault();
    command.run();
}
