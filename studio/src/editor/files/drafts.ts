// Unsaved work, kept in the browser by folder and path. Tabs of one folder share it, and so mirror each other:
// there is never a second draft for one to overwrite.
import { create } from "zustand";

import { recall, remember, rememberedKeys } from "../../shell/storage";
import { isUnsaved, type Script, useScripts } from "./documents";

export interface Draft {
    text: string;
    version: string | null; // of the file that it began from
}

/** The paths whose drafts the browser has refused. */
export const useUnkept = create<{ paths: string[] }>(() => ({ paths: [] }));

let prefix = "";
const known = new Map<string, Draft | null>(); // what this tab has last taken from the store or put there

function isDraft(value: unknown): value is Draft {
    const { text, version } = (value ?? {}) as Record<string, unknown>;
    return typeof text === "string" && (typeof version === "string" || version === null);
}

function stored(path: string): Draft | null {
    return recall<Draft | null>(prefix + path, isDraft, null);
}

/** For a caller that makes it the script's at once. */
export function claimDraft(path: string): Draft | null {
    const draft = stored(path);
    known.set(path, draft);
    return draft;
}

function areSame(a: Draft | null | undefined, b: Draft | null | undefined): boolean {
    return a?.text === b?.text && a?.version === b?.version;
}

function keep(path: string, script: Script | undefined): void {
    const draft = script && isUnsaved(script) ? { text: script.text, version: script.base.version } : null;
    const old = known.get(path);
    // Having nothing unsaved is no reason to remove what another tab has typed since.
    const isNeedless = areSame(draft, old) || (!draft && !areSame(stored(path), old));
    const isKept = isNeedless || remember(prefix + path, draft);
    if (isKept) known.set(path, draft);

    const { paths } = useUnkept.getState();
    const isAtRisk = draft !== null && !isKept;
    if (isAtRisk !== paths.includes(path))
        useUnkept.setState({ paths: isAtRisk ? [...paths, path] : paths.filter((each) => each !== path) });
}

/** Gives the paths that have drafts. `onOtherTab` hears when one is made, changed or removed. */
export function keepDrafts(folder: string, onOtherTab: (path: string) => void): string[] {
    prefix = `ploy.draft ${JSON.stringify(folder)} `;
    useScripts.subscribe(({ scripts }, before) => {
        for (const path of new Set([...scripts.keys(), ...before.scripts.keys()])) {
            const [now, was] = [scripts.get(path), before.scripts.get(path)];
            if (now?.text !== was?.text || now?.base !== was?.base) keep(path, now);
        }
    });
    addEventListener("storage", ({ key }) => {
        if (!key?.startsWith(prefix)) return;
        const path = key.slice(prefix.length);
        if (!useUnkept.getState().paths.includes(path)) onOtherTab(path);
    });
    addEventListener("beforeunload", (event) => {
        if (useUnkept.getState().paths.length > 0) event.preventDefault();
    });
    return rememberedKeys(prefix).map((key) => key.slice(prefix.length));
}
