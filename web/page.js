// What the C side, in src/backend/browser/, asks of the page.
import { element, show, toast } from "./dom.js";
import { Speaker } from "./speaker.js";
import { Touch } from "./touch.js";

const MAX_DROP_BYTES = 64 << 20;

/** An iframe that is not allowed gamepads throws when it asks for them. */
function mayUsePads() {
  try {
    return Boolean(navigator.getGamepads());
  } catch {
    return false;
  }
}

export class Page {
  /**
   * @param {Game} game
   * @param {import("./storage.js").Storage} storage
   */
  constructor(game, storage) {
    this.game = game;
    this.storage = storage;
    this.platform = 0;
    this.hasPads = mayUsePads();
    this.speaker = new Speaker();
    this.touch = new Touch({
      action: (action, level) => this.running && game._vni_page_action(this.platform, action, level),
      finger: (x, y, down) => this.running && game._vni_page_finger(this.platform, x, y, +down),
      pause: () => this.running && game._vni_page_pause(this.platform),
    });
  }

  get running() {
    return document.body.dataset.state === "running";
  }

  /**
   * @param {number} platform the address of the vni_platform
   * @param {string} title
   */
  open(platform, title) {
    this.platform = platform;
    if (title) document.title = title;
    const fullscreen = element("fullscreen");
    fullscreen.hidden = !document.fullscreenEnabled;
    fullscreen.onclick = () => this.setFullscreen(!this.isFullscreen());

    // In an iframe, keys come only once the game has the focus.
    addEventListener("pointerdown", () => focus());
    addEventListener("contextmenu", (event) => this.running && event.preventDefault());
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      event.preventDefault();
      const file = event.dataTransfer?.files[0];
      if (file) this.play(file).catch(() => toast(`${file.name} could not be read.`));
    });
    show("running");
  }

  /** @param {File} replay */
  async play(replay) {
    if (replay.size > MAX_DROP_BYTES) return toast(`${replay.name} is too large for a replay.`);
    this.game.FS.writeFile("/dropped.replay", new Uint8Array(await replay.arrayBuffer()));
    if (this.running) this.game._vni_page_drop(this.platform);
  }

  /** @param {string} path */
  download(path) {
    const link = document.createElement("a");
    const blob = new Blob([this.game.FS.readFile(path)], { type: "application/octet-stream" });
    link.href = URL.createObjectURL(blob);
    link.download = `${document.body.dataset.name}-${path.split("/").pop()}`;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  }

  endFrame() {
    this.storage.keepChanges(this.game.FS);
  }

  finish() {
    show("finished", "The game has ended.");
  }

  /** @param {boolean} lost whether the WebGL context is gone */
  setLost(lost) {
    if (lost) return show("waiting", "The browser has reset its graphics. Waiting for them…");
    // A context comes back with its extensions switched off.
    const gl = /** @type {HTMLCanvasElement} */ (element("canvas")).getContext("webgl2");
    gl?.getExtension("EXT_color_buffer_float");
    gl?.getExtension("EXT_color_buffer_half_float");
    show("running");
  }

  /** @param {boolean} playing */
  setPlaying(playing) {
    document.body.classList.toggle("playing", playing);
  }

  isFullscreen() {
    return Boolean(document.fullscreenElement);
  }

  /** @param {boolean} wanted */
  setFullscreen(wanted) {
    if (!document.fullscreenEnabled || wanted === this.isFullscreen()) return;
    const change = wanted ? document.documentElement.requestFullscreen() : document.exitFullscreen();
    // It is refused without a gesture, as when a stored setting asks for it at the start.
    change.catch(() => {});
  }
}
