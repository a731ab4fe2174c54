// What the editor does with files in Chromium: their bytes, changes on disk, drafts and breakpoints.
import assert from "node:assert/strict";
import { rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";

import { becomes, type Editor, editorsForTests } from "./support/editor";

const openEditor = editorsForTests();

const SCRIPT = 'strategy Walk() {\n    print("a")\n    wait 1s\n}\n';
const MINE = SCRIPT.replace("1s", "1s // mine");

function change(editor: Editor, text: string): Promise<void> {
    return writeFile(join(editor.studio.folder, "main.ploy"), text);
}

function banner(editor: Editor, words: string): Promise<void> {
    return editor.page.getByRole("alert").filter({ hasText: words }).waitFor();
}

test("a BOM, mixed line ends, tabs and a missing last newline survive edits, and undo restores the bytes", async (t) => {
    const text = '\uFEFF// 🙂 \nstrategy Walk() {\r\n\tprint("é")  \r\n\twait 1s\r\n}\n// end';
    const bytesOf = (exact: string): string => Buffer.from(exact).toString("latin1");
    const editor = await openEditor(t, { "main.ploy": text });
    await editor.node("wait 1s").click();
    await editor.fill("Time", "2");
    await editor.node("wait 2s").waitFor();
    await editor.typeAfter("wait", "\n");
    await editor.page.keyboard.insertText("wait 3s\n\tfail");
    await editor.save();
    assert.equal(await editor.bytes(), bytesOf(text.replace("1s", "2s\r\n\twait 3s\r\n\tfail")));

    await editor.press("Control+a", "Delete");
    for (let step = 0; step < 6; step++) await editor.press("Control+z");
    await editor.save();
    assert.equal(await editor.bytes(), bytesOf(text));
});

test("a change on disk is taken in, but with unsaved edits the user chooses and loses neither", async (t) => {
    const long = `${SCRIPT.replace("1s", `2s${"\n    wait 2s".repeat(40)}`)}const LAST = 1\n`;
    const editor = await openEditor(t, { "main.ploy": long });
    await editor.node("Walk strategy").waitFor();
    await editor.tree.press("End");
    await becomes(editor.selected, ["LAST const = 1"]);
    await change(editor, SCRIPT);
    // What was in view has gone, so the tree comes back into it.
    await editor.node("wait 1s").click();

    await editor.typeAfter("wait", " // mine");
    const theirs = SCRIPT.replace('"a"', '"theirs"');
    await change(editor, theirs);
    await editor.press("Control+s");
    await editor.page.getByText("main.ploy is not saved").waitFor();
    assert.equal(await editor.bytes(), theirs);
    await editor.button("Compare…").click();
    await editor.page.getByLabel("On disk", { exact: true }).getByText("theirs").waitFor();
    await editor.page.getByLabel("Yours", { exact: true }).getByText("mine").waitFor();
    await editor.button("Overwrite with mine").click();
    await editor.page.getByText("Saved. Undo").waitFor();
    assert.equal(await editor.bytes(), MINE);
    await editor.button("Undo").click();
    await becomes(editor.text, theirs);

    await change(editor, SCRIPT);
    await editor.button("Compare…").click();
    await editor.button("Keep both").click();
    await becomes(editor.text, SCRIPT);
    assert.deepEqual([await editor.bytes(), await editor.bytes("main-mine.ploy")], [SCRIPT, theirs]);
});

test("a file deleted on disk keeps its edits, and can be saved again", async (t) => {
    const editor = await openEditor(t, { "main.ploy": SCRIPT });
    await editor.typeAfter("wait", " // mine");
    await rm(join(editor.studio.folder, "main.ploy"));
    await editor.button("Save it again").click();
    await becomes(() => editor.bytes().catch(() => ""), MINE);
});

test("unsaved work survives a closed tab, and does not overwrite what has changed meanwhile", async (t) => {
    const second = await openEditor(t, { "main.ploy": SCRIPT });
    await second.page.goto("about:blank");
    const first = await second.newTab();
    await first.typeAfter("wait", " // mine");
    await first.page.close();
    await change(first, `// theirs\n${SCRIPT}`);
    await second.page.goto(second.studio.address);
    await becomes(second.text, MINE);
    await second.button("Compare…").click();
    await second.button("Take the disk's").click();
    await becomes(second.text, `// theirs\n${SCRIPT}`);
    assert.deepEqual(
        await second.page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes("draft"))),
        [],
    );
});

