/**
 * Runs in a page before its own scripts. The game then gets frames and time only from `runFrame`,
 * so a test plays the same game on any machine and under any load.
 */
export function holdClock() {
  const nextFrame = requestAnimationFrame.bind(window);
  /** @type {FrameRequestCallback[]} */
  const waiting = [];
  let tick = 1;
  performance.now = () => (tick * 1000) / 60;
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  window.runFrame = async (ticks) => {
    await new Promise(nextFrame);
    tick += ticks;
    for (const callback of waiting.splice(0)) callback(performance.now());
  };
}
