// Editing a script in Chromium: by tree, palette, form and text.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";

import { becomes, editorsForTests } from "./support/editor";
import { ploy } from "./support/studio";

const openEditor = editorsForTests();

const STEPS = `strategy Walk() {
    // First of all.
    print("a")
    loop {
        print("b")
    }
    print("c")
}
`;
const STEPS_OUTLINE = ["Walk strategy", ' print "a"', " loop", '  print "b"', ' print "c"'];

test("a patrolling guard is built with tree, palette and forms alone, passes the check and runs", async (t) => {
    const editor = await openEditor(t, {});
    const { page } = editor;
    async function add(title: string, card: string | RegExp): Promise<void> {
        await page.getByRole("option", { name: title, exact: true }).first().click();
        await editor
            .node(card)
            .and(page.getByRole("treeitem", { selected: true }))
            .waitFor();
    }
    await editor.button("Make a first file").click();
    await editor.button("Create").click();
    await editor.button("Text and problems").click();

    await add("import stock", "import stock");
    await add("event", /event$/);
    await editor.fill("Name", "Arrived");
    await editor.fill("New parameter", "post");
    // The name of what is new has the focus, and an undo there is still the script's.
    const name = editor.entry("Name").and(page.locator(":focus"));
    await add("enum", /enum/);
    await name.waitFor();
    await editor.press("Control+z");
    await editor.node(/enum/).waitFor({ state: "detached" });
    await add("agent", /agent$/);
    await name.waitFor();
    await page.keyboard.type("Guard\n");
    await editor.fill("Base", "Body");
    await add("field", /int$/);
    await editor.fill("Name", "stops");
    await add("on Arrived", "on Arrived(post)");
    await add("set", /^set/);
    await editor.fill("Variable or field", "self.stops");
    await editor.entry("Operator").selectOption("+=");
    await editor.fill("Value", "1");
    await add("print", /^print/);
    await editor.fill("Text", "post {post} at {self.position}, stop {self.stops}");
    await add("idle", "idle");
    for (const [post, goal] of ["vec2(3, 1)", "vec2(1, 1)"].entries()) {
        await add("MoveTo", /^MoveTo/);
        await editor.fill("goal", goal);
        await add("send Arrived", /^send/);
        await editor.fill("post", String(post));
        await add("wait", /^wait/);
        await editor.fill("Time", "2");
        await editor.entry("Unit of Time").selectOption("ticks");
    }
    await add("setup", "setup");
    await add("spawn Guard", /^spawn/);
    await editor.fill("position", "vec2(1, 1)");
    await editor.fill("speed", "30");
    await editor.save();

    const file = join(editor.studio.folder, "main.ploy");
    execFileSync(ploy, ["check", file]);
    const printed = execFileSync(ploy, ["run", file, "--ticks", "60"], { encoding: "utf8" });
    assert.deepEqual(printed.match(/post .*/g)?.slice(0, 3), [
        "post 0 at (3, 1), stop 1",
        "post 1 at (1, 1), stop 2",
        "post 0 at (3, 1), stop 3",
    ]);
});

test("an edit or a selection in text or tree shows in the other, and one history undoes both", async (t) => {
    const editor = await openEditor(t, { "main.ploy": STEPS });
    await editor.typeAfter('"b"', "\nwait 2s");
    await becomes(editor.selected, ["wait 2s"]);
    const typed = STEPS.replace('"b")', '"b")\n        wait 2s');
    assert.equal(await editor.text(), typed);

    await editor.node('print "c"').click();
    await becomes(() => editor.page.locator(".selected-node").allTextContents(), ['    print("c")']);
    await editor.fill("Text", "d");
    await becomes(editor.text, typed.replace('"c"', '"d"'));

    await editor.line("loop").click();
    await becomes(editor.selected, ["loop"]);
    await editor.press("Control+z");
    await becomes(editor.text, typed);
    await editor.tree.focus();
    await editor.press(...Array<string>(8).fill("Control+z")); // how typing is grouped depends on its pace
    await becomes(editor.text, STEPS);
    await becomes(editor.outline, STEPS_OUTLINE);
    await editor.button("Redo").click();
    await editor.line("").nth(STEPS.split("\n").length).waitFor();
});

