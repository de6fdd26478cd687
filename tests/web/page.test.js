// What the page does for any game, and what it does when something is wrong.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import { test } from "node:test";
import { moved, scoreByKeys } from "./player.js";
import { SAMPLE, SITES, Visit, address, onDesktop } from "./harness.js";

const PACK = fs.readFileSync(`${SITES}/${SAMPLE}/${SAMPLE}.pack`);

/** @type {[string, string, {status?: number, body?: Buffer | string}, RegExp][]} */
const BAD_FILES = [
  ["a missing pack", "*.pack", { status: 404 }, /\.pack could not be loaded \(status 404\)/],
  ["a pack that is cut short", "*.pack", { body: PACK.subarray(0, PACK.length / 2) }, /\.pack: \w/],
  ["a damaged pack", "*.pack", { body: Buffer.from(PACK).fill(7, 100, 120) }, /\.pack: \w/],
  ["a page in place of the program", "game.wasm", { body: "<html>" }, /game\.wasm is damaged/],
  ["a missing script", "touch.js", { status: 404 }, /scripts could not be loaded/],
  ["a missing runtime", "game.js", { status: 404 }, /scripts could not be loaded/],
];

for (const [what, file, response, message] of BAD_FILES) {
  test(`${what} is explained`, async (t) => {
    const visit = await Visit.prepare(t);
    await visit.page.route(`**/${file}`, (route) => route.fulfill(response));
    assert.match(await visit.load(), message);
    assert.ok(await visit.page.isVisible("#message"));
    await visit.photograph(what.replaceAll(" ", "-"));
  });
}

test("a browser without WebGL2 is told so", async (t) => {
  const visit = await Visit.prepare(t);
  await visit.page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  assert.match(await visit.load(), /needs WebGL2/);
  await visit.photograph("no-webgl2");
});

test("the bar shows how much has loaded", async (t) => {
  const visit = await Visit.prepare(t);
  await visit.page.route("**/*.pack", () => {});
  await visit.page.goto(address(`${SAMPLE}/index.html`));
  const missing = () => visit.page.$eval("progress", (bar) => bar.value > 0 && bar.max - bar.value);
  await visit.runUntil(async () => (await missing()) === PACK.length);
  assert.ok(await visit.page.isVisible("progress"));
  await visit.photograph("loading");
});

test("the game goes on without storage, sound and gamepads", async (t) => {
  const visit = await Visit.prepare(t);
  await visit.page.addInitScript(() => {
    const refuse = () => {
      throw new DOMException("blocked", "SecurityError");
    };
    Object.defineProperty(window, "indexedDB", { get: refuse });
    Object.defineProperty(window, "AudioContext", { get: refuse });
    navigator.getGamepads = refuse;
  });
  await visit.start();
  assert.match((await visit.page.textContent("#toast")) ?? "", /Storage is blocked/);
  await visit.page.keyboard.press("F5");
  await visit.ticks(5);
  assert.equal((await visit.state()).tick, 5);
  visit.expectNoErrors();
});

test("a quick-save lasts across a reload", async (t) => {
  const visit = await Visit.prepare(t);
  await visit.start();
  await visit.ticks(20);
  const before = await visit.state();
  await visit.page.keyboard.press("F5");
  await visit.frame();
  await visit.stored("quick.save");
  await visit.open();
  await visit.page.keyboard.press("F9");
  await visit.playing(true);
  const after = await visit.state();
  assert.deepEqual([after.tick, after.hash], [20, before.hash]);
  visit.expectNoErrors();
});

