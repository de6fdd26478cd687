// A static server, Chromium and the desktop's builds of the same games.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { after, before } from "node:test";
import { chromium } from "playwright-core";
import { holdClock } from "./clock.js";

/**
 * @typedef {object} Report
 * @property {number} tick
 * @property {string} hash
 * @property {{score: number | number[]}} state
 * @property {Record<string, {position: number[], rotation: number[], age: number}>} entities
 * @property {Record<string, number>} prefabs
 * @property {Record<string, number>} profile
 * @property {string} [stage]
 * @property {{title: string}[]} [menus]
 * @property {{type: string, name?: string, entity?: string}[]} events
 * @property {{hits: number}} totals
 * @property {{player: number, rollbacks: number, route: string}} [net]
 */

export const BUILD = process.env.BUILD ?? "";
export const SITES = path.join(BUILD, "web");
export const SHOTS = path.join(BUILD, "web-shots");
export const ALL_SITES = fs.readdirSync(SITES).filter((name) => fs.existsSync(`${SITES}/${name}/game.wasm`));
/** The example has tests of its own. */
export const GAMES = ALL_SITES.filter((name) => name !== "voyage");
assert.ok(GAMES.length > 0, "there are no sites: run `make web` first");
/** The game for the tests that any one would do for. */
export const SAMPLE = GAMES.includes("invaders") ? "invaders" : GAMES[0];
fs.mkdirSync(SHOTS, { recursive: true });

/** Only a test that hangs waits this long. No result depends on it. */
const PATIENCE_MS = 300_000;
/** The game lets go of the time that a frame takes beyond a fifth of a second. */
const MOST_TICKS_A_FRAME = 10;

const WEBRTC_ON_LOOPBACK = [
  "--allow-loopback-in-peer-connection",
  "--disable-features=WebRtcHideLocalIpsWithMdns",
];

/** No special headers, not even the type of a wasm file, and everything below a subfolder. */
const SUBFOLDER = "/some/where/";
/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".png": "image/png" };

const server = http.createServer((request, response) => {
  const pathname = decodeURIComponent(new URL(request.url ?? "", "http://127.0.0.1").pathname);
  const file = path.join(SITES, pathname.replace(SUBFOLDER, ""));
  const found = pathname.startsWith(SUBFOLDER) && fs.statSync(file, { throwIfNoEntry: false })?.isFile();
  response.writeHead(found ? 200 : 404, { "content-type": TYPES[path.extname(file)] ?? "text/plain" });
  response.end(found ? fs.readFileSync(file) : "");
});

/** @type {import("playwright-core").Browser} */
let browser;

before(async () => {
  await once(server.listen(0, "127.0.0.1"), "listening");
  browser = await chromium.launch({
    executablePath: process.env.CHROMIUM,
    args: ["--enable-unsafe-swiftshader", "--disable-quic", ...WEBRTC_ON_LOOPBACK],
  });
});

after(async () => {
  await browser.close();
  server.close();
});

/** @param {string} file below the folder of sites */
export function address(file) {
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return `http://127.0.0.1:${port}${SUBFOLDER}${encodeURI(file)}`;
}

/**
 * Runs the desktop's build without a window. It throws if that fails, as when a replay diverges.
 * @param {string} game
 * @param {(string | number)[]} flags
 * @returns {Report}
 */
export function onDesktop(game, ...flags) {
  const words = ["--headless", "--events", ...flags.map(String)];
  return JSON.parse(execFileSync(`${BUILD}/bin/${game}`, words, { encoding: "utf8", maxBuffer: 1 << 28 }));
}

/** One person's visit to a game, in a browser profile of its own. Time passes only by `ticks`. */
export class Visit {
  /** @type {string[]} */
  errors = [];

