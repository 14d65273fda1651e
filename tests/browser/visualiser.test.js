import assert from "node:assert/strict";
import {
  KNIGHT,
  addressHas,
  assertKnightsPath,
  button,
  labelled,
  pageTest,
  openVisualiser,
  picture,
  reads,
  useBrowser,
} from "./fixture.js";

useBrowser();

pageTest(
  "stepping to (5, 5) finds levels of 1, 8, 32, 68 and 96, and a path of 4 moves",
  async (page) => {
    await openVisualiser(page, "x=5&y=5&solver=unbounded");
    await page.getByRole("radio", { name: "Level" }).check();
    for (const [level, squares] of [1, 8, 32, 68, 96].entries()) {
      await reads(labelled(page.locator(".counters"), "Steps"), String(level));
      await reads(labelled(page, "Queue"), String(squares));
      await reads(labelled(page, "Result"), "–");
      await button(page, "Step forward").click();
    }
    await reads(labelled(page, "Result"), "4");
    await assertKnightsPath(labelled(page, "Path"), [5, 5], 4);
  },
);

pageTest("each step has its sentence, and its line of code for whoever asks", async (page) => {
  await openVisualiser(page, "x=5&y=5&solver=unbounded");
  const running = page.locator("[aria-current=step]");
  assert.doesNotMatch(await page.locator("main").innerText(), /min_knight_moves/);
  await button(page, "Show the code anyway").click();
  await running.waitFor();
  await page.reload();
  await running.waitFor();
  await button(page, "Step forward").click();
  await reads(labelled(page, "Visited"), "1");
  assert.match(await page.locator(".sentence").innerText(), /\(0, 0\)/);
  await button(page, "Step forward").click();
  assert.match(await page.locator(".sentence").innerText(), /\(1, 2\)/);
  assert.match(await running.innerText(), /push/);
  await button(page, "Step back").click();
  assert.doesNotMatch(await running.innerText(), /push/);
  await button(page, "Reset").click();
  await reads(labelled(page, "Visited"), "0");
});

pageTest("the pitfall plays, and takes four moves to (1, 1)", async (page) => {
  await openVisualiser(page, "");
  await labelled(page, "Solver").selectOption("prune_at_zero");
  await button(page, "(1, 1)").click();
  await addressHas(page, { x: "1", y: "1", solver: "prune_at_zero" });
  await labelled(page, "Speed").selectOption("16");
  await button(page, "Play").click();
  await reads(labelled(page, "Result"), "4");
  await assertKnightsPath(labelled(page, "Path"), [1, 1], 4);
  await page.getByText("It returns 4, but the right answer is 2.").waitFor();
  await button(page, "Play").waitFor();
});

pageTest("the address brings back the same picture", async (page) => {
  await openVisualiser(page, "x=-7&y=4&solver=bidirectional");
  await labelled(page, "Speed").selectOption("2");
  await button(page, "Go to the end").click();
  for (const step of ["9", "70", "31"]) await labelled(page, "Timeline").fill(step);
  await addressHas(page, { x: "-7", y: "4", solver: "bidirectional", at: "31", speed: "2" });
  const scrubbed = await picture(page);
  await openVisualiser(page, new URL(page.url()).search.slice(1));
  assert.ok(scrubbed === (await picture(page)), "scrubbing left something behind on the board");
  assert.equal(await labelled(page, "Speed").inputValue(), "2");

  await openVisualiser(page, "x=5&y=5&by=level&at=2&view=1,-2,9&solver=nonsense&speed=fast");
  await addressHas(page, {
    by: "level",
    at: "2",
    view: "1,-2,9",
    solver: "unbounded",
    speed: null,
  });
  await reads(labelled(page, "Queue"), "32");
});

