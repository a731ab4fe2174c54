// Passing questions between pages and games, with mock games.
import assert from "node:assert/strict";
import { connect } from "node:net";
import { afterEach, beforeEach, test } from "node:test";
import type { ProjectEvent } from "../src/protocol/server";
import { eventually, startStudio, type Studio } from "./support/studio";
import { bits, head, Peer } from "./support/wire";

interface Question {
    id: number;
    ask: string;
    [member: string]: unknown;
}

interface MockGame {
    id: number;
    peer: Peer<Question>;
}

let studio: Studio;

beforeEach(async () => void (studio = await startStudio()));
afterEach(() => studio.stop());

async function join(name: string): Promise<MockGame> {
    const peer = await Peer.open<Question>(studio.address, "game");
    peer.send({ hello: name, protocol: 1 });
    const { id } = await eventually("the game to be listed", async () =>
        (await studio.call("project", {})).games.find((game) => game.name === name),
    );
    return { id, peer };
}

function put(game: MockGame, ask: string, members: object = {}, seconds?: number): Promise<object> {
    return studio.call("ask", { game: game.id, question: { ...members, ask }, seconds });
}

async function assertAnswers(game: MockGame): Promise<void> {
    const answer = put(game, "there");
    game.peer.send({ id: (await game.peer.next(({ ask }) => ask === "there")).id, answer: { is: true } });
    assert.deepEqual(await answer, { is: true });
}

const openTab = (): Promise<Peer<ProjectEvent>> => Peer.open(studio.address, "events");

test("each answer finds its asker, with several games and in any order", async () => {
    const games = [await join("first"), await join("second")];
    const numbers = [0, 1, 2, 3];
    // The pages' own ids are all the same, and count for nothing.
    const answers = games.map((game) => Promise.all(numbers.map((n) => put(game, "echo", { n, id: 7 }))));
    for (const { id: game, peer } of games) {
        await eventually("all questions", () => peer.messages.length === numbers.length);
        for (const { id, n } of peer.messages.reverse()) peer.send({ id, answer: { game, n } });
    }
    assert.deepEqual(
        await Promise.all(answers),
        games.map(({ id }) => numbers.map((n) => ({ game: id, n }))),
    );
});

test("a game cannot answer another's question", async () => {
    const [asked, other] = [await join("asked"), await join("other")];
    const answer = put(asked, "status");
    const { id } = await asked.peer.next();
    other.peer.send({ id, answer: { from: "other" } });
    await assertAnswers(other);
    asked.peer.send({ id, answer: { from: "asked" } });
    assert.deepEqual(await answer, { from: "asked" });
});

test("a game's error becomes a refusal with its words", async () => {
    const game = await join("game");
    const answer = put(game, "seek");
    game.peer.send({ id: (await game.peer.next()).id, error: "100% <b>wrong</b> %s" });
    await assert.rejects(answer, { code: "game", message: "100% <b>wrong</b> %s" });
});

test("a large answer can come in fragments, with a ping between them", async () => {
    const game = await join("game");
    const text = "é🙂\0".repeat(100_000);
    const answer = put(game, "echo", { text });
    const question = await game.peer.next();
    const bytes = Buffer.from(JSON.stringify({ id: question.id, answer: { text: question.text } }));
    const middleOfALetter = bytes.indexOf("🙂") + 2;
    game.peer.sendFrame(bits.text - bits.last, bytes.subarray(0, middleOfALetter));
    game.peer.sendFrame(bits.ping, "here?");
    game.peer.sendFrame(bits.last, bytes.subarray(middleOfALetter));
    assert.deepEqual(await answer, { text });
    assert.equal(await eventually("a pong", () => game.peer.pongs[0]), "here?");
});

test("a question runs out of time, and its late answer is dropped", async () => {
    const game = await join("slow");
    await assert.rejects(put(game, "status", {}, 0.02), {
        code: "timeout",
        message: /slow has not answered/,
    });
    game.peer.send({ id: (await game.peer.next()).id, answer: { is: "late" } });
    await assertAnswers(game);
});

test("only so many questions wait for one game", async () => {
    const game = await join("mute");
    const waiting = Promise.allSettled(Array.from({ length: 24 }, () => put(game, "status")));
    await eventually("all questions", () => game.peer.messages.length === 24);
    await assert.rejects(put(game, "status"), { code: "busy" });
    game.peer.close();
    await waiting;
});

