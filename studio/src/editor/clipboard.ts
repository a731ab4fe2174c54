// Nodes go to the system's clipboard as script text, so that they can be pasted in any editor, and back.
import { CannotEdit, copy } from "../model";
import type { Current } from "./trees";

let own = ""; // stands in where the browser keeps the system's from us
let copies = 0;

export async function copySelection({ tree, selection }: Current): Promise<void> {
    own = copy(tree, selection);
    await navigator.clipboard.writeText(own).catch(() => undefined);
    copies++;
}

/** For a paste event, whose text is out of date if a copy was still waiting for its turn. */
export function pastedLater(text: string): () => string {
    const copiesThen = copies;
    return () => (copies === copiesThen && text ? text : own);
}

export async function readClipboard(): Promise<string> {
    const text = await navigator.clipboard.readText().catch(() => own);
    if (!text) throw new CannotEdit("There is nothing to paste.");
    return text;
}
