// `ploy run --studio` and `nightwatch --studio`, as programs.
import assert from "node:assert/strict";
import { readFile, readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { ask, call } from "../src/protocol/client";
import { Program, eventually, nightwatch, ploy, startStudio, temporaryFolder } from "./support/studio";

const counter = `const STRIDE = 1
agent Counter {
    var x: int
    idle {
        self.x += STRIDE
        print("{self.x}")
    }
}
setup { spawn Counter() }
`;

function gameAt(address: string): Promise<number> {
    return eventually("a game", async () => (await call("project", {}, address)).games[0]?.id);
}

async function outputOf(path: string, words: string[], status = 0): Promise<string> {
    const program = new Program(path, words);
    assert.equal(await program.ended, status, program.errors);
    return program.output + program.errors;
}

test("a run starts paused, keeps its options, prints each tick once and ends with the studio", async () => {
    const studio = await startStudio({ files: { "counter.ploy": counter } });
    const script = join(studio.folder, "counter.ploy");
    const run = new Program(ploy, ["run", script, "--studio", studio.address, "--set", "STRIDE=5"]);
    const game = await gameAt(studio.address);
    assert.equal((await studio.ask(game, "status", {})).tick, 0);
    for (let i = 0; i < 3; i++) await studio.ask(game, "step", {});
    await studio.ask(game, "seek", { tick: 1 });
    const text = counter.replace("{self.x}", "at {self.x}");
    await studio.ask(game, "step", {});
    await studio.ask(game, "reload", { files: [{ name: script, text }] });
    await studio.ask(game, "step", {});
    await studio.stop();
    assert.equal(await run.ended, 0, run.errors);
    assert.equal(run.output, "1 Counter#1: 5\n2 Counter#1: 10\n3 Counter#1: 15\n3 Counter#1: at 15\n");
});

test("a run is recorded as it would have been alone, and is replayed in the studio", async () => {
    const studio = await startStudio({ files: { "counter.ploy": counter } });
    const [script, alone, watched] = ["counter.ploy", "alone.rec", "watched.rec"].map((name) =>
        join(studio.folder, name),
    ) as [string, string, string];
    await outputOf(ploy, ["run", script, "--ticks", "30", "--record", alone]);
    const run = new Program(ploy, [
        "run",
        script,
        "--ticks",
        "30",
        "--record",
        watched,
        "--studio",
        studio.address,
    ]);
    const game = await gameAt(studio.address);
    for (let i = 0; i < 4; i++) await studio.ask(game, "step", {});
    await studio.ask(game, "seek", { tick: 1 });
    await studio.ask(game, "speed", { factor: 64 });
    await studio.ask(game, "resume", {});
    assert.equal(await run.ended, 0, run.errors);
    assert.deepEqual(await readFile(watched), await readFile(alone));

    await eventually("the run to leave", async () => (await studio.call("project", {})).games.length === 0);
    const replay = new Program(ploy, ["run", "--replay", alone, "--seek", "17", "--studio", studio.address]);
    const status = await studio.ask(await gameAt(studio.address), "status", {});
    assert.deepEqual(
        [status.seeking ?? status.tick, status.lastTick, status.recording],
        [17, 30, "alone.rec"],
    );
    assert.equal(await replay.stop(), 0, replay.errors);
    await studio.stop();
});

test("both programs refuse what is no address, and options that do not go with a studio", async () => {
    const folder = await temporaryFolder({ "counter.ploy": counter });
    const script = join(folder, "counter.ploy");
    assert.match(await outputOf(ploy, ["run", script, "--studio", "here"], 1), /the address must be/);
    assert.match(
        await outputOf(ploy, ["run", script, "--studio", "here", "--sync-test"], 2),
        /does not go with/,
    );
    assert.match(await outputOf(nightwatch, ["--headless", "--studio=here"], 1), /the address must be/);
    assert.match(await outputOf(nightwatch, ["--studio", "--sync-test"], 2), /does not go with/);
    assert.match(await outputOf(nightwatch, ["--port", "0"], 2), /need --studio/);
    await rm(folder, { recursive: true });
});

test("Nightwatch starts a studio on a copy of its minds, takes a recording, and cleans up", async () => {
    const folder = await temporaryFolder();
    const recording = join(folder, "night.rec");
    await outputOf(nightwatch, ["--headless", "--zombies", "50", "--ticks", "90", "--record", recording]);
    const words = ["--headless", "--studio", "--port", "0", "--no-open", "--show", "paused"];
    const night = new Program(nightwatch, words, { TMPDIR: folder });
    const address = /http:\S+/.exec(await night.firstLine())?.[0] ?? "";
    const game = await gameAt(address);
    assert.ok((await call("project", {}, address)).scripts.some((script) => script.path === "peon.ploy"));

    const lacking = { name: "night.ploy", text: "agent Hermit {}" };
    await assert.rejects(ask(game, "reload", { files: [lacking] }, address), /the minds need an agent/);
    const bytes = (await readFile(recording)).toString("base64");
    await ask(game, "recording", { name: "night.rec", offset: 0, bytes, isLast: true }, address);
    for (const tick of [90, 40]) {
        const status = await ask(game, "seek", { tick }, address);
        assert.deepEqual([status.seeking ?? status.tick, status.problem], [tick, null]);
    }

    assert.equal(await night.stop(), 0, night.errors);
    await assert.rejects(call("project", {}, address), { code: "offline" });
    assert.deepEqual(await readdir(folder), ["night.rec"]);
    await rm(folder, { recursive: true });
});
