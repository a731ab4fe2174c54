// The debugger in Chromium, with projects that the studio runs by itself.
import assert from "node:assert/strict";
import { rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import type { Locator } from "playwright-core";

import { tabForTests } from "./support/browser";
import { openDebugger } from "./support/debugger";
import { becomes } from "./support/editor";
import { ploy, Program, sampleFolder, temporaryFolder } from "./support/studio";

const tab = tabForTests();

test("a peon's cancelled walk is explained, and the links lead to its causes", async (t) => {
    const studio = await openDebugger(t, tab(), { copyOf: sampleFolder });
    const { page } = studio;
    await studio.button("Run").click();
    await studio.choice("Speed").selectOption("16");
    const loser = await studio.askWhyPeonStopped();

    const why = studio.region("Why?");
    const sentence = (await why.getByRole("listitem").first().textContent()) ?? "";
    const pattern =
        /^MoveTo was cancelled because Fetch lost (Bonus#\d+), which (Peon#\d+) destroyed in Grab, (peon.ploy line \d+)\.$/;
    const [, bonus = "", winner = "", place = ""] = pattern.exec(sentence) ?? assert.fail(sentence);
    const link = (name: string | RegExp): Promise<void> =>
        why.getByRole("button", { name, exact: true }).first().click();

    await link(place);
    await becomes(studio.selected, ["destroy bonus"]);
    const tick = Number(/at tick (\d+)/.exec((await why.textContent()) ?? "")?.[1]);
    await link(`tick ${tick}`);
    await becomes(studio.tick, tick);
    await link(bonus);
    await page.getByText(`${bonus} is not alive at this tick.`).waitFor();

    // A tick earlier both still wanted it.
    await studio.press("F8");
    await becomes(studio.tick, tick - 1);
    await link(winner);
    await studio.region("Stack").getByText(`has claimed ${bonus}`).waitFor();
    await link(loser);
    await becomes(
        () => studio.marked("running"),
        ["idle { Work() }", "Fetch(nearest(BONUSES, PEON_SIGHT) as Bonus)", "MoveTo(bonus.position)"],
    );

    // Dragging to the timeline's left edge goes back to the start.
    await studio.button("Show all ticks").click();
    const tracks = await page.getByRole("group", { name: "Timeline" }).boundingBox();
    assert.ok(tracks);
    await page.mouse.move(tracks.x + tracks.width / 2, tracks.y + 8);
    await page.mouse.down();
    await page.mouse.move(tracks.x, tracks.y + 8, { steps: 3 });
    await page.mouse.up();
    await becomes(studio.tick, 0);

    // After a change there, that walk has never ended.
    await why.waitFor();
    await studio.ask("setConstant", { name: "PEON_SPEED", text: "1" });
    await why.waitFor({ state: "detached" });

    await studio.open("Graph");
    await page.getByRole("group", { name: "Graph" }).getByRole("button", { name: "Bonus" }).click();
    const destroys = studio
        .region("Dependencies")
        .getByRole("listitem")
        .filter({ hasText: "Peon destroys Bonus" });
    assert.equal(await destroys.getByRole("button").textContent(), place.replace(" line ", ":"));
    await destroys.getByRole("button").click();
    await becomes(studio.selected, ["destroy bonus"]);
});

test("a field, a tunable and an event change the sample as it runs", async (t) => {
    const studio = await openDebugger(t, tab(), { copyOf: sampleFolder });
    const { page } = studio;
    await studio.startPaused();

    await studio.pick("Store#1");
    await studio.field("gold").fill("plenty");
    await studio.press("Enter");
    await studio.region("Fields").getByRole("alert").waitFor();
    await studio.field("gold").fill("100");
    await studio.press("Enter");
    await studio.open("Events");
    await studio.choice("Event").selectOption("Robbed");
    await studio.region("Events").getByLabel("amount").fill("30");
    await studio.button("Send").click();
    await page.getByText("Sent Robbed to Store#1").waitFor();
    await studio.open("Log");
    await page.getByRole("list", { name: "Log" }).getByText("robbed of 30, 70 left").waitFor();

    await studio.open("Tunables");
    await studio.region("Tunables").getByLabel("PEON_SPEED", { exact: true }).fill("0");
    await studio.press("Enter");
    await studio.button("Use the script's value of PEON_SPEED").waitFor();
    await studio.open("Profile");
    await studio.step();
    await studio.step();
    await studio.pick("Peon#4");
    await becomes(() => studio.field("speed").inputValue(), "0");

    const names = page.getByRole("table", { name: "Profile" }).getByRole("rowheader");
    await names.getByText("Work").waitFor();
    await studio.button("Strategy").click();
    const listed = await names.locator("code").allTextContents();
    assert.deepEqual(
        listed,
        [...listed].sort((a, b) => a.localeCompare(b)),
    );

    await page.getByLabel("Find an agent").fill("");
    await page.getByLabel("Not on the map").check();
    await becomes(
        () => page.getByRole("list", { name: "Agents" }).locator("button span").allTextContents(),
        ["Weather#9"],
    );

    // The map keeps an agent that it follows in its middle.
    await studio.open("Map");
    await studio.button("Follow the selected agent").click();
    await page.getByRole("application", { name: "Map" }).press("ArrowLeft");
    await studio.press("ArrowRight");
    await studio.button("Select no agent").click();
    await page.getByRole("application", { name: "Map" }).click();
    await becomes(() => studio.agent.textContent(), "Peon#4");

    await studio.button("Stop").click();
    await becomes(async () => (await studio.studio.call("project", {})).games, []);
});

const counter = `agent Counter {
    var total: int
    idle { Count() }
}

strategy Count() for Counter {
    self.total += 1
    wait 1 tick
}

setup {
    spawn Counter()
    spawn Counter()
}
`;

test("a game that runs other text lights no node, until it is reloaded", async (t) => {
    const studio = await openDebugger(t, tab(), {
        files: { "minds/main.ploy": `// Moved down.\n${counter}` },
    });
    const { page } = studio;
    const save = (path: string, text: string): Promise<void> =>
        writeFile(join(studio.studio.folder, "minds", path), text);
    const elsewhere = await temporaryFolder({ "main.ploy": counter });
    t.after(() => rm(elsewhere, { recursive: true }));
    await studio.button("Attach…").click();
    const address = await page.getByRole("textbox", { name: "Address" }).inputValue();
    const game = new Program(ploy, ["run", join(elsewhere, "main.ploy"), "--studio", address]);
    t.after(() => game.stop());

    await studio.banner("Scripts").getByText("other text of main.ploy").waitFor();
    await studio.step();
    await studio.pick("Counter#2");
    await studio.region("Stack").getByText("main.ploy:8").waitFor();
    assert.deepEqual(await studio.marked("running"), []);

    // Only the name says that it is the same file, so a save offers to reload and sends nothing.
    await save("main.ploy", `// Moved\n// further.\n${counter}`);
    await page.getByText("maybe another project's").waitFor();
    assert.equal(
        (await studio.ask("program", {})).files.find(({ name }) => name.endsWith("main.ploy"))?.text,
        counter,
    );
    await studio.button("Reload").click();
    await becomes(() => studio.marked("running"), ["idle { Count() }", "wait 1 tick"]);

    // A new import is refused for as long as its file is missing, and is sent once that is saved.
    await save("main.ploy", `import "stride.ploy"\n${counter.replace("+= 1", "+= STRIDE")}`);
    await studio.banner("Scripts").getByText("cannot import").waitFor();
    assert.deepEqual(await studio.marked("running"), []);
    await save("stride.ploy", "const STRIDE = 100\n");
    await studio.banner("Scripts").waitFor({ state: "detached" });
    await becomes(() => studio.marked("running"), ["idle { Count() }", "wait 1 tick"]);

    // A breakpoint for one agent does not stop for the other, who comes first.
    const total = Number(await studio.field("total").inputValue());
    await studio.line("self.total +=").click();
    await studio.press("Shift+F9", "F5");
    await studio.banner("Breakpoint hit").getByText("Counter#2").waitFor();
    assert.doesNotMatch((await studio.banner("Breakpoint hit").textContent()) ?? "", /Counter#1/);
    assert.equal(await studio.field("total").inputValue(), String(total + 100));

    // Before the reloads the text was another.
    await studio.slideTo(0);
    await studio.banner("Scripts").getByText("older text of main.ploy").waitFor();

    await game.stop("SIGKILL");
    await page.getByText("has ended.").waitFor();
    await studio.button("Run").waitFor();
});

test("names, comments and printed text stay text", async (t) => {
    const markup = "<img src=x onerror=alert(1)>";
    const text = `/// ${markup}
const MOTTO = "${markup}"
agent Crier {
    var cry: string = MOTTO
    idle { Cry(MOTTO) }
}
strategy Cry(words: string) for Crier {
    print("{words}")
    wait 1 tick
    fail
}
setup { spawn Crier() }
`;
    const studio = await openDebugger(t, tab(), { files: { [`${markup}.ploy`]: text } });
    const { page } = studio;
    const shows = async (place: Locator): Promise<void> => {
        await place.getByText(markup).first().waitFor();
        assert.equal(await page.locator("img[src=x]").count(), 0);
    };
    await studio.startPaused();
    // Nobody has a position, so the list is shown and not the map.
    await page.getByRole("list", { name: "Agents" }).getByText("Crier#1").waitFor();
    assert.equal(await studio.choice("Game").textContent(), `${markup}.ploy`);
    await studio.step();
    await studio.pick("Crier#1");
    await shows(studio.region("Stack"));
    assert.equal(await studio.field("cry").inputValue(), `"${markup}"`);
    await studio.step();
    await page.getByRole("button", { name: /^Cry began .* failed/ }).press("Enter");
    await shows(studio.region("Why?"));
    await studio.open("Log");
    await shows(page.getByRole("list", { name: "Log" }).locator("code"));
    await studio.open("Tunables");
    await shows(studio.region("Tunables"));
});
