// Using the debugger in a test, by what a user sees of it.
import assert from "node:assert/strict";
import type { TestContext } from "node:test";
import type { Locator } from "playwright-core";

import type { GameQuestions, Run } from "../../src/protocol/game";
import type { Tab } from "./browser";
import { becomes, Editor } from "./editor";
import { eventually, startStudio, type StudioSetup } from "./studio";

export class Debugger extends Editor {
    region(name: string): Locator {
        return this.page.getByRole("region", { name, exact: true });
    }

    banner(name: "Breakpoint hit" | "Past" | "Scripts"): Locator {
        return this.page.getByRole("status", { name });
    }

    choice(name: string): Locator {
        return this.page.getByRole("combobox", { name, exact: true });
    }

    field(name: string): Locator {
        return this.region("Fields").getByLabel(name, { exact: true });
    }

    get agent(): Locator {
        return this.page.locator(".debug-agent h2");
    }

    tick = async (): Promise<number> =>
        Number(await this.page.getByLabel("Tick", { exact: true }).textContent());

    /** The lines of the text that have a mark. */
    async marked(kind: "running" | "covered" | "hit"): Promise<string[]> {
        return (await this.page.locator(`.cm-line.mark-${kind}`).allTextContents()).map((line) =>
            line.trim(),
        );
    }

    async open(tab: string): Promise<void> {
        await this.page.getByRole("tab", { name: new RegExp(`^${tab}\\b`) }).click();
    }

    async untilState(state: string): Promise<void> {
        await this.page.getByRole("status", { name: "State" }).getByText(state, { exact: true }).waitFor();
    }

    async pick(name: string): Promise<void> {
        await this.open("Agents");
        await this.page.getByLabel("Find an agent").fill(name);
        await this.page.getByRole("list", { name: "Agents" }).getByText(name, { exact: true }).click();
    }

    /** Puts the cursor on a line of the open file, which may be far out of sight. */
    async goTo(text: string): Promise<void> {
        await this.page.getByRole("textbox", { name: "Script", exact: true }).press("Control+f");
        await this.page.keyboard.type(text);
        await this.press("Enter", "Escape");
    }

    async startPaused(): Promise<void> {
        await this.button("Start paused").click();
        await this.untilState("Paused");
    }

    async step(): Promise<void> {
        const tick = await this.tick();
        await this.press("F10");
        await becomes(this.tick, tick + 1);
    }

    async slideTo(tick: number): Promise<void> {
        await this.page.getByRole("slider", { name: "Recorded ticks" }).fill(String(tick));
        await becomes(this.tick, tick);
    }

    /** Lets the game run until a peon loses a bonus on his way to it, and asks why he stopped. Gives his name. */
    async askWhyPeonStopped(): Promise<string> {
        const [name, walk] = await eventually("a peon to lose a bonus", () => this.findLostWalk());
        await this.button("Pause").click();
        await this.untilState("Paused");
        await this.pick(name);
        await this.slideTo(walk.start ?? 0);
        await this.button(`MoveTo began at tick ${walk.start} and was cancelled at tick ${walk.end}`).press(
            "Enter",
        );
        return name;
    }

    private async findLostWalk(): Promise<[peon: string, walk: Run] | undefined> {
        for (const { id, name } of (await this.ask("agents", { search: "Peon", skip: 0, most: 9 })).agents) {
            const { runs } = await this.ask("timeline", { agent: id, from: 0, to: 1e6 });
            const walk = runs.find(
                (run) => run.outcome === "cancelled" && runs[run.parent ?? -1]?.outcome === "failed: lost",
            );
            if (walk?.name === "MoveTo") return [name, walk];
        }
    }

    /** Asks the newest game directly, past the page. */
    async ask<Name extends keyof GameQuestions>(
        name: Name,
        takes: GameQuestions[Name]["takes"],
    ): Promise<GameQuestions[Name]["gives"]> {
        const game = await eventually("a game", async () =>
            (await this.studio.call("project", {})).games.at(-1),
        );
        return this.studio.ask(game.id, name, takes);
    }
}

/**
 * A studio that lasts as long as the test, which fails if the page throws. Each studio has a port, and so a
 * storage, of its own.
 */
export async function openDebugger(
    test: TestContext,
    { page, problems }: Tab,
    setup: StudioSetup,
): Promise<Debugger> {
    const studio = await startStudio(setup);
    test.after(async () => {
        await studio.stop();
        assert.deepEqual(problems.splice(0), []);
    });
    await page.goto(studio.address);
    return new Debugger(page, studio);
}