test("keys pressed before the compiler has answered act as slow ones do", async (t) => {
    const editor = await openEditor(t, { "main.ploy": STEPS });
    await editor.node('print "a"').click();
    await becomes(editor.selected, ['print "a"']);
    let release = (): void => undefined;
    const held = new Promise<void>((resolve) => (release = resolve));
    await editor.page.route("**/analyse", (route) => held.then(() => route.continue()));

    await editor.press("Alt+ArrowDown", "Alt+ArrowRight", "ArrowUp", "Control+d", "Alt+ArrowLeft");
    await editor.choose("w", "retry");
    await editor.press("ArrowDown", "Control+x", "ArrowUp", "Control+v");
    await editor.choose("Shift+B", "fail");
    await editor.press("ArrowLeft", "u", "ArrowDown", "Delete");
    assert.equal(await editor.text(), STEPS);
    release();
    await becomes(editor.outline, [
        "Walk strategy",
        ' print "b"',
        " fail",
        ' print "c"',
        " retry 3",
        '  print "b"',
    ]);
});

test("dragging reorders, reparents, adds and wraps, and comments go with their nodes", async (t) => {
    const editor = await openEditor(t, { "main.ploy": STEPS });
    const { page } = editor;
    async function drop(label: string, outline: string[]): Promise<void> {
        await page.locator(".drag-label", { hasText: label }).waitFor();
        await page.locator(".drop-line, .drop-around").waitFor();
        await page.mouse.up();
        await becomes(editor.outline, ["Walk strategy", ...outline]);
    }
    await editor.dragOver(editor.node('print "c"'), editor.node("loop"), 0.1);
    await drop("before loop", [' print "a"', ' print "c"', " loop", '  print "b"']);
    await editor.dragOver(editor.node('print "a"'), editor.node("loop"), 0.5);
    await drop("into loop", [' print "c"', " loop", '  print "b"', '  print "a"']);
    await editor.dragOver(page.getByRole("option", { name: "race" }), editor.node('print "c"'), 0.5);
    await drop("around print", [" race", '  print "c"', " loop", '  print "b"', '  print "a"']);
    await editor.dragOver(page.getByRole("option", { name: "fail" }), editor.node('print "b"'), 0.9);
    await drop("after print", [" race", '  print "c"', " loop", '  print "b"', "  fail", '  print "a"']);
    const text = await editor.text();
    assert.match(text, /\n {8}\/\/ First of all.\n {8}print\("a"\)/);

    // Neither a drop into itself nor one given up changes anything, so undo takes back the last real one.
    await editor.dragOver(editor.node("loop"), editor.node("fail"), 0.5);
    await page.mouse.up();
    await editor.dragOver(editor.node("fail"), editor.node("race"), 0.5);
    await editor.press("Escape");
    await page.mouse.up();
    await editor.press("Control+z");
    await becomes(editor.text, text.replace("        fail\n", ""));
});

test("a strategy is extracted, stepped into across files, and renamed with its uses", async (t) => {
    const main = 'import "walk.ploy"\nagent Hiker { idle { Walk() } }\n';
    const editor = await openEditor(t, { "main.ploy": main, "walk.ploy": STEPS });
    await editor.node("Walk").dblclick();
    await becomes(editor.selected, ["Walk strategy"]);
    await editor.press("Enter");
    await editor.entry("Name").and(editor.page.locator(":focus")).waitFor();
    await editor.page.keyboard.insertText("Stroll");
    await editor.press("Tab");
    await editor.node("Stroll strategy").waitFor();
    await editor.entry("For").and(editor.page.locator(":focus")).waitFor();
    await editor.node('print "a"').click();
    await editor.node("loop").click({ modifiers: ["Shift"] });
    await editor.node("loop").click({ button: "right" });
    await editor.page.getByRole("menuitem", { name: "Extract" }).click();
    await editor.page.getByRole("dialog").getByLabel("Name").fill("Begin");
    await editor.press("Enter");
    await becomes(editor.outline, [
        "Stroll strategy",
        " Begin",
        ' print "c"',
        "Begin strategy",
        ...STEPS_OUTLINE.slice(1, 4),
    ]);
    await editor.button("Back to the caller").click();
    await becomes(editor.selected, ["Stroll"]);
    await editor.save();
    assert.equal(await editor.bytes(), main.replace("Walk", "Stroll"));
});