  /**
   * @param {import("playwright-core").Page} page
   * @param {string} game
   */
  constructor(page, game) {
    this.page = page;
    this.game = game;
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => this.errors.push(error.message));
    page.on("console", (message) => {
      const wrong = message.type() === "error" || /INVALID_|AudioContext/.test(message.text());
      if (wrong) this.errors.push(message.text());
    });
  }

  /**
   * @param {import("node:test").TestContext} test
   * @param {string} game
   * @param {import("playwright-core").BrowserContextOptions} options
   */
  static async prepare(test, game = SAMPLE, options = {}, holdsClock = true) {
    const context = await browser.newContext({ viewport: { width: 640, height: 360 }, ...options });
    test.after(() => context.close());
    if (holdsClock) await context.addInitScript(holdClock);
    return new Visit(await context.newPage(), game);
  }

  /** Another tab of the same person, with a clock of its own. */
  async otherTab() {
    return new Visit(await this.page.context().newPage(), this.game);
  }

  /** Loads the page, and gives what it then says in place of the game: "" if the game runs. */
  async load(query = "") {
    await this.page.goto(address(`${this.game}/index.html`) + query);
    await this.page.waitForSelector("body:not([data-state=loading])", { state: "attached" });
    return (await this.page.textContent("#message")) ?? "";
  }

  async open(query = "") {
    assert.equal(await this.load(query), "");
    await this.frame();
    await this.ticks(30); // the title screen fades in
  }

  /** Goes from the title screen into play. */
  async start() {
    await this.open("?seed=1");
    await this.page.keyboard.press("Enter");
    await this.playing(true);
  }

  /** @param {boolean} wanted */
  async playing(wanted) {
    await this.frame();
    assert.equal(await this.#gameFrame().evaluate(() => document.body.classList.contains("playing")), wanted);
  }

  /** The page, or the iframe in it. */
  #gameFrame() {
    return this.page.mainFrame().childFrames()[0] ?? this.page.mainFrame();
  }

  /** One frame, in which the game takes what was pressed, and no time passes but that of `ticks`. */
  async frame(ticks = 0) {
    await this.#gameFrame().evaluate((count) => window.runFrame(count), ticks);
  }

  /** @param {number} count */
  async ticks(count) {
    for (let left = count; left > 0; left -= MOST_TICKS_A_FRAME) {
      await this.frame(Math.min(left, MOST_TICKS_A_FRAME));
    }
  }

  /**
   * Runs the game until the browser has done something in its own time.
   * @param {() => unknown} isDone
   */
  async runUntil(isDone) {
    const deadline = Date.now() + PATIENCE_MS;
    while (!(await isDone())) {
      assert.ok(Date.now() < deadline, `this never came true: ${isDone}`);
      await this.frame(MOST_TICKS_A_FRAME);
    }
  }

  /** Downloads the replay of the game so far, and gives its path. */
  async download() {
    await this.page.keyboard.press("F8");
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.frame()]);
    return download.path();
  }

  /** The game so far. The desktop's build checks the replay's hashes, so this is the page's state. */
  async state() {
    return onDesktop(this.game, "--replay", await this.download());
  }

  /** Gives a function that returns the page's next report, once it is printed. */
  listenForReport() {
    /** @type {Report | undefined} */
    let printed;
    let text = "";
    this.page.on("console", (message) => {
      if (message.type() !== "log") return;
      text += message.text();
      try {
        printed = JSON.parse(text);
      } catch {
        // There are more lines to come.
      }
    });
    return () => printed;
  }

  /**
   * The report that the page prints after an action.
   * @param {() => Promise<unknown>} action
   * @returns {Promise<Report>}
   */
  async report(action) {
    const printed = this.listenForReport();
    await action();
    await this.runUntil(() => printed() || this.errors.length > 0);
    return printed() ?? assert.fail(this.errors.join("\n"));
  }

  /**
   * The bytes of one of the game's files in the browser's storage.
   * @param {string} name
   * @returns {Promise<number[]>}
   */
  async stored(name) {
    await this.page.waitForSelector("body:not(.storing)", { state: "attached" });
    return this.page.evaluate(async (wanted) => {
      /** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
      const answer = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
      const database = await answer(indexedDB.open(`vernier/${document.body.dataset.name}`));
      const files = await answer(database.transaction("files").objectStore("files").getAll());
      const file = files.find(({ path }) => path.endsWith(`/${wanted}`));
      if (!file) throw new Error(`${wanted} is not stored`);
      return [...file.bytes];
    }, name);
  }

  /** @param {Buffer} bytes a file to drop on the page */
  async drop(bytes, name = "dropped.replay") {
    await this.page.evaluate(([numbers, fileName]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(numbers)], fileName));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }, /** @type {[number[], string]} */ ([[...bytes], name]));
  }

  /** Asserts that the canvas has a picture and not a flat colour, and keeps a screenshot. */
  async expectPicture(/** @type {string} */ name) {
    const colours = await this.page.evaluate(async () => {
      await window.runFrame(0);
      const copy = /** @type {OffscreenCanvasRenderingContext2D} */ (
        new OffscreenCanvas(160, 90).getContext("2d")
      );
      copy.drawImage(/** @type {HTMLCanvasElement} */ (document.querySelector("canvas")), 0, 0, 160, 90);
      return new Set(new Uint32Array(copy.getImageData(0, 0, 160, 90).data.buffer)).size;
    });
    await this.photograph(name);
    assert.ok(colours > 20, `the canvas has only ${colours} colours`);
  }

  /** @param {string} name */
  async photograph(name) {
    await this.page.screenshot({ path: `${SHOTS}/${name}.png`, scale: "css" });
  }

  expectNoErrors() {
    assert.deepEqual(this.errors, []);
  }
}
