// Measures the time between frames while the knight's largest search plays and is scrubbed.

import { startSite } from "./harness.js";

const FRAMES = 300;

/**
 * Runs in the page.
 * @param {{action: string, frames: number}} wanted
 */
async function measure({ action, frames }) {
  const timeline = /** @type {HTMLInputElement} */ (document.querySelector("[type=range]"));
  const last = Number(timeline.max);
  const seek = (/** @type {number} */ part) => {
    timeline.valueAsNumber = Math.round(part * last);
    timeline.dispatchEvent(new Event("input"));
  };
  const frame = () => new Promise(requestAnimationFrame);
  seek(0.5);
  if (action === "play")
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key: " ", bubbles: true }));
  const gaps = [];
  let before = await frame();
  for (let index = 0; index < frames; index++) {
    // A drag crosses the whole timeline in a second. A jump crosses it in a frame.
    if (action === "drag") seek(Math.abs((index % 120) / 60 - 1));
    if (action === "jump") seek(index % 2);
    const now = await frame();
    gaps.push(now - before);
    before = now;
  }
  return gaps.sort((a, b) => a - b);
}

const site = await startSite();
try {
  const { page } = await site.newPage();
  for (const query of [
    "x=5&y=5",
    "x=300&y=0",
    "x=300&y=0&view=200,0,18",
    "x=300&y=0&versus=half_bounded",
  ]) {
    const start = performance.now();
    await page.goto(`/problems/minimum-knight-moves/visualiser?${query}`);
    await page.locator("canvas[width]").first().waitFor();
    console.log(`${query}: loaded in ${Math.round(performance.now() - start)} ms`);
    for (const action of ["play", "drag", "jump"]) {
      const gaps = await page.evaluate(measure, { action, frames: FRAMES });
      const at = (/** @type {number} */ part) => gaps[Math.floor(part * (FRAMES - 1))].toFixed(1);
      console.log(
        `  ${action}: median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms, worst ${at(1)} ms`,
      );
    }
  }
} finally {
  await site.stop();
}
