// Using the editor in a test, by what a user sees of it.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { TestContext } from "node:test";
import { isDeepStrictEqual } from "node:util";
import type { Locator, Page } from "playwright-core";

import { tabForTests } from "./browser";
import { eventually, type Files, startStudio, type Studio } from "./studio";

/** Waits until `look` gives `expected`, and fails with the difference. */
export async function becomes<T>(look: () => Promise<T>, expected: T): Promise<void> {
    await eventually("a value", async () => isDeepStrictEqual(await look(), expected)).catch(async () =>
        assert.deepEqual(await look(), expected),
    );
}

export class Editor {
    constructor(
        readonly page: Page,
        readonly studio: Studio,
    ) {}

    get tree(): Locator {
        return this.page.getByRole("tree");
    }

    node(name: string | RegExp): Locator {
        return this.page.getByRole("treeitem", { name, exact: true });
    }

    button(name: string): Locator {
        return this.page.getByRole("button", { name, exact: true });
    }

    entry(label: string): Locator {
        return this.page.getByRole("region", { name: "Form" }).getByLabel(label, { exact: true });
    }

    line(text: string): Locator {
        return this.page
            .getByRole("textbox", { name: "Script", exact: true })
            .locator(".cm-line", { hasText: text });
    }

    /** The cards, each indented by its level. */
    outline = (): Promise<string[]> =>
        this.page
            .getByRole("treeitem")
            .evaluateAll((cards) =>
                cards.map((card) => " ".repeat(Number(card.ariaLevel) - 1) + card.ariaLabel),
            );

    text = async (): Promise<string> => (await this.line("").allTextContents()).join("\n");

    selected = (): Promise<(string | null)[]> =>
        this.page
            .getByRole("treeitem", { selected: true })
            .evaluateAll((cards) => cards.map((card) => card.ariaLabel));

    /** Latin-1, so that each byte counts. */
    bytes = (path = "main.ploy"): Promise<string> => readFile(join(this.studio.folder, path), "latin1");

    /** Without waiting for the editor between them. */
    async press(...keys: string[]): Promise<void> {
        for (const key of keys) await this.page.keyboard.press(key);
    }

    /** Opens the palette with a key, and takes the best match. */
    async choose(key: string, query: string): Promise<void> {
        await this.press(key);
        await this.page.keyboard.insertText(query);
        await this.press("Enter");
    }

    async fill(label: string, text: string): Promise<void> {
        await this.entry(label).fill(text);
        await this.press("Enter");
    }

    async typeAfter(line: string, text: string): Promise<void> {
        await this.line(line).click();
        await this.press("End");
        await this.page.keyboard.type(text);
    }

    /** `height` says where on the target: 0 is its top, and 1 its bottom. The button is still down afterwards. */
    async dragOver(source: Locator, target: Locator, height: number): Promise<void> {
        await source.hover();
        await this.page.mouse.down();
        const box = await target.boundingBox();
        assert.ok(box);
        await this.page.mouse.move(box.x + box.width / 2, box.y + box.height * height, { steps: 2 });
    }

    async save(): Promise<void> {
        await eventually("unsaved edits", async () => (await this.page.title()).startsWith("●"));
        await this.press("Control+s");
        await eventually("the save", async () => !(await this.page.title()).startsWith("●"));
    }

    /** Another tab of the same browser. */
    async newTab(): Promise<Editor> {
        const page = await this.page.context().newPage();
        await page.goto(this.studio.address);
        return new Editor(page, this.studio);
    }
}

/** Gives what opens the editor on a new studio for a test, which then fails if the page throws. */
export function editorsForTests(): (test: TestContext, files: Files) => Promise<Editor> {
    const tab = tabForTests();
    return async (test, files) => {
        const { page, problems } = tab();
        const studio = await startStudio({ files });
        test.after(async () => {
            await studio.stop();
            for (const other of page.context().pages()) if (other !== page) await other.close();
            await page.unrouteAll();
            await page.evaluate("localStorage.clear()"); // a later studio may get the same port
            assert.deepEqual(problems.splice(0), []);
        });
        await page.goto(studio.address);
        return new Editor(page, studio);
    };
}
