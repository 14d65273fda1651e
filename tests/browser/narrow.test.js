// The site in half a window, beside an editor.

import assert from "node:assert/strict";
import {
  KNIGHT,
  NARROW,
  addProblem,
  button,
  isInView,
  labelled,
  link,
  openVisualiser,
  pageTest,
  reads,
  save,
  useBrowser,
  verdict,
  writeKit,
} from "./fixture.js";

/** @import { Page } from "playwright-core" */

useBrowser();

/** @param {string} name @param {(page: Page) => Promise<void>} body */
const narrowTest = (name, body) =>
  pageTest(name, async (page) => {
    await page.setViewportSize(NARROW);
    await body(page);
  });

/** Tab may go up the page only to go on to a column further right. @param {Page} page */
async function assertTabFollowsLayout(page) {
  let before = null;
  await page.locator(".views a").last().focus();
  for (let presses = 0; presses < 40; presses++) {
    await page.keyboard.press("Tab");
    const now = await page.evaluate(() => {
      const element = document.querySelector("main :focus");
      if (!element) return null;
      const { top, bottom, left } = element.getBoundingClientRect();
      return { top: top + scrollY, bottom: bottom + scrollY, left, html: element.outerHTML };
    });
    if (!now) break;
    assert.ok(!before || now.bottom > before.top || now.left > before.left, now.html.slice(0, 200));
    before = now;
  }
  assert.ok(before);
}

narrowTest("Start and the verdict are in view, or else a cue is", async (page) => {
  const write = addProblem("tall");
  writeKit("problems/tall/statement.md", "Add them.\n\n".repeat(60));
  await page.goto("/problems/tall");
  assert.ok(await isInView(button(page, "Start this problem")));
  await button(page, "Start this problem").click();
  await page.getByText("This is still the starter").waitFor();
  write("a - b");
  await button(page, "Find the faulty line").waitFor();
  assert.ok(await isInView(page.locator(".verdict")));
  await assertTabFollowsLayout(page);

  await button(page, "Show a hint").dblclick({ delay: 150 });
  await page.getByText("1 of 3 seen").waitFor();
  write("a + b");
  const cue = link(page, "Your solution: accepted");
  assert.ok(await isInView(cue));
  await cue.click();
  await reads(verdict(page), "Accepted");
  await cue.waitFor({ state: "detached" });
  await page.getByText("1 of 3 seen").waitFor();
});

narrowTest("the board and the running line are in view together", async (page) => {
  await page.request.post(`/api${KNIGHT}/code`, { data: {} });
  await page.request.post("/api/problems/rotting-oranges/code", { data: {} });
  save("pitfalls/prune_at_zero");
  const addresses = [
    `${KNIGHT}/visualiser`,
    `${KNIGHT}/visualiser?versus=bounded`,
    "/problems/rotting-oranges/visualiser",
    `${KNIGHT}/replay?x=1&y=1`,
  ];
  for (const address of addresses) {
    await page.goto(address);
    await page.locator("canvas[width]").first().waitFor();
    await page.keyboard.press("ArrowRight");
    for (const part of ["canvas", "[aria-current=step]", ".transport"])
      assert.ok(await isInView(page.locator(part).first()), `${part} at ${address}`);
    if (!address.includes("versus")) await assertTabFollowsLayout(page);
  }
});

narrowTest(
  "the wheel scrolls the page over a board, and a message moves no control",
  async (page) => {
    await page.setViewportSize({ ...NARROW, height: 600 });
    await openVisualiser(page, "x=5&y=5");
    await page.evaluate(() => scrollTo(0, 0));
    const board = await page.locator("canvas").boundingBox();
    assert.ok(board);
    await page.mouse.move(board.x + 100, board.y + 20);
    await page.mouse.wheel(0, 120);
    await page.waitForFunction(() => scrollY > 0);
    assert.doesNotMatch(page.url(), /view=/);

    const place = () =>
      button(page, "Run").evaluate((/** @type {HTMLElement} */ run) => [
        run.offsetLeft,
        run.offsetTop,
      ]);
    const before = await place();
    await labelled(page, "x").fill("999");
    await labelled(page, "y").fill("far");
    await page.keyboard.press("Enter");
    await page.getByText("x must be from -300 to 300").waitFor();
    assert.deepEqual(await place(), before);
  },
);

narrowTest("the quiz's score is in view whichever question is answered last", async (page) => {
  await page.goto(`${KNIGHT}/quiz`);
  await page.getByRole("form").first().waitFor();
  for (const question of (await page.getByRole("form").all()).reverse()) {
    await question.getByRole("radio").first().check();
    await page.keyboard.press("Enter");
    await question.getByText(/^(Right|Not quite)\.$/).waitFor();
  }
  assert.ok(await isInView(page.getByText(/^You got \d+ of/)));
});
