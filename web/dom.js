/**
 * An element that index.html is known to have.
 * @param {string} id
 */
export function element(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no #${id}.`);
  return found;
}

/**
 * Shows the game, or covers it with a message.
 * @param {"running" | "waiting" | "finished" | "failed"} state
 * @param {string} message
 */
export function show(state, message = "") {
  document.body.dataset.state = state;
  element("message").textContent = message;
}

/**
 * Shows a line over the game for a few seconds.
 * @param {string} message
 */
export function toast(message) {
  const line = element("toast");
  line.textContent = message;
  line.hidden = false;
  setTimeout(() => {
    if (line.textContent === message) line.hidden = true;
  }, 6000);
}
