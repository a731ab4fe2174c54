// The debugger in Chromium, attached to the real game.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { tabForTests } from "./support/browser";
import { openDebugger } from "./support/debugger";
import { becomes } from "./support/editor";
import { eventually, nightwatch, Program, repository } from "./support/studio";

const minds = join(repository, "games/nightwatch/minds");
const game = [nightwatch, "--headless", "--show", "paused"];

const tab = tabForTests();

test("Nightwatch stops at a breakpoint, goes on from an earlier tick with an edit, and says why", async (t) => {
    const studio = await openDebugger(t, tab(), { copyOf: minds, game });
    const { page } = studio;
    await studio.choice("Speed").selectOption("64");
    await studio.choice("File").selectOption("peon.ploy");
    await studio.goTo("self.load += BONUS_GOLD");
    await studio.press("F9", "F5");

    await studio.untilState("At a breakpoint");
    const tick = await studio.tick();
    const peon = (await studio.agent.textContent()) ?? "";
    assert.match(peon, /^Peon#\d+$/);
    await becomes(() => studio.marked("hit"), ["self.load += BONUS_GOLD"]);
    const gold = Number(await studio.field("load").inputValue());
    assert.ok(gold > 0);

    // He is still on his way, in a strategy that is written in C.
    await studio.slideTo(tick - 10);
    await studio.banner("Past").getByText("10 ticks ago").waitFor();
    assert.equal(await studio.field("load").inputValue(), "0");
    await eventually("a lit node", async () =>
        (await studio.marked("running")).includes("MoveTo(bonus.position)"),
    );
    await studio
        .region("Stack")
        .getByRole("listitem")
        .filter({ hasText: "MoveTo" })
        .getByTitle("Written in C")
        .waitFor();

    await studio.typeAfter("self.load += BONUS_GOLD", " + 1000");
    await studio.typeAfter("    Grabbed()", "\n// The breakpoint is a line lower now.");
    await studio.save();
    await page.getByText(`Reloaded peon.ploy at tick ${tick - 10}.`).waitFor();
    await studio.untilState("Paused");
    await studio.press("F5");

    await studio.untilState("At a breakpoint");
    assert.equal(await studio.tick(), tick);
    assert.equal(await studio.agent.textContent(), peon);
    assert.equal(await studio.field("load").inputValue(), String(gold + 1000));

    await page.reload();
    await studio.untilState("At a breakpoint");
    assert.equal(await studio.agent.textContent(), peon);
    await studio.press("F5");
    await eventually("the next hit", async () => (await studio.tick()) > tick);
    await studio.untilState("At a breakpoint");
    await becomes(() => studio.marked("hit"), ["self.load += BONUS_GOLD + 1000"]);

    // Bonuses that hardly last make a peon give up.
    await studio.open("Breakpoints");
    await studio.button("Remove all").click();
    await studio.ask("setConstant", { name: "BONUS_LIFE", text: "1s" });
    await studio.press("F5");
    await studio.askWhyPeonStopped();
    await studio
        .region("Why?")
        .getByText(/MoveTo was cancelled because Fetch lost Bonus#\d+, which destroyed itself/)
        .waitFor();

    await studio.button("Detach").click();
    await eventually("the game to go on", async () => !(await studio.ask("status", {})).paused);
});

test("a tester's recording is replayed by the attached game, and closed again", async (t) => {
    const studio = await openDebugger(t, tab(), { copyOf: minds, game });
    const path = join(studio.studio.folder, "tester.rec");
    const tester = new Program(nightwatch, [
        "--headless",
        "--seed",
        "7",
        "--zombies",
        "3000",
        "--ticks",
        "40",
        "--record",
        path,
        "--json",
    ]);
    assert.equal(await tester.ended, 0, tester.errors);
    const { left } = JSON.parse(tester.output) as { left: { peons: number; zombies: number } };
    await studio.button("Resume").click();
    await eventually("a tick", async () => (await studio.tick()) > 0);
    await studio.button("Pause").click();
    await studio.untilState("Paused");
    const present = await studio.tick();

    await studio.button("Recording…").click();
    await studio.button("tester.rec").click();
    await studio.banner("Past").getByText("40 ticks before the recording ends").waitFor();
    await studio.button("Go to the end").click();
    await becomes(studio.tick, 40);
    await studio.open("Agents");
    await studio.page.getByLabel("Find an agent").fill("zombie");
    await studio.page.getByText(`1–50 of ${left.zombies.toLocaleString("en")}`).waitFor();
    await studio.button("Next page").click();
    await studio.page.getByText("51–100 of").waitFor();
    await studio.button("Close the recording").click();
    await becomes(studio.tick, present);

    const picker = studio.page.locator("dialog input[type=file]");
    await studio.button("Recording…").click();
    await picker.setInputFiles({
        name: "notes.rec",
        mimeType: "text/plain",
        buffer: Buffer.from("no recording"),
    });
    await studio.page.getByText("notes.rec could not be opened.").waitFor();
    await studio.button("Recording…").click();
    await picker.setInputFiles(path);
    await studio.banner("Past").getByText("40 ticks before the recording ends").waitFor();

    // With no page left, nobody could resume it.
    await studio.page.goto("about:blank");
    await eventually("the game to go on", async () => {
        const { paused, recording, tick } = await studio.ask("status", {});
        return !paused && recording === null && tick > present;
    });
});