test("scores and settings last across a reload", async (t) => {
  const visit = await Visit.prepare(t);
  /** @param {string[]} keys */
  async function press(...keys) {
    for (const key of keys) await visit.page.keyboard.press(key);
    await visit.frame();
  }
  /** Scores, leaves for the title screen, and turns the volume down a step. */
  async function leaveTraces() {
    await visit.start();
    await scoreByKeys(visit);
    await press("Escape", "ArrowUp", "Enter", "ArrowUp", "Enter");
    await press("ArrowUp", "Enter", "ArrowLeft", "Escape");
    return { scores: await visit.stored("scores"), settings: await visit.stored("settings") };
  }
  // A game that had forgotten the first visit would store one score and the same volume again.
  const first = await leaveTraces();
  const second = await leaveTraces();
  assert.ok(second.scores.length > first.scores.length);
  assert.notDeepEqual(second.settings, first.settings);
  await visit.expectPicture("scores");
  visit.expectNoErrors();
});

test("a dropped file that is no replay leaves the game running", async (t) => {
  const visit = await Visit.prepare(t);
  await visit.start();
  await visit.drop(Buffer.from("a shopping list"), "100% milk.txt");
  await visit.runUntil(() => visit.errors.length > 0);
  assert.match(visit.errors[0], /100% milk\.txt: .*not a .*replay/);
  const { tick } = await visit.state();
  await visit.ticks(5);
  assert.equal((await visit.state()).tick, tick + 5);
  await visit.expectPicture("bad-drop");
});

test("a hidden tab pauses", async (t) => {
  const visit = await Visit.prepare(t);
  await visit.start();
  await visit.ticks(2);
  await visit.page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await visit.playing(false);
  await visit.ticks(5);
  assert.equal((await visit.state()).tick, 2);
});

test("a lost WebGL context comes back", async (t) => {
  const visit = await Visit.prepare(t);
  await visit.start();
  const loss = await visit.page.evaluateHandle(() =>
    document.querySelector("canvas")?.getContext("webgl2")?.getExtension("WEBGL_lose_context"),
  );
  await loss.evaluate((extension) => extension?.loseContext());
  await visit.page.waitForSelector("#message:has-text('reset its graphics')");
  await loss.evaluate((extension) => extension?.restoreContext());
  await visit.page.waitForSelector("#cover", { state: "hidden" });
  await visit.ticks(2);
  await visit.expectPicture("restored");
  visit.expectNoErrors();
});

test("sound starts on the first gesture, with no overlap and no backlog", async (t) => {
  const visit = await Visit.prepare(t);
  await visit.page.addInitScript(() => {
    /** @type {{ahead: number, loud: boolean, gap: number}[]} */
    const pieces = [];
    let end = 0;
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (when = 0) {
      const loud = Boolean(this.buffer?.getChannelData(0).some((sample) => Math.abs(sample) > 0.01));
      pieces.push({ ahead: when - this.context.currentTime, loud, gap: when - end });
      end = when + (this.buffer?.duration ?? 0);
      start.call(this, when);
    };
    Object.assign(window, { pieces });
  });
  await visit.open("?seed=1&autoplay");
  await visit.ticks(20);
  assert.equal(await visit.page.evaluate("pieces.length"), 0);
  await visit.page.mouse.click(5, 5);
  await visit.runUntil(() => visit.page.evaluate("pieces.length > 20 && pieces.some((piece) => piece.loud)"));
  assert.ok(await visit.page.evaluate("pieces.every((piece) => piece.ahead < 0.5 && piece.gap > -1e-6)"));
  visit.expectNoErrors();
});

test("a gamepad plays, each time that it is plugged in", async (t) => {
  const visit = await Visit.prepare(t);
  await visit.page.addInitScript(() => {
    /** @type {Gamepad[]} */
    const pads = [];
    navigator.getGamepads = () => pads;
    Object.assign(window, { pads });
  });
  /** @type {(index: number, button: number, x: number) => Promise<void>} */
  const hold = async (index, button, x) => {
    const buttons = Array.from({ length: 17 }, (_, i) => ({ pressed: i === button, value: +(i === button) }));
    const pad = { id: "Pad", index, connected: true, mapping: "standard", buttons, axes: [x, 0, 0, 0] };
    await visit.page.evaluate(`pads[${index}] = ${JSON.stringify(pad)}`);
    await visit.ticks(3);
  };
  const START = 9;
  await visit.open("?seed=1");
  for (let index = 0; index < 4; index++) {
    await visit.page.evaluate("pads.fill(null)");
    await visit.playing(false);
    await hold(index, START, 0);
    await visit.playing(true);
  }
  await hold(3, -1, -1);
  assert.ok(moved(SAMPLE, await visit.state()));
  visit.expectNoErrors();
});

