// Keeping the game's scripts and breakpoints as the project has them.
import { ask, call } from "../../protocol/client";
import type { FileText } from "../../protocol/server";
import { toast } from "../../shell/toasts";
import { useWorkbench } from "../../workbench";
import { commandBy, orToast } from "./commands";
import { Pacer } from "./pacer";
import { breakpointOf, lastPart, matchScripts, resolveImport, type Script } from "./scripts";
import { type Session, useSession } from "./store";
import { inTurn, reasonOf } from "./turns";

const mostReported = 8;

/** The paths that have been saved since the last reload, or "all" if one has been asked for. */
let wanted: Set<string> | "all" = new Set();

function asReloaded(scripts: Script[]): Script[] {
    return scripts.map((script) => ({ ...script, isSame: true }));
}

/** The scripts that the next tick will run. A game that goes on from before a reload takes the newest. */
export function scriptsAhead({ status, scripts, reloadError }: Session): Script[] {
    return status?.hasOlderScripts && !reloadError ? asReloaded(scripts) : scripts;
}

export async function sendBreakpoints(): Promise<void> {
    await inTurn(async () => {
        const { game, status } = useSession.getState();
        if (!game || !status) return;
        const scripts = scriptsAhead(useSession.getState());
        const sent = useWorkbench.getState().breakpoints.flatMap((stop) => {
            const breakpoint = breakpointOf(scripts, stop);
            return breakpoint ? [{ stop, breakpoint }] : [];
        });
        const breakpoints = sent.map(({ breakpoint }) => breakpoint);
        const { found } = await ask(game.id, "breakpoints", { breakpoints });
        const unfound = sent
            .filter((_, index) => !found[index] && !status.hasOlderScripts)
            .map(({ stop }) => stop);
        if (useSession.getState().game === game) useSession.setState({ unfound });
    });
}

async function importsOf(path: string, saved: FileText[]): Promise<string[]> {
    const { tree } = await call("analyse", { path, drafts: saved.filter((file) => file.path === path) });
    const imports = tree.items?.filter(({ kind }) => kind === "IMPORT") ?? [];
    return imports.flatMap(({ name }) => (name?.endsWith(".ploy") ? [name] : []));
}

/** Adds the files that these import and that are not `known`. */
async function withNewImports(changed: Script[], known: Script[], saved: FileText[]): Promise<Script[]> {
    const all = [...changed];
    // The list grows as it is walked.
    for (const importer of all) {
        for (const imported of importer.isSame ? [] : await importsOf(importer.path, saved)) {
            const path = resolveImport(importer.path, imported);
            const isListed = [...known, ...all].some((script) => script.path === path);
            if (isListed || !saved.some((file) => file.path === path)) continue;
            all.push({ name: resolveImport(importer.name, imported), path, isSame: false });
        }
    }
    return all;
}

/** Does nothing unless one of the paths is part of the game's program. */
async function reload(game: number, paths: Set<string> | "all"): Promise<void> {
    const { status, scripts } = useSession.getState();
    const { saved, breakpoints: stops } = useWorkbench.getState();
    // What is like the scripts of the past may still be unlike the newest.
    const changed = scripts.filter(({ isSame }) => !isSame || status?.hasOlderScripts);
    const sent = await withNewImports(changed, scripts, saved);
    const named = sent.filter(({ path }) => paths === "all" || paths.has(path));
    if (!named.length) return;

    const files = sent.flatMap(({ name, path }) =>
        saved.filter((file) => file.path === path).map(({ text }) => ({ name, text })),
    );
    // The breakpoints go with the text, so that no tick runs with one and not the other.
    const after = asReloaded([...scripts, ...sent]);
    const breakpoints = stops.flatMap((stop) => breakpointOf(after, stop) ?? []);
    try {
        const answer = await ask(game, "reload", { files, breakpoints });
        const names = named.map(({ path }) => lastPart(path)).join(", ");
        const report = answer.report.slice(0, mostReported);
        if (answer.report.length > mostReported)
            report.push(`…and ${answer.report.length - mostReported} more.`);
        toast([`Reloaded ${names} at tick ${answer.status.tick}.`, ...report].join("\n"));
        useSession.setState({ reloadError: null });
    } catch (error) {
        useSession.setState({ reloadError: reasonOf(error) });
        toast(`The game goes on with its old scripts.\n${reasonOf(error).split("\n")[0]}`, "error");
    }
}

function isReloadWanted(): boolean {
    return wanted === "all" || wanted.size > 0;
}

const pacer = new Pacer(async () => {
    if (!useSession.getState().isReloading) wanted = new Set(); // they were for a game that has gone
    if (isReloadWanted()) {
        const paths = wanted;
        wanted = new Set();
        // It is all one turn, so a Resume that follows a save waits for it.
        await orToast(
            "The game could not be reloaded.",
            commandBy((game) => reload(game, paths), true),
        );
        useSession.setState({ isReloading: isReloadWanted() });
    }
    // If this fails, so will the next look, which says why. They are sent again when the game is heard.
    await sendBreakpoints().catch(() => undefined);
});

export function syncBreakpoints(): void {
    pacer.now();
}

export function reloadAll(): void {
    wanted = "all";
    useSession.setState({ isReloading: true });
    pacer.now();
}

export function followSaves(saved: FileText[], before: FileText[]): void {
    const { program } = useSession.getState();
    if (!program) return;
    const scripts = matchScripts(program.files, saved);
    const old = new Map(before.map(({ path, text }) => [path, text]));
    for (const { path, text } of saved) {
        // A file of the game's that is only now read from the disk has not been saved.
        const isSaved = old.has(path) ? old.get(path) !== text : !scripts.some((s) => s.path === path);
        if (isSaved && wanted !== "all") wanted.add(path);
    }
    // An error is of files that differ, and goes when they no longer do.
    const isMended = scripts.every(({ isSame }) => isSame);
    useSession.setState({ scripts, isReloading: isReloadWanted(), ...(isMended && { reloadError: null }) });
    pacer.now();
}
