// What the test files share: one site and one page to a file. No test may log an error there.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, before, test } from "node:test";
import { startSite } from "./harness.js";

/** @import { Locator, Page } from "playwright-core" */

export const KNIGHT = "/problems/minimum-knight-moves";
export const KNIGHT_FILE = "solutions/minimum_knight_moves.rs";
/** Half of a laptop's screen, beside an editor. */
export const NARROW = { width: 700, height: 800 };

/** @type {Awaited<ReturnType<typeof startSite>>} */
export let site;
/** @type {Awaited<ReturnType<typeof site.newPage>>} */
let tab;
/** @param {string} [program] */
export function useBrowser(program) {
  before(async () => {
    site = await startSite({ program });
    tab = await site.newPage();
  });
  after(() => site?.stop());
}

/**
 * @param {string} name @param {(page: Page) => Promise<void>} body
 * @param {RegExp} [provoked] What the browser itself logs about a request that the test makes fail.
 */
export function pageTest(name, body, provoked) {
  test(name, async (context) => {
    const { page, errors } = tab;
    await page.setViewportSize({ width: 1280, height: 800 });
    try {
      await body(page);
      assert.deepEqual(
        errors.filter((error) => !provoked?.test(error)),
        [],
      );
    } finally {
      for (const error of errors.splice(0)) context.diagnostic(error);
      await page.evaluate(() => localStorage.clear());
      // A page that stayed open would follow the next test's saves.
      await page.goto("about:blank");
    }
  });
}

/** @param {string} file */
export const readKit = (file) => fs.readFileSync(path.join(site.kit, file), "utf8");

/**
 * Replaces a file in one move, so that the server never reads half of it.
 * @param {string} file @param {string} text
 */
export function writeKit(file, text) {
  const [target, draft] = [path.join(site.kit, file), path.join(site.kit, "..", "draft")];
  fs.mkdirSync(path.dirname(target), { recursive: true });
  fs.writeFileSync(draft, text);
  fs.renameSync(draft, target);
}

/** @param {string} file */
export const removeFromKit = (file) => fs.rmSync(path.join(site.kit, file), { recursive: true });

/** Saves one of a problem's own solvers as the learner's. @param {string} solver @param {string} [problem] */
export function save(solver, problem = KNIGHT) {
  const name = path.basename(problem).replaceAll("-", "_");
  writeKit(`solutions/${name}.rs`, readKit(`${problem}/${solver}.rs`));
}

/**
 * Adds a problem that is quick to judge: the sum of two digits. Returns a way to save a body for it.
 * @param {string} slug @param {number} [timeMs]
 */
export function addProblem(slug, timeMs = 1000) {
  const header = "fn add(a: i32, b: i32) -> i32";
  const bounds = "[input]\na = { range = [0, 9] }\nb = { range = [0, 9] }";
  const settings = `format = 1\nsignature = "${header}"\nhints = ["One.", "Two.", "Three."]`;
  const cases = [1, 2, 3, 4, 5, 6, 7, 8].map((a) => `[[case]]\ninput = { a = ${a}, b = 1 }`);
  writeKit(`problems/${slug}/reference.rs`, `pub ${header} { a + b }`);
  writeKit(`problems/${slug}/lesson.md`, "Add them.\n\n".repeat(200));
  writeKit(`cases/${slug}/examples.toml`, cases.join("\n"));
  writeKit(
    `problems/${slug}/problem.toml`,
    `${settings}\n[limits]\ntime_ms = ${timeMs}\n${bounds}`,
  );
  return (/** @type {string} */ body) =>
    writeKit(`solutions/${slug}.rs`, `pub ${header} {\n    ${body}\n}\n`);
}

/** @param {Page} page */
export const verdict = (page) => page.locator(".verdict strong");

/** @param {Page} page @param {string | RegExp} name */
export const link = (page, name) => page.getByRole("link", { name });

/** Whether all of an element is in the window, with nothing over its middle. @param {Locator} locator */
export const isInView = (locator) =>
  locator.evaluate((element) => {
    const { top, bottom, left } = element.getBoundingClientRect();
    const over = document.elementFromPoint(left + 20, (top + bottom) / 2);
    return top >= 0 && bottom <= innerHeight && element.contains(over);
  });

/** @param {Page} page */
export const picture = (page) =>
  page.locator("canvas").evaluate((/** @type {HTMLCanvasElement} */ canvas) => canvas.toDataURL());

/** @param {Page} page @param {string} query @param {string} [problem] */
export async function openVisualiser(page, query, problem = KNIGHT) {
  await page.goto(`${problem}/visualiser?${query}`);
  await page.locator("canvas[width]").first().waitFor();
}

/** @param {Page | Locator} within @param {string | RegExp} name */
export const button = (within, name) => within.getByRole("button", { name, exact: true });

/** @param {Page | Locator} within @param {string} name */
export const labelled = (within, name) => within.getByLabel(name, { exact: true });

/**
 * Waits until an element's whole text is `text`.
 * @param {Locator} locator @param {string} text
 */
export async function reads(locator, text) {
  const whole = new RegExp(`^${text.replace(/[^\w\s]/g, "\\$&")}$`);
  await locator
    .filter({ hasText: whole })
    .waitFor()
    .catch(async () => assert.deepEqual(await locator.allTextContents(), [text]));
}

/**
 * Waits until the address's query has these values. Null stands for none.
 * @param {Page} page @param {Record<string, string | null>} wanted
 */
export function addressHas(page, wanted) {
  return page.waitForURL(({ searchParams }) =>
    Object.entries(wanted).every(([name, value]) => searchParams.get(name) === value),
  );
}

/** @param {Locator} route @param {number[]} target @param {number} moves */
export async function assertKnightsPath(route, target, moves) {
  const squares = [...(await route.innerText()).matchAll(/\((-?\d+),\s(-?\d+)\)/g)].map(
    ([, x, y]) => [Number(x), Number(y)],
  );
  assert.equal(squares.length, moves + 1);
  assert.deepEqual([squares[0], squares[moves]], [[0, 0], target]);
  squares.slice(1).forEach(([x, y], index) => {
    const [fromX, fromY] = squares[index];
    assert.equal(Math.abs((x - fromX) * (y - fromY)), 2, `move ${index + 1} is not a knight's`);
  });
}
