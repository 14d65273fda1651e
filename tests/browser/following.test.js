// The page follows the disk, the terminal and the server, and loses nothing when the reader moves.

import assert from "node:assert/strict";
import {
  KNIGHT,
  addProblem,
  button,
  labelled,
  link,
  pageTest,
  readKit,
  reads,
  removeFromKit,
  site,
  useBrowser,
  verdict,
  writeKit,
} from "./fixture.js";

/** @import { Page } from "playwright-core" */

useBrowser();

/** @param {Page} page */
const badge = (page) => page.locator(".heading .badge");

pageTest(
  "a save is judged whichever view is open, and a reload keeps the verdict",
  async (page) => {
    const write = addProblem("saves");
    write("a + b");
    await page.goto("/problems/saves");
    await reads(verdict(page), "Accepted");
    await labelled(page, "Judge at every save").uncheck();
    await page.reload();
    await reads(verdict(page), "Accepted");
    await labelled(page, "Judge at every save").check();

    await link(page, /^Lesson$/).click();
    await page.getByText("Add them.").first().waitFor();
    write("a - b");
    await link(page, "Your solution: wrong answer").click();
    await reads(verdict(page), "Wrong answer");
    await reads(badge(page), "In progress");

    removeFromKit("solutions/saves.rs");
    await button(page, "Start this problem").waitFor();
    write("b + a");
    await reads(verdict(page), "Accepted");
    writeKit("cases/saves/more.toml", "[[case]]\ninput = { a = 0, b = 0 }");
    await reads(page.locator(".verdict span"), "9 of 9 cases passed");
  },
);

pageTest("the first failure shows at once, and a save ends the run before it", async (page) => {
  // Far longer than a test waits, so only ending the run lets it pass.
  const write = addProblem("endless", 60_000);
  write("if a > 1 { std::thread::sleep(std::time::Duration::from_secs(200)); } b");
  await page.goto("/problems/endless");
  await reads(page.locator(".verdict span"), "The other cases are still running…");
  assert.match(await labelled(page, "Report").innerText(), /expected +2\s+actual +1/);
  write("a + b");
  await reads(verdict(page), "Accepted");
});

pageTest("a hint and a pass in the terminal reach an open page", async (page) => {
  addProblem("terminal")("a + b");
  await page.goto("/");
  const row = labelled(page, "Problems").getByRole("link", { name: "Terminal" });
  await row.waitFor();
  site.inTerminal("hint", "terminal");
  await row.getByText("1 hint seen").click();
  await page.getByText("1 of 3 seen").waitFor();
  site.inTerminal("hint", "terminal");
  await page.getByText("Two.").waitFor();

  addProblem("passed")("a + b");
  await page.goto("/problems/passed/lesson");
  await button(page, "Read the lesson anyway").waitFor();
  site.inTerminal("check", "passed");
  await reads(badge(page), "Solved");
  await page.getByText("Add them.").first().waitFor();
});

pageTest(
  "the page carries on when the server is back",
  async (page) => {
    const write = addProblem("outage");
    write("a - b");
    await page.goto("/problems/outage");
    await button(page, "Find the faulty line").waitFor();
    const notice = page.getByText("The server is not answering");
    await site.withoutServer(async () => {
      write("a + b");
      await notice.waitFor();
    });
    await reads(verdict(page), "Accepted");
    assert.equal(await notice.count(), 0);
  },
  /net::ERR_/,
);

pageTest(
  "a problem with an error says so until it is mended",
  async (page) => {
    addProblem("broken");
    const file = "problems/broken/problem.toml";
    const sound = readKit(file);
    writeKit(file, `${sound}\nnonsense`);
    await page.goto("/problems/broken");
    await page.getByText(file).waitFor();
    writeKit(file, sound);
    await button(page, "Start this problem").waitFor();
  },
  /status of 400/,
);

pageTest(
  "a quiz keeps its answers, and one that could not be checked does not count",
  async (page) => {
    await page.goto(`${KNIGHT}/quiz`);
    const questions = page.getByRole("form");
    await questions.first().waitFor();
    const count = await questions.count();
    /** @param {number} index */
    async function answer(index) {
      await questions.nth(index).getByRole("radio").first().check();
      await page.keyboard.press("Enter");
    }
    const quiz = readKit(`${KNIGHT}/quiz.toml`);
    writeKit(`${KNIGHT}/quiz.toml`, "nonsense");
    await answer(0);
    await questions.first().getByRole("alert").waitFor();
    writeKit(`${KNIGHT}/quiz.toml`, quiz);
    for (let index = 1; index < count; index++) await answer(index);
    const progress = page.getByText(`${count - 1} of ${count} answered`);
    await progress.waitFor();

    await link(page, "All problems").click();
    await labelled(page, "Problems").waitFor();
    assert.equal(await page.getByText(/Quiz \d/).count(), 0);
    await page.goBack();
    await progress.waitFor();
    assert.equal(await page.getByText(/^(Right|Not quite)\.$/).count(), count - 1);
  },
  /status of 400/,
);

pageTest("a lesson is where the reader left it, after a tab or Back", async (page) => {
  addProblem("long");
  await page.goto("/problems/long/lesson");
  await button(page, "Read the lesson anyway").click();
  const lesson = page.getByText("Add them.").first();
  await lesson.waitFor();
  await page.evaluate(() => scrollTo(0, 900));
  for (const back of [() => link(page, /^Lesson$/).click(), () => page.goBack()]) {
    // A real click would first scroll up to the tabs.
    await link(page, /^Problem$/).dispatchEvent("click");
    await button(page, "Start this problem").waitFor();
    await back();
    await lesson.waitFor();
    assert.equal(await page.evaluate(() => scrollY), 900);
  }
});

pageTest(
  "a slash at the end is dropped, and an unknown address gets a page",
  async (page) => {
    await page.goto(`${KNIGHT}/quiz/?a=1`);
    await page.getByRole("form").first().waitFor();
    assert.match(page.url(), /\/quiz\?a=1$/);
    await page.goto("/nowhere");
    await link(page, "See all the problems").waitFor();
  },
  /status of 404/,
);
