// Each game, played in Chromium as a person would.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { GAMES, SAMPLE, SHOTS, SITES, Visit, address, moved, onDesktop } from "./rig.js";

/** Keys that move and fire in every game, whether it turns a ship or has two sticks. */
const MOVES = [
  ["Space", "ArrowLeft", "KeyA"],
  ["Space", "ArrowUp", "KeyW"],
  ["Space", "ArrowRight"],
  ["Space", "KeyD"],
  ["Space", "ArrowDown", "KeyS"],
];

/**
 * Plays in short bursts until the player has moved and scored. After a game over, a burst's first
 * key starts another game.
 * @param {Visit} visit
 * @param {(burst: number) => Promise<import("./rig.js").Report>} play
 */
async function playUntilScored(visit, play) {
  let hasMoved = false;
  for (let burst = 0; burst < 150; burst++) {
    const state = await play(burst);
    hasMoved ||= moved(visit.game, state);
    if (hasMoved && state.state.score > 0) return state;
  }
  assert.fail(hasMoved ? "the score did not rise" : "nothing moved");
}

for (const game of GAMES) {
  test(`${game} is at most 1 MiB gzipped`, (t) => {
    const files = fs.readdirSync(`${SITES}/${game}`).map((name) => `${SITES}/${game}/${name}`);
    const size = files.reduce((sum, file) => sum + gzipSync(fs.readFileSync(file)).length, 0);
    t.diagnostic(`${size} bytes`);
    assert.ok(size <= 1 << 20);
  });

  test(`${game} starts, moves, fires and scores, and the desktop agrees`, async (t) => {
    const visit = await Visit.prepare(t, game);
    const { keyboard } = visit.page;
    await visit.open("?seed=1");
    await visit.expectPicture(`${game}-title`);
    await keyboard.press("Enter");
    await visit.playing(true);
    assert.equal((await visit.state()).state.score, 0);

    const state = await playUntilScored(visit, async (burst) => {
      const keys = MOVES[burst % MOVES.length];
      for (const key of keys) await keyboard.down(key);
      await visit.frames(10);
      const now = await visit.state();
      for (const key of keys) await keyboard.up(key);
      return now;
    });
    assert.ok(state.events.some(({ type }) => type === "fire"));
    await visit.expectPicture(`${game}-play`);
    visit.expectNoErrors();
  });

  test(`${game} plays the desktop's replay to the same hash`, async (t) => {
    const file = `${SHOTS}/${game}.replay`;
    const recorded = onDesktop(game, "--autoplay", "--ticks", 240, "--record", file);
    const visit = await Visit.prepare(t, game, { viewport: { width: 320, height: 180 } });
    await visit.open();
    const played = await visit.report(() => visit.drop(fs.readFileSync(file)));
    assert.deepEqual([played.tick, played.hash], [240, recorded.hash]);
    visit.expectNoErrors();
  });

  test(`${game}'s bot plays a minute as it does on the desktop`, async (t) => {
    const visit = await Visit.prepare(t, game);
    const played = await visit.report(() => visit.load("?headless&autoplay&seed=5&ticks=3600"));
    assert.equal(played.hash, onDesktop(game, "--autoplay", "--seed", 5, "--ticks", 3600).hash);
  });
}

test(`${SAMPLE} is played by touch on a phone`, async (t) => {
  const phone = { viewport: { width: 740, height: 360 }, hasTouch: true, isMobile: true };
  const visit = await Visit.prepare(t, SAMPLE, phone);
  const { page } = visit;
  await visit.open("?seed=1");
  await page.touchscreen.tap(20, 20);
  await visit.playing(true);

  /** @param {string} selector */
  async function centre(selector) {
    const box = await page.locator(selector).first().boundingBox();
    assert.ok(box, `${selector} does not show`);
    return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  }
  const screen = await page.context().newCDPSession(page);
  const [stick, button] = [await centre("#left-stick"), await centre("#buttons button")];
  await playUntilScored(visit, async (burst) => {
    const thumb = { id: 0, x: stick.x + (burst % 2 ? 45 : -45), y: stick.y };
    await screen.send("Input.dispatchTouchEvent", {
      type: "touchStart",
      touchPoints: [thumb, { id: 1, ...button }],
    });
    await visit.frames(12);
    await visit.photograph("phone");
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    const state = await visit.state();
    await page.evaluate(() => document.body.classList.add("touched")); // which the key took away
    return state;
  });

  await page.setViewportSize({ width: 360, height: 740 });
  await visit.frames(2);
  await visit.expectPicture("phone-upright");
  await page.tap("#pause");
  await visit.playing(false);
  visit.expectNoErrors();
});

test("the index links to every game", async (t) => {
  const visit = await Visit.prepare(t);
  await visit.page.goto(address("index.html"));
  const links = await visit.page.$$eval("a", (all) => all.map((link) => link.href));
  assert.deepEqual(links.sort(), GAMES.map((game) => address(`${game}/index.html`)).sort());
  await visit.photograph("index");
});
