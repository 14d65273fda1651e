// The learner's own code on the board, the faulty line, and each kind of problem and solution.

import assert from "node:assert/strict";
import {
  KNIGHT,
  KNIGHT_FILE,
  addProblem,
  addressHas,
  button,
  labelled,
  link,
  pageTest,
  picture,
  readKit,
  reads,
  removeFromKit,
  save,
  useBrowser,
  verdict,
  writeKit,
} from "./fixture.js";

/** @import { Page } from "playwright-core" */

useBrowser();

/** @param {Page} page */
const onBoard = async (page) => String(await page.locator("canvas").getAttribute("aria-label"));

/** @param {Page} page */
const runningLine = (page) => page.locator("[aria-current=step]");

/** @param {Page} page */
async function watchTheFailure(page) {
  await link(page, "Watch your code on this input").click();
  await runningLine(page).waitFor();
}

pageTest("a search that prunes at zero is seen never to step behind an axis", async (page) => {
  save("pitfalls/prune_at_zero");
  await page.goto(KNIGHT);
  await watchTheFailure(page);
  await reads(page.locator(".verdict span"), "It returns 4; expected 2");
  assert.match(await runningLine(page).innerText(), /pub fn min_knight_moves/);
  await page.keyboard.press("ArrowRight");
  await reads(labelled(page, "Variables").getByLabel("target"), "(1, 1)");
  await page.keyboard.press("End");
  await reads(page.locator(".sentence"), "min_knight_moves returns 4.");
  assert.match(await onBoard(page), /seen marks \d\d squares, x from 0 to \d+, y from 0 to \d+/);
  assert.match(await onBoard(page), /queue marks/);
  assert.doesNotMatch(await onBoard(page), /dx/);

  const whole = await picture(page);
  await page.getByRole("checkbox", { name: "seen" }).uncheck();
  assert.ok(whole !== (await picture(page)), "the board still shows `seen`");
  await addressHas(page, { at: "end" });
  await page.reload();
  await runningLine(page).waitFor();
  assert.doesNotMatch(await onBoard(page), /seen/);
  await page.getByRole("checkbox", { name: "seen" }).check();

  save("approaches/half_bounded");
  await reads(verdict(page), "Right on this input");
  assert.match(await onBoard(page), /seen marks \d+ squares, x from -2 to \d+, y from -2 to/);
});

pageTest("the faulty line comes first, and the edit on request", async (page) => {
  addProblem("slip")("a - b");
  await page.goto("/problems/slip");
  await button(page, "Find the faulty line").click();
  const line = await labelled(page, "The line").innerText();
  assert.match(line, /Look at line 2[^]*a - b/);
  assert.doesNotMatch(await page.locator("main").innerText(), /a \+ b/);
  await button(page, "Show the edit").click();
  assert.match(await labelled(page, "The edit").innerText(), /2 \+ a \+ b/);
});

pageTest("a grid is drawn on the board as it changes, through recursive calls", async (page) => {
  const problem = "/problems/flood-fill";
  save("approaches/recursion", problem);
  const input = { image: "[[1, 1, 1], [0, 0, 1]]", sr: "0", sc: "0", color: "7" };
  await page.goto(`${problem}/replay?${new URLSearchParams(input)}&by=level&at=3`);
  await runningLine(page).waitFor();
  assert.match(await onBoard(page), /image marks 3 squares, row from 0 to 0, column from 0 to 2/);
  const calls = labelled(page, "Calls").getByRole("listitem");
  assert.equal(await calls.count(), 4);
  await page.keyboard.press("o");
  assert.equal(await calls.count(), 3);
});

pageTest("a tree is drawn as a tree", async (page) => {
  const problem = "/problems/binary-tree-level-order-traversal";
  save("pitfalls/right_before_left", problem);
  await page.goto(
    `${problem}/replay?${new URLSearchParams({ root: "[3, 9, 20, null, null, 15]" })}`,
  );
  const tree = labelled(page, "Variables").getByRole("img", { name: "The tree [3, 9, 20" });
  await tree.waitFor();
  const [three, nine, twenty, fifteen] = await tree
    .locator("circle")
    .evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));
  assert.ok(nine.x < three.x && three.x < fifteen.x && fifteen.x < twenty.x);
  assert.ok(three.y < nine.y && nine.y === twenty.y && twenty.y < fifteen.y);
  assert.equal(await page.locator("canvas").count(), 0);
});

pageTest("a solution of several files is followed into each", async (page) => {
  addProblem("folder");
  writeKit("solutions/folder/sums.rs", "pub fn sum(a: i32, b: i32) -> i32 {\n    a * b\n}\n");
  const root = "mod sums;\npub fn add(a: i32, b: i32) -> i32 {\n    sums::sum(a, b)\n}\n";
  writeKit("solutions/folder/lib.rs", root);
  await page.goto("/problems/folder");
  await watchTheFailure(page);
  await reads(page.locator(".code .file"), "folder/lib.rs");
  await labelled(page, "Timeline").fill("3");
  await reads(page.locator(".code .file"), "folder/sums.rs");
  assert.match(await runningLine(page).innerText(), /a \* b/);
});

pageTest("a class and a whole program replay, and a tests problem has a verdict", async (page) => {
  const queue = "/problems/design-circular-queue";
  save("pitfalls/one_short", queue);
  await page.goto(queue);
  await watchTheFailure(page);
  assert.match(await labelled(page, "calls").inputValue(), /^\[\["new", \d+\],\n/);

  writeKit("cases/echo/examples.toml", '[[case]]\ninput = "a\\nb\\n"\nexpected = "b a"');
  writeKit("problems/echo/problem.toml", 'format = 1\nkind = "stdio"');
  const read = "let text = std::io::read_to_string(std::io::stdin()).unwrap();";
  writeKit("solutions/echo.rs", `fn main() {\n${read}\nprint!("{text}");\n}\n`);
  await page.goto("/problems/echo");
  await page.getByText("a program that reads standard input").waitFor();
  await watchTheFailure(page);
  assert.equal(await labelled(page, "input").inputValue(), "a\nb\n");

  const iterator = "/problems/breadth-first-iterator";
  save("pitfalls/depth_first", iterator);
  await page.goto(iterator);
  await reads(verdict(page), "Wrong answer");
  assert.equal(await link(page, /your code/i).count(), 0);
});

pageTest("a solution in another language is started, judged and mapped", async (page) => {
  removeFromKit(KNIGHT_FILE);
  await page.goto(KNIGHT);
  await labelled(page, "Language").selectOption("Python");
  await button(page, "Start this problem").click();
  await page.getByText("This is still the starter").waitFor();
  const file = "solutions/minimum_knight_moves.py";
  assert.match(readKit(file), /def /);
  writeKit(file, "class Solution:\n    def minKnightMoves(self, x, y):\n        return 0\n");
  await link(page, "Map your mistakes").waitFor();
  assert.equal(await link(page, "Watch your code").count(), 0);
  await page.goto(`${KNIGHT}/mistakes?radius=1`);
  await reads(verdict(page), "8 of 9 squares differ from the reference");
  await link(page, "Your code").click();
  await page.getByText("Only Rust can be recorded").waitFor();
});
