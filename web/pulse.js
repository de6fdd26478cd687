// Stands in for frames when the browser gives none, as in a hidden tab. A page's own timers are
// slowed to one a second there, but a worker's are not.

const PERIOD_MS = 16;
/** A page that is seen gets its frames sooner than this. */
const LATE_MS = 40;

export class Pulse {
  /** @type {Worker | null} */
  #worker = null;
  #lastFrame = 0;
  #beat;

  /** @param {() => void} beat runs a frame */
  constructor(beat) {
    this.#beat = beat;
  }

  noteFrame() {
    this.#lastFrame = performance.now();
  }

  /** @param {boolean} wanted */
  run(wanted) {
    this.#worker?.terminate();
    this.#worker = null;
    if (!wanted) return;
    const script = new Blob([`setInterval(() => postMessage(0), ${PERIOD_MS})`], { type: "text/javascript" });
    this.#worker = new Worker(URL.createObjectURL(script));
    this.#worker.onmessage = () => {
      if (performance.now() - this.#lastFrame > (document.hidden ? PERIOD_MS / 2 : LATE_MS)) this.#beat();
    };
  }
}