test("at any scale and size, the canvas fits and the mouse aims at the same point", async (t) => {
  const places = [];
  for (const [deviceScaleFactor, width] of [[1, 480], [1.25, 320], [2, 256]]) {
    const viewport = { width: 200, height: 200 };
    const visit = await Visit.prepare(t, SAMPLE, { deviceScaleFactor, viewport });
    const height = (width * 9) / 16;
    await visit.start();
    await visit.page.setViewportSize({ width, height });
    await visit.ticks(1); // the pointer has moved only if a tick saw it elsewhere
    const size = await visit.page.$eval("canvas", (canvas) => [canvas.width, canvas.height]);
    assert.deepEqual(size, [width * deviceScaleFactor, height * deviceScaleFactor]);

    await visit.page.mouse.move((width * 7) / 16, (height * 7) / 9);
    await visit.ticks(60);
    const state = await visit.state();
    assert.ok(moved(SAMPLE, state));
    places.push(state.entities.hero.position[0]);
    await visit.page.close();
  }
  assert.ok(Math.max(...places) - Math.min(...places) < 0.1, `${places}`);
});

test("in an iframe it takes keys, which scroll nothing, and can fill the screen", async (t) => {
  const visit = await Visit.prepare(t);
  const { page } = visit;
  const body = `<link rel=icon href=data:,><body style="height: 5000px">
    <iframe src="${address(`${SAMPLE}/index.html`)}" width=480 height=270 allowfullscreen></iframe>`;
  await page.route(address("host.html"), (route) => route.fulfill({ contentType: "text/html", body }));
  await page.goto(address("host.html"));
  const frame = page.frameLocator("iframe");
  await frame.locator("body[data-state=running]").waitFor();
  await visit.frame();
  await page.mouse.click(30, 30);
  await visit.playing(true);
  for (const key of ["Space", "ArrowDown", "Escape"]) await page.keyboard.press(key);
  await visit.playing(false);
  await visit.ticks(60); // frames, in which a scroll would begin
  assert.equal(await page.evaluate("scrollY"), 0);

  await frame.locator("#fullscreen").click();
  await visit.runUntil(() => page.evaluate("Boolean(document.fullscreenElement)"));
  visit.expectNoErrors();
});

test("a title is text, whatever is in it", async (t) => {
  const title = `</title><script>alert(1)</script> "Tom's" &amp; é; \${PATH} @NAME@ \\ %s [`;
  const folder = fs.mkdtempSync(`${os.tmpdir()}/vernier-`);
  t.after(() => fs.rmSync(folder, { recursive: true }));
  for (const file of ["game.js", "game.wasm", "odd.pack"]) fs.writeFileSync(`${folder}/${file}`, "");
  fs.writeFileSync(`${folder}/title.txt`, title);
  fs.mkdirSync(`${folder}/web`);
  const facts = { description: title, players: 3, page_broker: "" };
  fs.writeFileSync(`${folder}/web/odd.json`, JSON.stringify(facts));
  execFileSync("cmake", [
    ...["-DNAME=odd", `-DPROGRAM=${folder}`, `-DPACK=${folder}/odd.pack`, `-DSITE=${folder}/web/odd`],
    ...["-DALONE=TRUE", "-P", "../../cmake/WriteSite.cmake"],
  ]);

  const { page } = await Visit.prepare(t);
  await page.goto(`file://${folder}/web/odd/index.html`);
  assert.deepEqual([await page.title(), await page.textContent("h1")], [title, title]);
  await page.waitForSelector("#message:has-text('only from a web server')");
  assert.equal(await page.locator("#index").count(), 0);
  await page.goto(`file://${folder}/web/index.html`);
  assert.deepEqual(await page.locator("a div *").allTextContents(), [title, "Up to 3 players", title]);
});