pageTest("two solvers stand side by side with their visited counts", async (page) => {
  await openVisualiser(page, "x=24&y=15&solver=unbounded");
  await labelled(page, "Side by side with").selectOption("bidirectional");
  await addressHas(page, { versus: "bidirectional" });
  await page.locator("canvas[width]").nth(1).waitFor();
  await button(page, "Go to the end").click();
  for (const side of [0, 1]) await reads(labelled(page, "Result").nth(side), "13");
  const counts = await labelled(page, "Visited").allInnerTexts();
  const [plain, bothEnds] = counts.map((count) => Number(count.replace(",", "")));
  assert.ok(bothEnds > 0 && bothEnds < plain / 2);
  assert.deepEqual(await page.locator(".comparison strong").allInnerTexts(), counts);
});

pageTest("a click sets the target, a drag pans and Ctrl with the wheel zooms", async (page) => {
  await openVisualiser(page, "x=5&y=5&at=end&view=3,-3,9");
  const box = await page.locator("canvas").boundingBox();
  assert.ok(box);
  const [x, y] = [box.x + box.width / 2 + 17, box.y + box.height / 2 - 11];
  await page.mouse.click(x, y);
  await addressHas(page, { x: "3", y: "3" });
  await reads(labelled(page, "Result"), "2");
  await page.mouse.down();
  await page.mouse.move(x - 100, y, { steps: 3 });
  await page.mouse.up();
  await page.keyboard.down("Control");
  await page.mouse.wheel(0, 100);
  await page.keyboard.up("Control");
  await page.waitForURL(({ searchParams }) => {
    const [across, , span] = (searchParams.get("view") ?? "").split(",").map(Number);
    return across > 4 && span > 9;
  });
  await addressHas(page, { x: "3", y: "3" });
});

pageTest("the keyboard alone works the visualiser", async (page) => {
  await page.goto(KNIGHT);
  const link = page.getByRole("link", { name: "Visualiser" });
  await link.waitFor();
  for (let presses = 0; presses < 10; presses++) {
    if (await link.evaluate((element) => element === document.activeElement)) break;
    await page.keyboard.press("Tab");
  }
  /** @type {[string, Record<string, string | null>][]} */
  const presses = [
    ["Enter", { x: "5", y: "5" }],
    ["ArrowRight", { at: "1" }],
    ["l", { by: "level" }],
    ["End", { at: "end" }],
    ["ArrowLeft", { at: "4" }],
    ["Home", { at: null }],
    ["]", { speed: "2" }],
    ["2", { x: "2", y: "1" }],
    ["Space", { at: "end" }],
    ["Shift+ArrowUp", { x: "2", y: "2" }],
    ["n", { solver: "bidirectional" }],
    ["v", { versus: "unbounded" }],
  ];
  for (const [key, state] of presses) {
    await page.keyboard.press(key);
    await addressHas(page, state);
    await page.locator(".panes[aria-busy=false]").waitFor();
  }
  for (const key of ["+", "d"]) {
    await page.keyboard.press(key);
    await page.waitForURL(/view=/);
    await page.keyboard.press("f");
    await addressHas(page, { view: null });
  }
  await page.keyboard.press("?");
  await page.getByRole("dialog", { name: "Keys" }).waitFor();
  await page.keyboard.press("Escape");
  await page.getByRole("dialog").waitFor({ state: "hidden" });
});

pageTest("a target out of bounds gets a message, and the next good one clears it", async (page) => {
  await openVisualiser(page, "x=5&y=5");
  const [x, y] = [labelled(page, "x"), labelled(page, "y")];
  await x.fill("301");
  await x.press("Enter");
  await page.locator(`#${await x.getAttribute("aria-describedby")}`, { hasText: "300" }).waitFor();
  assert.equal(await x.getAttribute("aria-invalid"), "true");
  assert.equal(await y.getAttribute("aria-invalid"), "false");
  await page.getByText("There is nothing to play").waitFor();
  assert.equal(await page.locator("canvas, .counters").count(), 0);

  await x.fill("299");
  await x.press("Enter");
  await page.locator("form > [role=alert]", { hasText: "300" }).waitFor();

  await x.fill("4");
  await x.press("Enter");
  await page.locator("canvas[width]").waitFor();
  assert.equal(await page.locator("form").getByRole("alert").count(), 0);
  await page.keyboard.press("Space");
  await button(page, "Pause").waitFor();
  assert.equal(await x.inputValue(), "4");
});

