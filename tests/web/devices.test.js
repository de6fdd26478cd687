// What real graphics chips, phones, pads and sound devices ask, and software does not.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { SAMPLE, SHOTS, Visit, onDesktop } from "./harness.js";
import { Phone } from "./phone.js";
import { moved } from "./player.js";

const SMALL = { viewport: { width: 128, height: 72 } };

/** Runs in the page: notes calls in `calls`, and offers the extension as Safari does. */
function watchGl() {
  /** @type {Record<string, unknown[][]>} */
  const calls = { shaderSource: [], linkProgram: [], renderbufferStorageMultisample: [], provoke: [] };
  const gl = WebGL2RenderingContext.prototype;
  for (const name of Object.keys(calls).filter((key) => key in gl)) {
    const call = Reflect.get(gl, name);
    Reflect.set(gl, name, /** @this {unknown} */ function (/** @type {unknown[]} */ ...values) {
      calls[name].push(values);
      return call.apply(this, values);
    });
  }
  const getExtension = Reflect.get(gl, "getExtension");
  const provoking = {
    FIRST_VERTEX_CONVENTION_WEBGL: 0x8e4d,
    provokingVertexWEBGL: (/** @type {number} */ mode) => calls.provoke.push([mode]),
  };
  Reflect.set(gl, "getExtension", /** @this {unknown} */ function (/** @type {string} */ name) {
    return name === "WEBGL_provoking_vertex" ? provoking : Reflect.apply(getExtension, this, [name]);
  });
  Object.assign(window, { calls });
}

/**
 * Whether a shader takes a derivative anywhere but at the start of main, before any branch.
 * @param {string} source
 */
