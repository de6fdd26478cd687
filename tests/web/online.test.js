// Online games in real time, through a real mosquitto. `run` gives this file a network that has only
// loopback. Each loop goes on until something has happened, so none is judged by the clock.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { BUILD, GAMES, Visit, address, onDesktop } from "./harness.js";

const GAME = "asteroids";
const skip = !GAMES.includes(GAME);
const BROKER = `broker=${encodeURIComponent(process.env.VERNIER_PAGE_BROKER ?? "")}`;
const KEYS = ["a", "w", "d"];

function watchTraffic() {
  const send = RTCDataChannel.prototype.send;
  window.sentDirectly = 0;
  RTCDataChannel.prototype.send = function (/** @type {any} */ data) {
    window.sentDirectly++;
    send.call(this, data);
  };
}

/** Two pages that draw in software get only a few frames a second. */
function skipDrawing() {
  const gl = /** @type {any} */ (WebGL2RenderingContext.prototype);
  for (const name of Object.keys(gl).filter((key) => /^(drawArrays|drawElements|blit)/.test(key))) {
    const draw = gl[name];
    gl[name] = function (/** @type {unknown[]} */ ...values) {
      if (window.isPhotographed) draw.apply(this, values);
    };
  }
}

/** @param {import("node:test").TestContext} t */
async function prepare(t, viewport = { width: 320, height: 180 }) {
  // Chromium offers loopback to WebRTC only on a page that may use the microphone.
  const permissions = ["microphone", "clipboard-read", "clipboard-write"];
  const visit = await Visit.prepare(t, GAME, { viewport, permissions }, false);
  await visit.page.addInitScript(watchTraffic);
  await visit.page.addInitScript(skipDrawing);
  return visit;
}

/**
 * @param {Visit} visit
 * @param {string[]} keys
 */
async function press(visit, ...keys) {
  for (const key of keys) await visit.page.keyboard.press(key);
}

/** @param {Visit} visit */
const isPlaying = (visit) => visit.page.evaluate(() => document.body.classList.contains("playing"));

/**
 * Takes a step again and again, until something is true.
 * @param {() => unknown} isDone
 * @param {(round: number) => Promise<unknown>} step
 */
async function until(isDone, step = () => sleep(150)) {
  for (let round = 0; !(await isDone()); round++) {
    assert.ok(round < 1000, `this never came true: ${isDone}`);
    await step(round);
  }
}

/**
 * Steers and fires with real keys, until something is true.
 * @param {Visit[]} visits
 * @param {() => unknown} isDone
 */
async function flyUntil(visits, isDone) {
  await until(isDone, async (round) => {
    const keys = ["Space", KEYS[round % KEYS.length]];
    for (const { page } of visits) for (const key of keys) await page.keyboard.down(key);
    await sleep(150);
    for (const visit of visits) {
      for (const key of keys) await visit.page.keyboard.up(key);
      visit.expectNoErrors();
    }
  });
}

/** @param {Visit} visit */
async function replayOf(visit) {
  const [download] = await Promise.all([visit.page.waitForEvent("download"), press(visit, "F8")]);
  return download.path();
}

/** @param {import("./harness.js").Report} report */
function bothHaveFought({ events, totals }) {
  const firers = new Set(events.filter(({ type }) => type === "fire").map(({ entity }) => entity));
  return firers.has("gun") && firers.has("green-gun") && totals.hits > 0;
}

test("a link from the lobby brings a second page in, over WebRTC", { skip }, async (t) => {
  const [host, guest] = [await prepare(t), await prepare(t)];
  assert.equal(await host.load(`?seed=3&${BROKER}`), "");
  await press(host, "ArrowDown", "ArrowDown", "Enter", "Enter", "Enter");
  const copied = () => host.page.evaluate(() => navigator.clipboard.readText());
  await until(copied);
  const link = await copied();
  assert.ok(link.startsWith(`${address(`${GAME}/index.html`)}?${BROKER}#room=`), link);

  await guest.page.goto(link);
  for (const { page } of [host, guest]) await page.waitForFunction(() => window.sentDirectly > 0);
  await press(host, "ArrowDown", "ArrowDown");
  await until(
    () => isPlaying(host),
    () => press(host, "Enter").then(() => sleep(150)),
  );
  await guest.page.waitForSelector("body.playing", { state: "attached" });

  const isDirect = (/** @type {Visit} */ { page }) => page.evaluate(() => window.sentDirectly > 200);
  await flyUntil([host, guest], async () => {
    if (!(await isDirect(host)) || !(await isDirect(guest))) return false;
    return bothHaveFought(onDesktop(GAME, "--replay", await replayOf(guest)));
  });
  await guest.page.evaluate(async () => {
    window.isPhotographed = true;
    await new Promise(requestAnimationFrame);
  });
  await guest.photograph("online-guest");

  // A replay has its page's own hashes, which the desktop's build checks.
  const replays = [await replayOf(host), await replayOf(guest)];
  const tick = Math.min(...replays.map((replay) => onDesktop(GAME, "--replay", replay).tick));
  const [first, second] = replays.map((replay) => onDesktop(GAME, "--replay", replay, "--ticks", tick));
  assert.equal(first.hash, second.hash);
  assert.ok(first.totals.hits > 0);
});

test("two pages play over the relay", { skip }, async (t) => {
  const visits = [await prepare(t), await prepare(t)];
  const reports = visits.map((visit) => visit.listenForReport());
  const room = `seed=3&ticks=700&events&relay&${BROKER}#room=over%20the%20relay`;
  assert.equal(await visits[0].load(`?players=2&${room}`), "");
  assert.equal(await visits[1].load(`?${room}`), "");
  // In the lobby those keys would choose LEAVE.
  for (const { page } of visits) await page.waitForSelector("body.playing", { state: "attached" });
  await flyUntil(visits, () => reports.every((report) => report()));
  const [first, second] = reports.map((report) => report() ?? assert.fail());
  assert.equal(first.hash, second.hash);
  assert.deepEqual([first.tick, first.net?.player, second.net?.player], [700, 1, 2]);
  assert.deepEqual([first.net?.route, second.net?.route], ["relay", "relay"]);
  assert.ok(bothHaveFought(first));
  assert.ok((first.net?.rollbacks ?? 0) + (second.net?.rollbacks ?? 0) > 0);
  assert.equal(await visits[0].page.evaluate(() => window.sentDirectly), 0);
});

test("a page that gets no frames, as in a hidden tab, hosts a desktop", { skip }, async (t) => {
  const host = await prepare(t);
  const report = host.listenForReport();
  assert.equal(await host.load(`?seed=3&players=2&ticks=400&autoplay&${BROKER}#room=page-and-desktop`), "");
  await host.page.evaluate(async () => {
    for (let i = 0; i < 2; i++) await new Promise(requestAnimationFrame);
    window.requestAnimationFrame = () => 0;
  });
  const flags = ["--headless", "--autoplay", "--ticks=400", `--broker=${process.env.VERNIER_BROKER}`];
  const { stdout } = await promisify(execFile)(`${BUILD}/bin/${GAME}`, [...flags, "--room", host.page.url()]);
  const desktop = JSON.parse(stdout);
  await flyUntil([host], report);
  assert.equal(report()?.hash, desktop.hash);
  assert.ok(desktop.totals.hits > 0 && desktop.net.rollbacks > 0);
});