test("a game that dies fails its questions at once, and leaves the tabs' lists", async () => {
    const game = await join("mortal");
    const tab = await openTab();
    assert.deepEqual((await tab.next()).project.games, [{ id: game.id, name: "mortal", isOwn: false }]);
    const answer = put(game, "status", {}, 3600);
    await game.peer.next(({ ask }) => ask === "status");
    game.peer.close();
    await assert.rejects(answer, { code: "gone", message: /mortal has left/ });
    await assert.rejects(put(game, "status"), { code: "gone" });
    await tab.next(({ project }) => !project.games.length);
    assert.notEqual((await join("mortal")).id, game.id);
});

test("a browser that reads nothing does not hold a game up", async () => {
    const game = await join("game");
    const body = JSON.stringify({ game: game.id, question: { ask: "large" } });
    const headers = { "Content-Type": "application/json", "Content-Length": String(body.length) };
    const browser = connect(Number(new URL(studio.address).port), "127.0.0.1").pause();
    browser.write(head(studio.address, "POST", "api/ask", headers) + body);
    // This is more than the system keeps for a socket.
    game.peer.send({ id: (await game.peer.next()).id, answer: { text: "x".repeat(12 << 20) } });
    await assertAnswers(game);
    browser.destroy();
});

test("a game that reads nothing holds up neither another nor the files", async () => {
    const [stuck, other] = [await join("stuck"), await join("other")];
    stuck.peer.socket.pause();
    await assert.rejects(put(stuck, "large", { text: "x".repeat(12 << 20) }, 0.02), { code: "timeout" });
    const tab = await openTab();
    await studio.call("write", { path: "a.ploy", text: "", version: null });
    await tab.next(({ project }) => project.scripts.length === 1);
    await assertAnswers(other);
    stuck.peer.close();
});

test("games hear when the first tab opens and when the last has closed", async () => {
    const heard = (game: MockGame): unknown[] =>
        game.peer.messages.map(({ ask, isWatched }) => [ask, isWatched]);
    const early = await join("early");
    const first = await openTab();
    await first.next();
    // As when a page is loaded again.
    first.close();
    const second = await openTab();
    await second.next();
    const late = await join("late");
    second.close();
    for (const game of [early, late]) {
        await eventually("both changes", () => game.peer.messages.length === 2);
        assert.deepEqual(heard(game), [
            ["presence", true],
            ["presence", false],
        ]);
    }
});

test("a game that breaks the protocol is told why, as are its askers", async () => {
    const cases: [number, string | Buffer, number, RegExp][] = [
        [bits.text, '{"id": 1, "answer"', 1007, /not JSON/],
        [bits.text, "", 1007, /not JSON/],
        [bits.text, Buffer.from('{"id": 1, "error": "\xff"}', "latin1"), 1007, /not JSON/],
        [bits.text, "[".repeat(100_000), 1007, /depth/],
        [bits.text, '{"id": 1, "answer": 2}', 1008, /an answer must be/],
        [bits.text, '{"hello": "again", "protocol": 1}', 1008, /an answer must be/],
        [bits.binary, "{}", 1003, /must be text/],
        [bits.last, "{}", 1002, /out of order/],
        [bits.text | 0x40, "{}", 1002, /reserved/],
        [bits.ping, "x".repeat(126), 1002, /control frame/],
        [bits.text, Buffer.alloc((32 << 20) + 1), 1009, /32 MiB/],
    ];
    for (const [i, [first, payload, code, reason]] of cases.entries()) {
        const game = await join(`game ${i}`);
        const answer = put(game, "status");
        await game.peer.next();
        game.peer.sendFrame(first, payload);
        await assert.rejects(answer, { code: "gone", message: reason });
        const closing = await game.peer.closed();
        assert.equal(closing.code, code);
        assert.match(closing.reason, reason);
    }
    await eventually("a word in the terminal", () =>
        /dropped game 0: a message is not JSON/.test(studio.program.errors),
    );
});

test("a game must begin with a hello in the studio's protocol", async () => {
    const cases: [object, RegExp][] = [
        [{ id: 1, answer: {} }, /first message/],
        [{ hello: "game", protocol: 2 }, /different protocols/],
        [{ hello: "", protocol: 1 }, /name/],
        [{ hello: "x".repeat(201), protocol: 1 }, /name/],
    ];
    for (const [message, reason] of cases) {
        const peer = await Peer.open(studio.address, "game");
        peer.send(message);
        assert.match((await peer.closed()).reason, reason);
    }
    assert.deepEqual((await studio.call("project", {})).games, []);
});

test("a 17th game or tab is turned away, and calls are still answered", async () => {
    for (let i = 0; i < 16; i++) {
        await join(`game ${i}`);
        await (await openTab()).next();
    }
    for (const path of ["game", "events"]) {
        assert.match((await (await Peer.open(studio.address, path)).closed()).reason, /too many/);
    }
    assert.equal((await studio.call("project", {})).games.length, 16);
});
