// What the C side, in src/backend/browser/ and src/transport/browser/, asks of the page.
import { Channels } from "./channels.js";
import { element, show, toast } from "./dom.js";
import { Pulse } from "./pulse.js";
import { Speaker } from "./speaker.js";
import { Streams } from "./stream.js";
import { Touch } from "./touch.js";

const MAX_DROP_BYTES = 64 << 20;
const MAX_PASTED = 4096;
const DROPPED = "/dropped";

/** An iframe that is not allowed gamepads throws when it asks for them. */
function mayUsePads() {
  try {
    return Boolean(navigator.getGamepads());
  } catch {
    return false;
  }
}

export class Page {
  #hasRun = false;
  #isTyping = false;
  #pulse = new Pulse(() => this.running && this.game._vni_page_unseen_frame(this.platform));

  /**
   * @param {Game} game
   * @param {import("./storage.js").Storage} storage
   * @param {() => void} finish says that the game has ended
   */
  constructor(game, storage, finish) {
    this.game = game;
    this.storage = storage;
    this.finish = finish;
    this.platform = 0;
    /** What a call to the game cannot carry as a number. */
    this.text = "";
    this.hasPads = mayUsePads();
    this.speaker = new Speaker();
    this.streams = new Streams();
    this.channels = new Channels();
    this.touch = new Touch({
      action: (action, level) => this.running && game._vni_page_action(this.platform, action, level),
      finger: (x, y, down) => this.running && game._vni_page_finger(this.platform, x, y, +down),
      pause: () => this.running && game._vni_page_pause(this.platform),
      rewind: (down) => this.running && game._vni_page_rewind(this.platform, +down),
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
    this.#offerFullscreen();
    document.addEventListener("visibilitychange", () => this.#setVisible(!document.hidden));
    addEventListener("pagehide", () => this.#setVisible(false));

    // In an iframe, keys come only once the game has the focus.
    addEventListener("pointerdown", () => focus());
    addEventListener("contextmenu", (event) => this.running && event.preventDefault());
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      event.preventDefault();
      const file = event.dataTransfer?.files[0];
      if (file) this.play(file).catch(() => toast(`${file.name} could not be read.`));
    });
    addEventListener("paste", (event) => this.#type(event.clipboardData?.getData("text") ?? ""));
    show("running");
  }

  /** @param {string} text */
  #type(text) {
    for (this.text of this.#isTyping && this.running ? text.slice(0, MAX_PASTED) : "") {
      this.game._vni_page_type(this.platform);
    }
  }

  /** @param {boolean} typing */
  setTyping(typing) {
    this.#isTyping = typing;
    // A phone shows its keyboard only for a real text field.
    const isPhone = matchMedia("(pointer: coarse)").matches;
    if (typing && isPhone) setTimeout(() => this.#type(`${prompt() ?? ""}\n`));
  }

  /** @param {string} text */
  async copy(text) {
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      toast(`The browser does not let the game copy this: ${text}`);
    }
  }

  /** This page, with only those flags that a guest needs too. */
  get address() {
    const address = new URL(location.pathname, location.href);
    for (const [flag, value] of new URLSearchParams(location.search)) {
      if (["broker", "relay"].includes(flag)) address.searchParams.set(flag, value);
    }
    return address.href;
  }

  /** @param {boolean} awake */
  keepAwake(awake) {
    this.#pulse.run(awake);
  }

  #offerFullscreen() {
    const button = element("fullscreen");
    button.hidden = !document.fullscreenEnabled;
    // It can appear under a finger that is on Pause, and then gets that finger's click.
    let isPressed = false;
    addEventListener("pointerdown", (event) => (isPressed = event.composedPath().includes(button)));
    button.onclick = ({ detail }) => (isPressed || detail === 0) && this.setFullscreen(!this.isFullscreen());
  }

  /** @param {boolean} visible */
  #setVisible(visible) {
    if (this.running) this.game._vni_page_visible(this.platform, +visible);
    if (visible) this.storage.sync();
    else this.storage.leaveNotes();
  }

  /** What is covered at the left, right, top and bottom, as fractions of the canvas. */
  get insets() {
    const safe = element("safe-area").getBoundingClientRect();
    const { width, height } = element("canvas").getBoundingClientRect();
    const sides = [safe.left / width, 1 - safe.right / width, safe.top / height, 1 - safe.bottom / height];
    return sides.map((side) => (side > 0 && side < 0.5 ? side : 0));
  }

  /** @param {File} replay */
  async play(replay) {
    if (replay.size > MAX_DROP_BYTES) return toast(`${replay.name} is too large for a replay.`);
    const bytes = new Uint8Array(await replay.arrayBuffer());
    const { FS } = this.game;
    FS.mkdirTree(DROPPED);
    for (const old of FS.readdir(DROPPED)) if (old !== "." && old !== "..") FS.unlink(`${DROPPED}/${old}`);
    // The game's messages name the file, so it keeps as much of its name as fits the game's path.
    this.text = `${DROPPED}/${[...replay.name].slice(-60).join("")}`;
    FS.writeFile(this.text, bytes);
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
    this.#pulse.noteFrame();
    this.storage.keepChanges();
    if (this.#hasRun) return;
    this.#hasRun = true;
    this.storage.start((name) => {
      this.text = name;
      return Boolean(this.game._vni_page_merge(this.platform));
    });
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

  /** @param {boolean} offered */
  offerRewind(offered) {
    document.body.classList.toggle("rewindable", offered);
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
