// What the test files share: one site and one page to a file. No test may log an error there.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, before, test } from "node:test";
import { startSite } from "./harness.js";

/** @import { Locator, Page } from "playwright-core" */

export const KNIGHT = "/problems/minimum-knight-moves";

/** @type {Awaited<ReturnType<typeof startSite>>} */
let site;
/** @type {Awaited<ReturnType<typeof site.newPage>>} */
let tab;
before(async () => {
  site = await startSite();
  tab = await site.newPage();
});
after(() => site?.stop());

/** @param {string} name @param {(page: Page) => Promise<void>} body */
export function pageTest(name, body) {
  test(name, async (context) => {
    const { page, errors } = tab;
    await page.setViewportSize({ width: 1280, height: 800 });
    try {
      await body(page);
      assert.deepEqual(errors, []);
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
