// Installs the package that is made of PLOY_WASM into a project outside the checkout, and uses it there.
import { buildSync } from "esbuild";
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { launchChromium } from "../../../studio/tests/support/browser";

const root = fileURLToPath(new URL("../../..", import.meta.url));
const project = mkdtempSync(join(tmpdir(), "ploy-game-"));
const read = (path: string) => readFileSync(join(root, path), "utf8");
const run = (cwd: string, program: string, ...words: string[]) =>
    execFileSync(program, words, { cwd, encoding: "utf8" });

const sources = Object.fromEntries(
    ["scene.ploy", "parts/unit.ploy"].map((name) => [name, read(`tests/bindings/${name}`)]),
);
const scene = JSON.stringify([
    sources,
    read("tests/bindings/scene.expected"),
    read("tests/bindings/edges.ploy"),
]);

before(() => {
    run(root, "node", "--import", "tsx", "bindings/js/build.ts", process.env.PLOY_WASM ?? "", project);
    const [tarball] = readdirSync(project);
    writeFileSync(join(project, "package.json"), '{ "type": "module" }');
    run(project, "npm", "install", "--offline", "--no-audit", "--silent", `./${tarball}`);
    cpSync(join(project, "node_modules/ploy-ai/example"), project, { recursive: true });
    cpSync(join(root, "bindings/js/tests/cases.ts"), join(project, "cases.ts"));
    buildSync({ entryPoints: [join(project, "cases.ts")], outdir: project });
});
after(() => rmSync(project, { recursive: true }));

function checkCases(results: [string, string][]) {
    assert.ok(results.length > 0);
    assert.deepEqual(
        results.filter(([, fault]) => fault),
        [],
    );
}

test("the package's types check a strict program", () => {
    run(
        project,
        "node",
        join(root, "node_modules/typescript/bin/tsc"),
        "--strict",
        "--noEmit",
        "--target",
        "es2022",
        "--module",
        "nodenext",
        "cases.ts",
    );
});

test("the cases pass in Node", () => {
    const program = `import { runCases } from "./cases.js"; console.log(JSON.stringify(await runCases(...${scene})))`;
    checkCases(JSON.parse(run(project, "node", "--input-type=module", "--eval", program)));
});

test("the example runs in Node", () => {
    assert.equal(run(project, "node", "main.js"), read("bindings/hens.expected"));
});

test("the game that was written for the first release plays as it did", () => {
    for (const folder of ["c", "js"])
        cpSync(join(root, "tests/released", folder), join(project, folder), { recursive: true });
    assert.equal(run(join(project, "js"), "node", "game.js"), read("tests/released/js/game.expected"));
});

test("the cases and the example pass in Chromium", async (context) => {
    const browser = await launchChromium();
    context.after(() => browser.close());
    const page = await browser.newPage();
    const types: Record<string, string> = { ".js": "text/javascript", ".html": "text/html" };
    await page.route("**", (route) => {
        const path = join(project, new URL(route.request().url()).pathname);
        return route.fulfill({ path, contentType: types[extname(path)] });
    });
    await page.goto("http://localhost/index.html");
    await page.getByText(read("bindings/hens.expected").trim().split("\n").at(-1) ?? "").waitFor();
    checkCases(await page.evaluate(`import("./cases.js").then(({ runCases }) => runCases(...${scene}))`));
});
