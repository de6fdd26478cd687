// Each game, played in Chromium as a person would.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { BURST_TICKS, playUntilScored, scoreByKeys, scoreOf } from "./player.js";
import { ALL_SITES, GAMES, SAMPLE, SHOTS, SITES, Visit, address, onDesktop } from "./harness.js";
import { Phone } from "./phone.js";

/** A smaller phone than most, on which the controls have the least room. */
const WIDE = { width: 740, height: 360 };
const UPRIGHT = { width: 360, height: 740 };

/** @param {Visit} visit whose touch controls must be on the screen, and clear of each other */
async function expectReachableControls(visit) {
  const boxes = await visit.page.$$eval("#touch button, #rewind, .stick:not([hidden])", (all) =>
    all.map((control) => /** @type {DOMRect} */ (control.getBoundingClientRect().toJSON())),
  );
  const { width, height } = visit.page.viewportSize() ?? WIDE;
  assert.ok(boxes.length >= 3);
  for (const [i, a] of boxes.entries()) {
    assert.ok(a.width >= 44 && a.left >= 0 && a.top >= 0 && a.right <= width && a.bottom <= height);
    for (const b of boxes.slice(0, i)) {
      assert.ok(a.right <= b.left || b.right <= a.left || a.bottom <= b.top || b.bottom <= a.top);
    }
  }
}

for (const game of GAMES) {
  const mebibytes = game === "perihelion" ? 2 : 1;
  test(`${game} is at most ${mebibytes} MiB gzipped`, (t) => {
    const files = fs.readdirSync(`${SITES}/${game}`).map((name) => `${SITES}/${game}/${name}`);
    const size = files.reduce((sum, file) => sum + gzipSync(fs.readFileSync(file)).length, 0);
    t.diagnostic(`${size} bytes`);
    assert.ok(size <= mebibytes << 20);
  });

  test(`${game} starts, moves, fires and scores, and the desktop agrees`, async (t) => {
    const visit = await Visit.prepare(t, game);
    await visit.open("?seed=1");
    await visit.expectPicture(`${game}-title`);
    await visit.page.keyboard.press("Enter");
    await visit.playing(true);
    assert.equal(scoreOf(await visit.state()), 0);

    const state = await scoreByKeys(visit);
    assert.ok(state.events.some(({ type }) => type === "fire"));
    await visit.expectPicture(`${game}-play`);
    visit.expectNoErrors();
  });

  test(`${game} fits a phone, either way up`, async (t) => {
    const { visit } = await Phone.prepare(t, game, { viewport: UPRIGHT });
    await visit.open("?seed=1");
    await visit.expectPicture(`${game}-upright-title`);
    await visit.page.touchscreen.tap(20, 20);
    await visit.playing(true);
    for (const [name, size] of Object.entries({ upright: UPRIGHT, wide: WIDE })) {
      await visit.page.setViewportSize(size);
      await visit.frame();
      await visit.expectPicture(`${game}-${name}`);
      await expectReachableControls(visit);
    }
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
  const phone = await Phone.prepare(t, SAMPLE, { viewport: WIDE });
  const { visit } = phone;
  const { page } = visit;
  await visit.open("?seed=1");
  await page.touchscreen.tap(20, 20);
  await visit.playing(true);

  const [stick, button] = [await phone.centre("#left-stick"), await phone.centre("#buttons button")];
  await playUntilScored(visit, async (burst) => {
    // Up too, because sideways only turns some ships.
    await phone.press({ x: stick.x + (burst % 2 ? 45 : -45), y: stick.y - 30 }, button);
    await visit.ticks(BURST_TICKS);
    await phone.lift();
    const state = await visit.state();
    await phone.forgetKeys();
    return state;
  });

  await page.tap("#pause");
  await visit.playing(false);
  visit.expectNoErrors();
});

/** These tests also run on the site of a new game alone. */
const OWN_GAMES = { skip: !GAMES.includes("perihelion") };

test("perihelion's ship follows a drag on an upright phone, while a thumb bombs", OWN_GAMES, async (t) => {
  const phone = await Phone.prepare(t, "perihelion", { viewport: { width: 390, height: 844 } });
  const { visit } = phone;
  await visit.open("?seed=1");
  await phone.start();
  assert.deepEqual(await visit.page.locator("#buttons button").allTextContents(), ["bomb", "focus"]);
  assert.equal(await visit.page.locator(".stick:not([hidden])").count(), 0);

  // The field is 60 units wide, so this is 10 units to the left and 20 up.
  const finger = { x: 135, y: 610 };
  await phone.press({ x: 200, y: 740 });
  await visit.ticks(2);
  await phone.move(finger);
  await phone.press(finger, await phone.centre("#buttons button"));
  await visit.ticks(70);
  await visit.expectPicture("perihelion-drag");
  await phone.lift();
  const { entities, events } = await visit.state();
  assert.deepEqual(entities.hero.position.map((n) => Math.round(n)), [-10, -10, 0]);
  assert.ok(events.some(({ name }) => name === "nova"));
  visit.expectNoErrors();
});

test("the index links to every game, and describes it", async (t) => {
  const visit = await Visit.prepare(t);
  await visit.page.goto(address("index.html"));
  const links = await visit.page.$$eval("a", (all) => all.map((link) => link.href));
  assert.deepEqual(links.sort(), ALL_SITES.map((game) => address(`${game}/index.html`)).sort());
  const widths = await visit.page.$$eval("img", (all) => all.map((image) => image.naturalWidth));
  assert.deepEqual(widths, ALL_SITES.map(() => 640));
  for (const game of GAMES) {
    assert.match((await visit.page.textContent(`a[href*='${game}'] p`)) ?? "", /\w+ \w+/);
  }
  await visit.page.setViewportSize({ width: 1100, height: 860 });
  await visit.photograph("index");
});

test("the index shows which games are for several players", OWN_GAMES, async (t) => {
  const visit = await Visit.prepare(t);
  await visit.page.goto(address("index.html"));
  assert.equal(await visit.page.textContent("a[href*='perihelion'] small"), "Up to 4 players, also online");
  assert.equal(await visit.page.textContent("a[href*='asteroids'] small"), "Up to 2 players, also online");
  assert.equal(await visit.page.textContent("a[href*='swarm'] small"), "1 player");
});