test("a game links back to the index, but only to one that lists it", async (t) => {
  const visit = await Visit.prepare(t);
  const { page } = visit;
  await visit.load();
  await page.click("#index");
  await page.waitForURL(address("index.html"));

  const body = "<nav><a href='./other/index.html'></a></nav>";
  await page.route(address("index.html"), (route) => route.fulfill({ body }));
  const answered = page.waitForResponse(address("index.html"));
  await visit.load();
  await (await answered).finished();
  await visit.ticks(5);
  assert.equal(await page.isVisible("#index"), false);
});

for (const file of ["main.js", "touch.js", "game.js"]) {
  const text = fs.readFileSync(`${SITES}/${SAMPLE}/${file}`, "utf8");
  const cuts = { "in a statement": text.lastIndexOf("(") + 1, "between statements": text.indexOf("\n") + 1 };
  for (const [where, length] of Object.entries(cuts)) {
    test(`${file}, cut short ${where}, is explained`, async (t) => {
      const visit = await Visit.prepare(t);
      const response = { contentType: "text/javascript", body: text.slice(0, length) };
      await visit.page.route(`**/${file}`, (route) => route.fulfill(response));
      assert.match(await visit.load(), /\.js.* is damaged/);
    });
  }
}

test("the flags of a link work, or say why not", async (t) => {
  const visit = await Visit.prepare(t);
  const played = await visit.report(() => visit.load("?autoplay=1&sync-test=0&seed=2&ticks=5"));
  assert.equal(played.hash, onDesktop(SAMPLE, "--autoplay", "--seed", 2, "--ticks", 5).hash);
  await visit.ticks(20); // frames, in which the runtime would exit
  assert.equal(await visit.page.getAttribute("body", "data-state"), "finished");
  assert.match((await visit.page.textContent("#message")) ?? "", /only so many ticks/);
  assert.match(await visit.load("?autoplay=maybe"), /autoplay takes 1 or 0, not 'maybe'/);
  assert.match(await visit.load("?ticks=some"), /takes a whole number/);
});

test("shortcuts and the mouse's Back button stay the browser's", async (t) => {
  const visit = await Visit.prepare(t);
  await visit.start();
  /** @type {(kind: string, type: string, init: object) => Promise<boolean>} */
  const isTaken = (kind, type, init) =>
    visit.page.evaluate(`!canvas.dispatchEvent(new ${kind}("${type}",
      ${JSON.stringify({ bubbles: true, cancelable: true, ...init })}))`);
  const held = { code: "KeyD", key: "d" };
  for (const init of [{ code: "ArrowLeft", altKey: true }, { ...held, altKey: true }]) {
    assert.equal(await isTaken("KeyboardEvent", "keydown", init), false);
  }
  await visit.ticks(10);
  assert.ok(!moved(SAMPLE, await visit.state()));
  assert.equal(await isTaken("KeyboardEvent", "keydown", held), true);
  for (const button of [2, 3, 4]) {
    assert.equal(await isTaken("MouseEvent", "mouseup", { button }), button === 2);
  }

  for (const modifier of ["ctrlKey", "altKey", "metaKey"]) {
    await isTaken("KeyboardEvent", "keydown", { code: "F5", [modifier]: true });
    await isTaken("KeyboardEvent", "keyup", { code: "F5" });
  }
  await visit.frame();
  await assert.rejects(visit.stored("quick.save"));
  await visit.page.keyboard.press("F5");
  await visit.frame();
  await visit.stored("quick.save");
});

test("a game pauses when the browser leaves fullscreen, as it does for Esc", async (t) => {
  const visit = await Visit.prepare(t);
  await visit.start();
  await visit.page.keyboard.press("F11");
  await visit.runUntil(() => visit.page.evaluate("Boolean(document.fullscreenElement)"));
  await visit.playing(true);
  await visit.page.evaluate(() => document.exitFullscreen());
  await visit.playing(false);
  visit.expectNoErrors();
});
