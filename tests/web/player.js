// Plays any game without knowing its rules: its player is `hero`, and space fires.
import assert from "node:assert/strict";
import { onDesktop } from "./harness.js";

/** @typedef {import("./harness.js").Report} Report */
/** @typedef {import("./harness.js").Visit} Visit */

export const BURST_TICKS = 20;

/** Keys that move and fire in every game, whether it turns a ship or has two sticks. */
const MOVES = [
  ["Space", "ArrowLeft", "KeyA"],
  ["Space", "ArrowUp", "KeyW"],
  ["Space", "ArrowRight"],
  ["Space", "KeyD"],
  ["Space", "ArrowDown", "KeyS"],
];

/** @param {Report} report of a game with one score, or one a player */
export function scoreOf(report) {
  return [report.state.score].flat()[0];
}

/**
 * Whether the hero is elsewhere than if nobody had played, with seed 1.
 * @param {string} game
 * @param {Report} played
 */
export function moved(game, played) {
  const idle = onDesktop(game, "--seed", 1, "--ticks", played.tick).entities.hero;
  const { hero } = played.entities;
  return Boolean(hero && idle) && `${hero.position}` !== `${idle.position}`;
}

/**
 * Plays in short bursts until the player has moved and scored.
 * @param {Visit} visit
 * @param {(burst: number) => Promise<Report>} play
 */
export async function playUntilScored(visit, play) {
  let hasMoved = false;
  for (let burst = 0; burst < 60; burst++) {
    const state = await play(burst);
    hasMoved ||= moved(visit.game, state);
    if (hasMoved && scoreOf(state) > 0) return state;
  }
  assert.fail(hasMoved ? "the score did not rise" : "nothing moved");
}

/** @param {Visit} visit */
export function scoreByKeys(visit) {
  const { keyboard } = visit.page;
  return playUntilScored(visit, async (burst) => {
    const keys = MOVES[burst % MOVES.length];
    for (const key of keys) await keyboard.down(key);
    await visit.ticks(BURST_TICKS);
    const now = await visit.state();
    for (const key of keys) await keyboard.up(key);
    return now;
  });
}
