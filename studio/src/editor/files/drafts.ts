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
const known = new Map<string, Draft>(); // what this tab has last read from the store or written to it

function isDraft(value: unknown): value is Draft {
    const { text, version } = (value ?? {}) as Record<string, unknown>;
    return typeof text === "string" && (typeof version === "string" || version === null);
}

function read(path: string): Draft | null {
    const draft = recall<Draft | null>(prefix + path, isDraft, null);
    if (draft) known.set(path, draft);
    else known.delete(path);
    return draft;
}

function keep(path: string, script: Script | undefined): void {
    const draft = script && isUnsaved(script) ? { text: script.text, version: script.base.version } : null;
    const old = known.get(path);
    const isKept =
        (draft?.text === old?.text && draft?.version === old?.version) || remember(prefix + path, draft);
    if (isKept && draft) known.set(path, draft);
    if (!draft) known.delete(path);

    const { paths } = useUnkept.getState();
    const isAtRisk = draft !== null && !isKept;
    if (isAtRisk !== paths.includes(path))
        useUnkept.setState({ paths: isAtRisk ? [...paths, path] : paths.filter((each) => each !== path) });
}

/** Gives the drafts that there are. `onOtherTab` hears of later ones, and with null that one is no more. */
export function keepDrafts(
    folder: string,
    onOtherTab: (path: string, draft: Draft | null) => void,
): ReadonlyMap<string, Draft> {
    prefix = `ploy.draft ${JSON.stringify(folder)} `;
    for (const key of rememberedKeys(prefix)) read(key.slice(prefix.length));

    useScripts.subscribe(({ scripts }, before) => {
        for (const path of new Set([...scripts.keys(), ...before.scripts.keys()])) {
            const [now, was] = [scripts.get(path), before.scripts.get(path)];
            if (now?.text !== was?.text || now?.base !== was?.base) keep(path, now);
        }
    });
    addEventListener("storage", ({ key }) => {
        if (!key?.startsWith(prefix)) return;
        const path = key.slice(prefix.length);
        const draft = read(path);
        if (!useUnkept.getState().paths.includes(path)) onOtherTab(path, draft);
    });
    addEventListener("beforeunload", (event) => {
        if (useUnkept.getState().paths.length > 0) event.preventDefault();
    });
    return new Map(known);
}