pageTest("a grid problem's trace plays", async (page) => {
  await openVisualiser(page, "", "/problems/number-of-islands");
  const grid = '[["1", "0", "1"], ["1", "0", "0"], ["0", "1", "1"]]';
  await labelled(page, "grid").fill(grid);
  await button(page, "Run").click();
  await addressHas(page, { grid });
  await page.locator(".panes[aria-busy=false]").waitFor();
  assert.equal((await labelled(page, "grid").inputValue()).split("\n").length, 3);
  await reads(labelled(page, "Islands"), "1");
  // The pointer pressed Run, so Space is free to play.
  await page.keyboard.press("Space");
  await button(page, "Pause").waitFor();
  await page.keyboard.press("End");
  await reads(labelled(page, "Result"), "3");
  await reads(labelled(page, "Islands"), "3");
  await reads(labelled(page, "Visited"), "5");
  await reads(labelled(page, "Queue"), "0");
  assert.match(await labelled(page, "Legend").innerText(), /a colour to each search[^]*Water/);
});

pageTest("the furthest target loads and scrubs", async (page) => {
  await openVisualiser(page, "x=300&y=0&solver=unbounded&by=level&at=end");
  await reads(labelled(page, "Result"), "150");
  await assertKnightsPath(labelled(page, "Path"), [300, 0], 150);
  await labelled(page, "Timeline").fill("100");
  await reads(labelled(page, "Queue"), "2,780");
});

pageTest("the address keeps up with a search that is playing", async (page) => {
  await openVisualiser(page, "x=24&y=15&speed=0.1");
  await button(page, "Play").click();
  await page.waitForURL(({ searchParams }) => Number(searchParams.get("at")) > 2);
  await page.keyboard.press("Shift+ArrowUp");
  await addressHas(page, { y: "16" });
  await button(page, "Pause").waitFor();
  await page.reload();
  assert.equal(await labelled(page, "y").inputValue(), "16");
});

pageTest("a grid of 100 by 100 survives a reload", async (page) => {
  const problem = "/problems/number-of-islands";
  await openVisualiser(page, "", problem);
  const row = (/** @type {number} */ at) => Array(100).fill(String(at % 2));
  await labelled(page, "grid").fill(JSON.stringify([...Array(100).keys()].map(row)));
  await page.keyboard.press("Enter");
  await page.keyboard.press("End");
  await page.waitForURL(({ hash }) => hash.length > 65536);
  await page.reload();
  await page.locator("canvas[width]").waitFor();
  await page.keyboard.press("End");
  await reads(labelled(page, "Result"), "50");
});

pageTest("a double click sets one target", async (page) => {
  await openVisualiser(page, "x=24&y=15&at=end");
  const box = await page.locator("canvas").boundingBox();
  assert.ok(box);
  await page.mouse.move(box.x + box.width / 2 + 50, box.y + box.height / 2 - 40);
  const [x, y] = (await page.locator(".readout").innerText()).slice(1, -1).split(", ");
  await page.mouse.down();
  await page.mouse.up();
  await addressHas(page, { x, y });
  await page.locator(".panes[aria-busy=false] canvas[width]").waitFor();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await page.mouse.move(box.x + box.width / 2 + 51, box.y + box.height / 2 - 40);
  assert.notEqual(await page.locator(".readout").innerText(), `(${x}, ${y})`);
  assert.deepEqual(
    [await labelled(page, "x").inputValue(), await labelled(page, "y").inputValue()],
    [x, y],
  );
});
