// Starting `ploy studio` for a test.
//
// CTest names the programs in the environment: PLOY, NIGHTWATCH and CHROMIUM. Without those, they are the ones
// that `./dev build` makes. PLOY_PAGES can name a folder from `npm run build`, to test pages without a C build.
import assert from "node:assert/strict";
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { cp, mkdir, mkdtemp, realpath, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { ask, call } from "../../src/protocol/client";
import type { GameQuestions } from "../../src/protocol/game";
import type { ServerCalls } from "../../src/protocol/server";

export const repository = fileURLToPath(new URL("../../../", import.meta.url));
export const sampleFolder = join(repository, "tools/ploy/studio/sample");
export const ploy = process.env.PLOY ?? join(repository, "build/bin/ploy");
export const nightwatch = process.env.NIGHTWATCH ?? join(repository, "build/bin/nightwatch");

/** In milliseconds. Only a test that fails waits this long. */
export const patience = 60_000;

/** Looks again and again until there is something, which is all but null, undefined and false. */
export async function eventually<T>(
    what: string,
    look: () => T | Promise<T>,
): Promise<Exclude<T, null | undefined | false>> {
    for (const end = Date.now() + patience; Date.now() < end; await pause(10)) {
        const found = await look();
        if (found !== null && found !== undefined && found !== false) {
            return found as Exclude<T, null | undefined | false>;
        }
    }
    throw new Error(`Waited in vain for ${what}.`);
}

export type Files = Record<string, string | Uint8Array>;

/** The caller removes it. */
export async function temporaryFolder(files: Files = {}, copyOf?: string): Promise<string> {
    const folder = await realpath(await mkdtemp(join(tmpdir(), "ploy-test-")));
    if (copyOf) await cp(copyOf, folder, { recursive: true });
    for (const [path, bytes] of Object.entries(files)) {
        await mkdir(dirname(join(folder, path)), { recursive: true });
        await writeFile(join(folder, path), bytes);
    }
    return folder;
}

/** A program that runs beside the test, and does not outlive it. */
export class Program {
    private static readonly running = new Set<Program>();
    readonly process: ChildProcess;
    /** Its exit status or signal, once it and all that share its output have ended. */
    readonly ended: Promise<number | string>;
    output = "";
    errors = "";

    constructor(path: string, words: string[], environment: NodeJS.ProcessEnv = {}) {
        this.process = spawn(path, words, {
            env: { ...process.env, ...environment },
            stdio: ["ignore", "pipe", "pipe"],
        });
        this.process.stdout?.setEncoding("utf8").on("data", (text: string) => (this.output += text));
        this.process.stderr?.setEncoding("utf8").on("data", (text: string) => (this.errors += text));
        Program.running.add(this);
        this.ended = once(this.process, "close")
            .then(([status, signal]) => (status ?? signal) as number | string)
            .finally(() => Program.running.delete(this));
    }

    /** For after a test that has failed before it could stop its own. */
    static stopAll(): void {
        for (const program of Program.running) program.process.kill();
    }

    async firstLine(): Promise<string> {
        let hasEnded = false;
        this.ended.catch(() => null).finally(() => (hasEnded = true));
        await eventually("a line of output", () => this.output.includes("\n") || hasEnded);
        if (!this.output.includes("\n")) throw new Error(`It ended with ${await this.ended}: ${this.errors}`);
        return this.output.slice(0, this.output.indexOf("\n"));
    }

    stop(signal: NodeJS.Signals = "SIGTERM"): Promise<number | string> {
        this.process.kill(signal);
        return this.ended;
    }
}

process.on("exit", Program.stopAll);

export interface StudioSetup {
    files?: Files;
    /** A folder whose files the project begins with, such as `sampleFolder`. */
    copyOf?: string;
    /** A game to start with it, and its arguments. */
    game?: string[];
    /** More for the command line. */
    options?: string[];
}

export interface Studio {
    address: string;
    /** A temporary one. */
    folder: string;
    program: Program;
    call<Name extends keyof ServerCalls>(
        name: Name,
        takes: ServerCalls[Name]["takes"],
    ): Promise<ServerCalls[Name]["gives"]>;
    ask<Name extends keyof GameQuestions>(
        game: number,
        name: Name,
        takes: GameQuestions[Name]["takes"],
    ): Promise<GameQuestions[Name]["gives"]>;
    /** Ends it, checks that it ends well, and removes the folder. */
    stop(): Promise<void>;
}

export async function startStudio(setup: StudioSetup = {}): Promise<Studio> {
    const folder = await temporaryFolder(setup.files, setup.copyOf);
    const pages = process.env.PLOY_PAGES ? ["--pages", process.env.PLOY_PAGES] : [];
    const options = ["--port", "0", "--no-open", ...pages, ...(setup.options ?? [])];
    const program = new Program(ploy, ["studio", folder, ...options, "--", ...(setup.game ?? [])]);
    const address = await program.firstLine();
    return {
        address,
        folder,
        program,
        call: (name, takes) => call(name, takes, address),
        ask: (game, name, takes) => ask(game, name, takes, address),
        async stop(): Promise<void> {
            const status = await program.stop();
            await rm(folder, { recursive: true, force: true });
            assert.equal(status, 0, program.errors);
        },
    };
}