function hasLateDerivative(source) {
  const constantsGone = source.replaceAll(/\b[A-Z]+ [=>]= [A-Z]+ \?/g, "");
  const start = /void main\(\).*?(\b(if|for|while|switch|discard|return)\b|[?&|]|$)/s;
  return /\b(dFdx|dFdy|fwidth|texture|textureOffset|textureProj)\s*\(/.test(constantsGone.replace(start, ""));
}

test("each context links all its programs at the start, and provokes by the first vertex", async (t) => {
  const visit = await Visit.prepare(t, SAMPLE, SMALL);
  const { page } = visit;
  await page.addInitScript(watchGl);
  assert.equal(await visit.load("?seed=1&autoplay"), "");
  const programs = Number(await page.evaluate("calls.linkProgram.length"));
  await visit.ticks(120);
  assert.equal(await page.evaluate("calls.linkProgram.length"), programs);
  assert.deepEqual(await page.evaluate("calls.provoke"), [[0x8e4d]]);

  /** @type {string[]} */
  const sources = await page.evaluate("calls.shaderSource.map((values) => values[1])");
  assert.ok(sources.some((source) => source.includes("discard")));
  assert.deepEqual(sources.filter(hasLateDerivative), []);
  assert.ok(hasLateDerivative("void main() { if (a) discard; b = fwidth(c); }"));
  assert.ok(hasLateDerivative("void main() { b = a >= c ? texture(d, e) : f; }"));
  assert.ok(hasLateDerivative("vec4 f() { return texture(a, b); } void main() { if (c) f(); }"));

  await page.evaluate("window.loss = canvas.getContext('webgl2').getExtension('WEBGL_lose_context')");
  await page.evaluate("loss.loseContext()");
  await page.waitForSelector("#message:has-text('reset its graphics')");
  await page.evaluate("loss.restoreContext()");
  await page.waitForSelector("#cover", { state: "hidden" });
  await visit.frame();
  assert.equal(await page.evaluate("calls.linkProgram.length"), 2 * programs);
  assert.deepEqual(await page.evaluate("calls.provoke"), [[0x8e4d], [0x8e4d]]);
  visit.expectNoErrors();
});

test("a phone draws two pixels to a point at most, and without multisampling", async (t) => {
  const screen = { ...SMALL, deviceScaleFactor: 3 };
  const { visit: phone } = await Phone.prepare(t, "invaders", screen);
  const desktop = await Visit.prepare(t, "invaders", screen);
  const found = [];
  for (const visit of [phone, desktop]) {
    await visit.page.addInitScript(watchGl);
    assert.equal(await visit.load("?seed=1&autoplay"), "");
    await visit.frame();
    const samples = "Math.max(...calls.renderbufferStorageMultisample.map((values) => values[1]))";
    found.push(await visit.page.evaluate(`[canvas.width / canvas.clientWidth, ${samples}]`));
    visit.expectNoErrors();
  }
  assert.deepEqual(found, [[2, 0], [3, 4]]);
});

test("backdrops and a mask look as they do on the desktop", async (t) => {
  const file = `${SHOTS}/voyage-desktop.png`;
  const flags = ["--autoplay", "--seed", 1, "--stage", "deep", "--ticks", 139, "--size", "320x180"];
  onDesktop("voyage", ...flags, "--screenshot", file);
  const visit = await Visit.prepare(t, "voyage", SMALL);
  assert.equal(await visit.load("?seed=1&autoplay&stage=deep"), "");
  await visit.frame();
  await visit.ticks(140); // past the menu; a window draws one tick behind
  await visit.page.setViewportSize({ width: 320, height: 180 });
  const share = await visit.page.evaluate(async (bytes) => {
    /** @param {CanvasImageSource} picture */
    function pixelsOf(picture) {
      const copy = /** @type {OffscreenCanvasRenderingContext2D} */ (
        new OffscreenCanvas(320, 180).getContext("2d")
      );
      copy.drawImage(picture, 0, 0);
      return copy.getImageData(60, 0, 200, 180).data; // between the HUD and the page's pause button
    }
    const theirs = pixelsOf(await createImageBitmap(new Blob([new Uint8Array(bytes)])));
    await window.runFrame(0);
    const ours = pixelsOf(/** @type {HTMLCanvasElement} */ (document.querySelector("canvas")));
    return ours.filter((level, i) => Math.abs(level - theirs[i]) > 4).length / ours.length;
  }, [...fs.readFileSync(file)]);
  await visit.photograph("voyage-browser");
  t.diagnostic(`${share} of the channels differ`);
  assert.ok(share < 0.005);
  visit.expectNoErrors();
});

test("a pad of an unknown layout gives no false input, and its first stick and button work", async (t) => {
  const visit = await Visit.prepare(t, SAMPLE, SMALL);
  await visit.page.addInitScript("window.pads = []; navigator.getGamepads = () => pads");
  /** @type {(axes: number[], pressed: number[]) => Promise<import("./harness.js").Report>} */
  const hold = async (axes, pressed) => {
    const buttons = Array.from({ length: 17 }, (_, i) => ({ value: +pressed.includes(i) }));
    const pad = { id: "Odd", index: 0, connected: true, mapping: "", buttons, axes };
    await visit.page.evaluate(`pads[0] = ${JSON.stringify(pad)}`);
    await visit.ticks(10);
    return visit.state();
  };
  const fired = (/** @type {import("./harness.js").Report} */ { events }) =>
    events.some(({ type, entity }) => type === "fire" && entity?.startsWith("hero/"));
  await visit.start();
  await hold([-1, 0, -1, 1], [0]); // a pedal, two triggers and a switch, all at rest
  const idle = await hold([-1, 0, -1, 1], [0, 9, 14]); // on a standard pad, Start and Left
  assert.deepEqual([idle.tick, moved(SAMPLE, idle), fired(idle)], [20, false, false]);

  await hold([0, 0, -1, 1], []);
  const played = await hold([-1, 0, -1, 1], [0]);
  assert.deepEqual([moved(SAMPLE, played), fired(played)], [true, true]);
  visit.expectNoErrors();
});

test("sound returns with no further gesture after the system has stopped it", async (t) => {
  const visit = await Visit.prepare(t, SAMPLE, SMALL);
  const { page } = visit;
  await page.addInitScript(() => {
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (when = 0) {
      Object.assign(window, { sound: this.context, ahead: when - this.context.currentTime });
      start.call(this, when);
    };
  });
  const stops = [
    "sound.suspend()",
    "sound.close()",
    // Safari's state during a call, which no page can bring about.
    `sound.suspend().then(() => {
      Object.defineProperty(sound, "state", { value: "interrupted", configurable: true });
      sound.resume = () => delete sound.state && delete sound.resume && sound.resume();
    })`,
  ];
  const isHeard = () => page.evaluate("typeof window.ahead === 'number'");
  await visit.start();
  await visit.runUntil(isHeard);
  for (const stop of stops) {
    await page.evaluate(`${stop}.then(() => delete window.ahead)`);
    await visit.runUntil(isHeard);
    assert.ok(await page.evaluate("ahead < 0.5"));
  }
  visit.expectNoErrors();
});