test("forms complete, know their types, and refuse what cannot be read", async (t) => {
    const head = "enum Mood { calm, wary }\nstrategy Act(mood: Mood, loud: bool, times: int) {}\n";
    const body = "agent Actor {\n    var patience: int\n    idle { Act(Mood.calm, false, 1) }\n}\n";
    const editor = await openEditor(t, { "main.ploy": head + body });
    await editor.node(/^Act Mood/).click();
    await editor.entry("Value of mood").selectOption("Mood.wary");
    await editor.entry("Value of loud").check();
    await editor.entry("times").fill("self.p");
    await editor.press("a");
    await editor.page.getByRole("option", { name: "patience" }).waitFor();
    await editor.press("Tab", "Enter");
    const edited = head + body.replace("Mood.calm, false, 1", "Mood.wary, true, self.patience");
    await becomes(editor.text, edited);

    await editor.fill("times", "1 + * 2");
    await editor.page.getByRole("alert").waitFor();
    assert.equal(await editor.entry("times").textContent(), "1 + * 2");
    assert.equal(await editor.text(), edited);
});

test("an error shows in the text, on its node, on a collapsed ancestor and in the list", async (t) => {
    const editor = await openEditor(t, { "main.ploy": STEPS });
    const faulty = editor.page.locator("[role=treeitem][data-severity=error]");
    await editor.typeAfter('"b"', "; Nowhere()");
    await faulty.and(editor.node("Nowhere")).waitFor();
    assert.equal(await editor.page.locator(".cm-lintRange-error").textContent(), "Nowhere");

    await editor.node("loop").click();
    await editor.press("Space");
    await faulty.and(editor.node("loop")).waitFor();
    assert.equal(await editor.node("Nowhere").count(), 0);
    await editor.page.getByRole("region", { name: "Problems", exact: true }).getByText("main.ploy:5").click();
    await becomes(editor.selected, ["Nowhere"]);
});

test("markup in file names, comments and strings stays text", async (t) => {
    const markup = "<img src=x onerror=alert(1)>";
    const script = `/// ${markup}\nstrategy Say() {\n    // ${markup}\n    print("${markup}")\n}\ntest "${markup}" {}\nimport "${markup}"\n`;
    const editor = await openEditor(t, { [`${markup}.ploy`]: script });
    await editor.node(`print "${markup}"`).click();
    await becomes(() => editor.entry("Comment").textContent(), markup);
    await editor.page.getByRole("option", { name: "Say" }).hover();
    await editor.page.locator(".palette-doc", { hasText: markup }).waitFor();
    await editor.page.getByRole("tab", { name: "Outline" }).click();
    for (const name of ["Files", "Outline"])
        await editor.page.getByRole("navigation", { name }).getByText(markup).first().waitFor();
    await editor.page
        .getByRole("region", { name: "Problems", exact: true })
        .getByText(markup)
        .first()
        .waitFor();
    assert.equal(await editor.page.locator("img:not(.cm-widgetBuffer)").count(), 0);
});

test("of a large tree only what is near the view is drawn, and any node can be reached", async (t) => {
    const steps = Array.from({ length: 600 }, (_, index) => `    wait ${index + 2} ticks\n`);
    const editor = await openEditor(t, { "main.ploy": `strategy Long() {\n${steps.join("")}}\n` });
    await editor.line("wait 2 ticks").click();
    assert.ok((await editor.outline()).length < 100);
    await editor.press("Control+End", "ArrowUp", "ArrowUp");
    await editor.node("wait 601 ticks").waitFor();
    const [view, card] = [await editor.tree.boundingBox(), await editor.node("wait 601 ticks").boundingBox()];
    assert.ok(view && card && card.y > view.y && card.y + card.height < view.y + view.height);
});