test("two tabs mirror unsaved edits, and either can save them", async (t) => {
    const first = await openEditor(t, { "main.ploy": SCRIPT });
    const second = await first.newTab();
    await becomes(second.text, SCRIPT);
    await first.typeAfter("wait", " // mine");
    await becomes(second.text, MINE);
    await second.typeAfter("print", " // too");
    await second.save();
    const both = MINE.replace('"a")', '"a") // too');
    assert.equal(await second.bytes(), both);
    await becomes(
        async () => [await first.text(), (await first.page.title()).startsWith("●")],
        [both, false],
    );

    // A tab that is slow to hear of a save must not take back what was typed after it.
    let release = (): void => undefined;
    const held = new Promise<void>((resolve) => (release = resolve));
    await first.page.route("**/read", (route) => held.then(() => route.continue()));
    await second.page.keyboard.type("!");
    await second.save();
    await second.page.keyboard.type("?");
    release();
    await becomes(first.text, both.replace("too", "too!?"));
    assert.equal(await second.text(), await first.text());
});

test("a full store and a server that has gone are both said", async (t) => {
    const editor = await openEditor(t, { "main.ploy": SCRIPT });
    await editor.node("wait 1s").waitFor();
    await editor.page.evaluate(() => {
        for (let size = 1 << 23; size >= 1; size >>= 1) {
            try {
                localStorage.setItem(String(size), "x".repeat(size));
            } catch {
                continue;
            }
        }
    });
    await editor.typeAfter("wait", " // mine");
    await banner(editor, "storage is full");
    await editor.save();
    assert.equal(await editor.page.getByRole("alert").count(), 0);
    await editor.studio.program.stop();
    await banner(editor, "has stopped");
});

test("breakpoints follow edits, saves and changes on disk, and survive a reload", async (t) => {
    const editor = await openEditor(t, { "main.ploy": SCRIPT });
    const stops = (): Promise<string[]> =>
        editor.page
            .locator("[role=treeitem]:has(.breakpoint)")
            .evaluateAll((cards) => cards.map((card) => `${card.ariaLabel}: ${card.ariaDescription}`));
    await editor.node("wait 1s").waitFor();
    await editor.page.locator(".breakpoint-gutter .cm-gutterElement").nth(2).click();
    await becomes(stops, ["wait 1s: Breakpoint"]);

    await editor.node("wait 1s").click();
    await editor.press("Alt+ArrowUp");
    await editor.choose("w", "loop");
    await editor.choose("Shift+B", "fail");
    await editor.press("F9");
    await becomes(stops, ["fail: Breakpoint, once saved", "wait 1s: Breakpoint"]);
    await editor.save();
    const both = ["fail: Breakpoint", "wait 1s: Breakpoint"];
    await becomes(stops, both);

    await change(editor, `const A = 1\n${await editor.bytes()}`);
    await editor.node(/^A const/).waitFor();
    assert.deepEqual(await stops(), both);
    await editor.page.goto("about:blank");
    await change(editor, `const B = 1\n${await editor.bytes()}`);
    await editor.page.goto(editor.studio.address);
    await becomes(stops, both);
    await editor.node("fail").locator(".breakpoint").click();
    await becomes(stops, both.slice(1));
});

test("an empty folder offers the sample", async (t) => {
    const editor = await openEditor(t, {});
    await editor.button("Add the sample project").click();
    await editor.page.getByText("No problems").waitFor();
    assert.ok((await editor.outline()).length > 0);
});
