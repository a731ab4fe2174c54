// Chromium for a test.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, before } from "node:test";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { patience } from "./studio";

function findChromium(): string {
    const folders = process.env.PATH?.split(delimiter) ?? [];
    const path = process.env.CHROMIUM ?? folders.map((folder) => join(folder, "chromium")).find(existsSync);
    if (!path) throw new Error("Chromium is not on the PATH; name it in CHROMIUM.");
    return path;
}

/** Launch one for each file, and close it in `after`. */
export function launchChromium(more: string[] = []): Promise<Browser> {
    const quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync"];
    return chromium.launch({ executablePath: findChromium(), args: [...quiet, "--no-first-run", ...more] });
}

export interface Tab {
    page: Page;
    /** Exceptions that the page has not caught, and what its security policy has blocked. */
    problems: string[];
}

/** Opens an address at a laptop's size, with storage of its own. Close it with `page.context().close()`. */
export async function openTab(
    browser: Browser,
    address: string,
    options: BrowserContextOptions = {},
): Promise<Tab> {
    const context = await browser.newContext({ viewport: { width: 1366, height: 768 }, ...options });
    context.setDefaultTimeout(patience);
    const page = await context.newPage();
    const problems: string[] = [];
    page.on("pageerror", (error) => problems.push(error.stack ?? error.message));
    page.on("console", (message) => {
        if (message.text().includes("Content Security Policy")) problems.push(message.text());
    });
    await page.goto(address);
    return { page, problems };
}

/** Gives what gets the one tab that a file's tests take turns with, since a new one costs more than most of them. */
export function tabForTests(): () => Tab {
    let browser: Browser;
    let tab: Tab;
    before(async () => {
        browser = await launchChromium();
        tab = await openTab(browser, "about:blank");
    });
    after(() => browser.close());
    return () => tab;
}
