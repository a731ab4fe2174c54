// What a page of another origin can do to the studio in a real browser, even if it knows the token: nothing.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readdir, rm } from "node:fs/promises";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { after, before, test } from "node:test";
import type { Browser, Page } from "playwright-core";
import { launchChromium, openTab } from "./support/browser";
import { eventually, startStudio, type Studio, temporaryFolder } from "./support/studio";

const write = JSON.stringify({ path: "new.ploy", text: "", version: null });
const pages = { "index.html": "<!doctype html><title>Studio</title>", "main.js": "document.title = 'ran'" };
let browser: Browser, studio: Studio, site: Server, siteAddress: string, pagesFolder: string;
let own: Page, foreign: Page;
const visits: string[] = [];

before(async () => {
    pagesFolder = await temporaryFolder(pages);
    studio = await startStudio({ options: ["--pages", pagesFolder] });
    site = createServer((request, response) => {
        visits.push(`${request.url} from ${request.headers.referer ?? "nowhere"}`);
        response.setHeader("Content-Type", "text/html").end("<!doctype html><title>Foreign</title>");
    }).listen(0, "127.0.0.1");
    await once(site, "listening");
    siteAddress = `http://127.0.0.1:${(site.address() as AddressInfo).port}/`;

    // As if a site had made its own name lead to this machine.
    browser = await launchChromium(["--host-resolver-rules=MAP rebound.test 127.0.0.1", "--no-proxy-server"]);
    own = (await openTab(browser, studio.address)).page;
    foreign = await own.context().newPage();
    await foreign.goto(siteAddress);
});

after(async () => {
    await browser.close();
    site.close();
    await studio.stop();
    await rm(pagesFolder, { recursive: true });
});

/** The status, or "blocked" if the page may not see the response. */
function fetchFrom(page: Page, url: string, request: RequestInit): Promise<number | string> {
    return page.evaluate(
        ([url, request]) =>
            fetch(url, request).then(
                (response) => response.status,
                () => "blocked",
            ),
        [url, request] as const,
    );
}

function opensSocket(page: Page, path: string): Promise<boolean> {
    return page.evaluate(
        (url) =>
            new Promise<boolean>((resolve) => {
                const socket = new WebSocket(url);
                socket.addEventListener("open", () => resolve(true));
                socket.addEventListener("error", () => resolve(false));
            }),
        studio.address.replace("http", "ws") + path,
    );
}

const asJson = { method: "POST", headers: { "Content-Type": "application/json" } };

test("the studio's own page can call, open its socket and run its script", async () => {
    assert.equal(await fetchFrom(own, "api/project", { ...asJson, body: "{}" }), 200);
    assert.ok(await opensSocket(own, "events"));
    await own.addScriptTag({ url: "main.js" });
    assert.equal(await own.title(), "ran");
});

test("a foreign page can make no call", async () => {
    const url = `${studio.address}api/write`;
    assert.equal(await fetchFrom(foreign, url, { ...asJson, body: write }), "blocked");
    assert.equal(await fetchFrom(foreign, url, { method: "POST", body: write, mode: "no-cors" }), "blocked");
    assert.deepEqual(await readdir(studio.folder), []);
});

test("a foreign page can open no socket, as a tab or as a game", async () => {
    assert.ok(!(await opensSocket(foreign, "events")));
    assert.ok(!(await opensSocket(foreign, "game")));
});

test("a foreign page can neither frame the studio nor load its scripts", async () => {
    await assert.rejects(foreign.addScriptTag({ url: `${studio.address}main.js` }));
    const refusal = foreign.waitForEvent("requestfailed", (request) => request.url() === studio.address);
    await foreign.setContent(`<iframe src="${studio.address}"></iframe>`);
    assert.match((await refusal).failure()?.errorText ?? "", /BLOCKED_BY_RESPONSE/);
});

test("a foreign form is refused", async () => {
    // As plain text, this field is sent as JSON.
    const field = `<input name='${write.slice(0, -1)},"a":"' value='"}'>`;
    await foreign.setContent(
        `<form method=post enctype=text/plain action="${studio.address}api/write">${field}</form>`,
    );
    const response = foreign.waitForResponse(`${studio.address}api/write`);
    await foreign.press("input", "Enter");
    assert.equal((await response).status(), 403);
    assert.deepEqual(await readdir(studio.folder), []);
});

test("a site whose name leads to this machine is refused", async () => {
    assert.equal((await foreign.goto(studio.address.replace("127.0.0.1", "rebound.test")))?.status(), 403);
    assert.match(await foreign.innerText("body"), /Host/);
});

test("without the token there is no page", async () => {
    assert.equal((await foreign.goto(new URL(studio.address).origin))?.status(), 403);
    assert.match(await foreign.innerText("body"), /token/);
});

test("the studio's page runs no inline script, reaches no other site, and tells none its address", async () => {
    visits.length = 0;
    await own.addScriptTag({ content: "document.title = 'inline'" }).catch(() => null);
    assert.notEqual(await own.title(), "inline");
    await assert.rejects(own.addScriptTag({ url: `${siteAddress}script.js` }));
    assert.equal(await fetchFrom(own, `${siteAddress}data`, { mode: "no-cors" }), "blocked");

    await own.evaluate((url) => location.assign(url), `${siteAddress}left`);
    await eventually("a visit", () => visits.length > 0);
    assert.equal(visits[0], "/left from nowhere");
});
