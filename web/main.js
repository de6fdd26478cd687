// Loads the game's program and pack, and runs it. Whatever goes wrong ends as words on the page.
import { element, show } from "./dom.js";
import { Page } from "./page.js";
import { Storage } from "./storage.js";

/** The flags that a link may give, as in ?seed=7&autoplay. None of them names a file. */
const FLAGS = ["seed", "mode", "stage", "ticks", "simd", "players", "broker", "name"];
const SWITCHES = ["autoplay", "events", "all", "headless", "sync-test", "spectate", "relay"];

const OUT_OF_TICKS = "The address gives it only so many ticks. Its report is in the console.";

const { name = "", size = "" } = document.body.dataset;
const progress = /** @type {HTMLProgressElement} */ (element("progress"));

/** A room's code is after the #, which a browser keeps from the web server. */
function room() {
  const code = new URLSearchParams(location.hash.slice(1)).get("room");
  return code === null ? [] : [`--room=${code}`];
}

function commandLine() {
  return [...new URLSearchParams(location.search)].flatMap(([flag, value]) => {
    if (FLAGS.includes(flag)) return [`--${flag}=${value}`];
    if (!SWITCHES.includes(flag) || ["0", "false"].includes(value)) return [];
    if (["", "1", "true"].includes(value)) return [`--${flag}`];
    throw new Error(`In the address, ${flag} takes 1 or 0, not '${value}'.`);
  });
}

/**
 * A server that compresses gives no true length, so the bar goes by the size from the build.
 * @param {string} file
 */
async function load(file) {
  const response = await fetch(encodeURIComponent(file)).catch(() => null);
  if (!response?.ok || !response.body) {
    const cause = response ? `status ${response.status}` : "no connection";
    throw new Error(`The file ${file} could not be loaded (${cause}).`);
  }
  const reader = response.body.getReader();
  const pieces = [];
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    pieces.push(next.value);
    progress.value += next.value.length;
  }
  return new Uint8Array(await new Blob(pieces).arrayBuffer());
}

/** @param {BufferSource} program */
function checkProgram(program) {
  if (typeof WebAssembly === "object" && WebAssembly.validate(program)) return;
  throw new Error("The file game.wasm is damaged, or this browser lacks WebAssembly with SIMD.");
}

/** @param {unknown} error */
function fail(error) {
  show("failed", error instanceof Error ? error.message : String(error));
}

/**
 * A release writes the replay that led to its crash.
 * @param {Game} game
 */
function offerReplay(game) {
  game._vni_page_crash();
  element("rescue").hidden = !game.FS.readdir("/").includes("crash.replay");
  element("rescue").onclick = () => game.page.download("/crash.replay");
}

/** The folder may have been copied elsewhere, so the link shows only if the index lists this page. */
async function offerIndex() {
  const link = document.getElementById("index");
  if (!(link instanceof HTMLAnchorElement)) return;
  const text = await fetch(link.href).then((response) => response.text(), () => "");
  const here = new URL("index.html", location.href).href;
  const games = new DOMParser().parseFromString(text, "text/html").querySelectorAll("nav a[href^='./']");
  link.hidden = ![...games].some((game) => new URL(game.getAttribute("href") ?? "", link.href).href === here);
}

async function run() {
  offerIndex();
  progress.max = Number(size);
  const flags = [...commandLine(), ...room()];
  // Another link to this page does not load it again by itself.
  addEventListener("hashchange", () => room().length > 0 && location.reload());
  const [wasmBinary, pack] = await Promise.all([load("game.wasm"), load(`${name}.pack`)]);
  checkProgram(wasmBinary);

  /** @type {string[]} */
  let complaints = [];
  function finish() {
    const isCounted = complaints.length === 0 && flags.some((flag) => flag.startsWith("--ticks"));
    const why = isCounted ? [OUT_OF_TICKS] : complaints;
    show("finished", ["The game has ended.", ...why].join("\n"));
  }
  const game = await createGame({
    wasmBinary,
    thisProgram: name,
    print: (line) => console.log(line),
    printErr(line) {
      console.error(line);
      complaints = [...complaints.slice(-4), line];
    },
    // A game in a window ends within a frame, and then has no status.
    onExit: (status) => (status ? fail(complaints.join("\n")) : finish()),
    onAbort: (cause) => fail(`The game has stopped: ${cause}`),
  });
  game.FS.writeFile(`/${name}.pack`, pack);
  game.page = new Page(game, await Storage.open(name, game.FS), finish);
  addEventListener("error", (event) => {
    fail(`The game has stopped: ${event.message}`);
    offerReplay(game);
  });
  game.callMain(flags);
}

// Without game.js, the page's own script has said so.
if (typeof createGame === "function") run().catch(fail);
else if (document.body.dataset.state !== "failed") fail("The file game.js is damaged.");

// This stays last: by it the page's own script knows that the file came whole.
document.body.dataset.whole = "";
