// Reloading the game when its scripts are saved.
import { ask, call } from "../../protocol/client";
import type { FileText } from "../../protocol/server";
import { firstLines, toast } from "../../shell/toasts";
import { useWorkbench } from "../../workbench";
import { commandBy, orToast } from "./commands";
import { isKin, noteKin } from "./kinship";
import { asReloaded, breakpointOf, lastPart, matchScripts, resolveImport, type Script } from "./scripts";
import { useSession } from "./store";
import { reasonOf } from "./turns";

const mostReported = 8;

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

/** That a strategy was kept is the usual, and there is a line for each. */
function summarise(report: string[]): string {
    const news = report.filter((line) => !line.includes(": kept ("));
    return news.length ? firstLines(news, mostReported) : "All agents go on from where they were.";
}

function namesOf(scripts: Script[]): string {
    return scripts.map(({ path }) => lastPart(path)).join(", ");
}

/** Does nothing unless one of the paths is known to be part of the game's program. "all" is the user's word for it. */
async function reload(game: number, paths: Set<string> | "all"): Promise<void> {
    const { game: attached, status, scripts } = useSession.getState();
    if (attached?.id !== game) return;
    const { saved, breakpoints: stops } = useWorkbench.getState();
    if (paths === "all") noteKin(scripts);
    const kin = scripts.filter(isKin);
    const strangers = scripts.filter((script) => !isKin(script) && paths !== "all" && paths.has(script.path));
    if (strangers.length) {
        const names = namesOf(strangers);
        toast(
            `${attached.name} runs other text of ${names}, maybe another project's.\nTo send it yours, choose Reload above the map.`,
        );
    }
    // What is like the scripts of the past may still be unlike the newest.
    const changed = kin.filter(({ isSame }) => !isSame || status?.hasOlderScripts);
    const sent = await withNewImports(changed, scripts, saved);
    const named = sent.filter(({ path }) => paths === "all" || paths.has(path));
    if (!named.length) return;
    noteKin(sent);

    const files = sent.flatMap(({ name, path }) =>
        saved.filter((file) => file.path === path).map(({ text }) => ({ name, text })),
    );
    // The breakpoints go with the text, so that no tick runs with one and not the other.
    const after = asReloaded([...kin, ...sent]);
    const breakpoints = stops.flatMap((stop) => breakpointOf(after, stop) ?? []);
    try {
        const answer = await ask(game, "reload", { files, breakpoints });
        toast(`Reloaded ${namesOf(named)} at tick ${answer.status.tick}.\n${summarise(answer.report)}`);
        useSession.setState({ reloadError: null });
    } catch (error) {
        useSession.setState({ reloadError: reasonOf(error) });
        toast(`The game goes on with its old scripts.\n${reasonOf(error).split("\n")[0]}`, "error");
    }
}

/** It takes its turn at once, so a Resume that follows a save waits for it. */
async function reloadInTurn(paths: Set<string> | "all"): Promise<void> {
    const { game } = useSession.getState();
    const count = (change: number): void =>
        useSession.setState((now) => (now.game === game ? { reloads: now.reloads + change } : {}));
    count(1);
    await orToast(
        "The game could not be reloaded.",
        commandBy((game) => reload(game, paths), true),
    );
    count(-1);
}

export function reloadAll(): Promise<void> {
    return reloadInTurn("all");
}

export function followSaves(saved: FileText[], before: FileText[]): void {
    const { program } = useSession.getState();
    if (!program) return;
    const scripts = matchScripts(program.files, saved);
    const old = new Map(before.map(({ path, text }) => [path, text]));
    // A file of the game's that is only now read from the disk has not been saved.
    const changed = saved.filter(({ path, text }) =>
        old.has(path) ? old.get(path) !== text : !scripts.some((script) => script.path === path),
    );
    if (changed.length) void reloadInTurn(new Set(changed.map(({ path }) => path)));
    // An error is of files that differ, and goes when they no longer do.
    const isMended = scripts.every(({ isSame }) => isSame);
    useSession.setState({ scripts, ...(isMended && { reloadError: null }) });
}
