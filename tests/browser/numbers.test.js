// Every number on a board, in a counter or in a summary means what it seems to.

import assert from "node:assert/strict";
import {
  KNIGHT,
  addProblem,
  button,
  labelled,
  openVisualiser,
  pageTest,
  reads,
  useBrowser,
  verdict,
} from "./fixture.js";

/** @import { Page } from "playwright-core" */

useBrowser();

/**
 * The texts that the board writes on its squares in one frame, row by row, and those along its path.
 * @param {Page} page
 */
function writing(page) {
  return page.locator("canvas").evaluate((/** @type {HTMLCanvasElement} */ canvas) => {
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    const written = { squares: /** @type {string[]} */ ([]), path: /** @type {string[]} */ ([]) };
    // Only a square's text is given a width to fit.
    pen.fillText = (text, _x, _y, width) =>
      void (width && written[pen.font.startsWith("bold") ? "path" : "squares"].push(text));
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "f", bubbles: true }));
    return structuredClone(written);
  });
}

/** @param {Page} page @param {string} problem @param {Record<string, string>} query */
const openAtEnd = (page, problem, query) =>
  openVisualiser(page, String(new URLSearchParams({ ...query, at: "end" })), problem);

pageTest("oranges rot on the board, and an image is repainted", async (page) => {
  await openAtEnd(page, "/problems/rotting-oranges", { grid: "[[2, 1, 1], [0, 1, 1]]" });
  await page.getByText("No orange is fresh").waitFor();
  assert.equal((await writing(page)).squares.join(""), "22222");
  await reads(labelled(page, "Fresh"), "0");
  await reads(labelled(page, "Minute"), "3");
  await page.keyboard.press("Home");
  await reads(labelled(page, "Fresh"), "4");
  assert.equal((await writing(page)).squares.join(""), "21111");

  const image = { image: "[[1, 1], [0, 1]]", sr: "0", sc: "0", color: "7" };
  await openAtEnd(page, "/problems/flood-fill", image);
  assert.equal((await writing(page)).squares.join(""), "7707");
  await reads(labelled(page, "Painted"), "3");
});

pageTest("each island's squares carry its number", async (page) => {
  const grid = '[["1", "1", "0", "1"], ["0", "1", "0", "1"]]';
  await openAtEnd(page, "/problems/number-of-islands", { grid, solver: "recursion" });
  assert.equal((await writing(page)).squares.join(""), "11212");
  await page.getByRole("radio", { name: "Round" }).waitFor();
});

pageTest("a search that returns a distance ends with that on its counter", async (page) => {
  const searches = {
    [KNIGHT]: { counter: "Steps", solvers: ["bounded", "bidirectional"] },
    "/problems/rotting-oranges": { counter: "Steps", solvers: ["nearest_rotten"] },
    "/problems/shortest-path-in-binary-matrix": {
      counter: "Length",
      solvers: ["levels", "a_star"],
    },
  };
  for (const [problem, { counter, solvers }] of Object.entries(searches)) {
    for (const solver of solvers) {
      await openAtEnd(page, problem, { solver });
      const result = await labelled(page, "Result").innerText();
      assert.equal(await labelled(page, counter).innerText(), result, solver);
      const { squares, path } = await writing(page);
      assert.equal(path.at(-1), result, solver);
      assert.ok(Math.max(...squares.map(Number)) <= Number(result) + 1, `${solver}: ${squares}`);
    }
  }
});

pageTest(
  "a square with no answer does not differ, and a case that never ran is counted",
  async (page) => {
    const write = addProblem("slow", 20);
    await page.goto("/problems/slow/mistakes?centre=1,1&radius=1");
    await button(page, "Start this problem").click();
    await page.getByText("is still the starter").waitFor();
    assert.equal(await page.getByRole("grid").count(), 0);

    write("if a > 0 { loop {} } b + 1");
    await reads(
      verdict(page),
      "3 of 9 squares differ from the reference; no answer on 6 of 9 squares: too slow",
    );
    await page.goto("/problems/slow");
    await reads(page.locator(".verdict span"), "0 passed, 3 failed, 5 not run");
  },
);
