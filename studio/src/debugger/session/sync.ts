// Keeping the game's scripts and breakpoints as the project has them.
import { ask, call } from "../../protocol/client";
import type { FileText } from "../../protocol/server";
import { toast } from "../../shell/toasts";
import { useWorkbench } from "../../workbench";
import { command } from "./commands";
import { Pacer } from "./pacer";
import { breakpointOf, lastPart, matchScripts, resolveImport, type Script } from "./scripts";
import { useSession } from "./store";
import { inTurn, reasonOf } from "./turns";

const mostReported = 8;

/** The paths that have been saved since the last reload, or "all" if one has been asked for. */
let wanted: Set<string> | "all" = new Set();

export async function sendBreakpoints(): Promise<void> {
    await inTurn(async () => {
        const { game, scripts, status } = useSession.getState();
        if (!game || !status) return;
        const sent = useWorkbench.getState().breakpoints.flatMap((stop) => {
            const breakpoint = breakpointOf(scripts, stop);
            return breakpoint ? [{ stop, breakpoint }] : [];
        });
        const breakpoints = sent.map(({ breakpoint }) => breakpoint);
        const { found } = await ask(game.id, "breakpoints", { breakpoints });
        const unfound = sent.filter((_, index) => !found[index]).map(({ stop }) => stop);
        if (useSession.getState().game === game) useSession.setState({ unfound });
    });
}

async function importsOf(path: string, saved: FileText[]): Promise<string[]> {
    const { tree } = await call("analyse", { path, drafts: saved.filter((file) => file.path === path) });
    const imports = tree.items?.filter(({ kind }) => kind === "IMPORT") ?? [];
    return imports.flatMap(({ name }) => (name?.endsWith(".ploy") ? [name] : []));
}

/** The files that differ from the game's, and those that they import and the game lacks. */
async function newScripts(scripts: Script[], saved: FileText[]): Promise<Script[]> {
    const fresh = scripts.filter(({ isSame }) => !isSame);
    // The list grows as it is walked.
    for (const importer of fresh) {
        for (const imported of await importsOf(importer.path, saved)) {
            const path = resolveImport(importer.path, imported);
            const isListed = [...scripts, ...fresh].some((script) => script.path === path);
            if (isListed || !saved.some((file) => file.path === path)) continue;
            fresh.push({ name: resolveImport(importer.name, imported), path, isSame: false });
        }
    }
    return fresh;
}

async function reload(paths: Set<string> | "all"): Promise<void> {
    const { game, scripts } = useSession.getState();
    const { saved, breakpoints: stops } = useWorkbench.getState();
    const fresh = await newScripts(scripts, saved);
    const isWanted = fresh.some(({ path }) => paths === "all" || paths.has(path));
    if (!isWanted || useSession.getState().game !== game) return;

    const files = fresh.flatMap(({ name, path }) =>
        saved.filter((file) => file.path === path).map(({ text }) => ({ name, text })),
    );
    // The breakpoints go with the text, so that no tick runs with one and not the other.
    const after = [...scripts, ...fresh].map((script) => ({ ...script, isSame: true }));
    const breakpoints = stops.flatMap((stop) => breakpointOf(after, stop) ?? []);
    const { status, report } = await command("reload", { files, breakpoints });
    const names = fresh.map(({ path }) => lastPart(path)).join(", ");
    const more = report.length > mostReported ? [`…and ${report.length - mostReported} more.`] : [];
    toast(
        [`Reloaded ${names} at tick ${status.tick}.`, ...report.slice(0, mostReported), ...more].join("\n"),
    );
}

function isReloadWanted(): boolean {
    return wanted === "all" || wanted.size > 0;
}

const pacer = new Pacer(async () => {
    if (isReloadWanted()) {
        const paths = wanted;
        wanted = new Set();
        const reloadError = await reload(paths).then(() => null, reasonOf);
        if (reloadError) toast("The game goes on with its old scripts.", "error");
        useSession.setState({ isReloading: isReloadWanted(), reloadError });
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
    useSession.setState({ scripts, isReloading: isReloadWanted() });
    pacer.now();
}
