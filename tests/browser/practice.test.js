import assert from "node:assert/strict";
import {
  KNIGHT,
  KNIGHT_FILE,
  addressHas,
  assertKnightsPath,
  button,
  labelled,
  pageTest,
  readKit,
  reads,
  link,
  save,
  useBrowser,
  verdict,
  writeKit,
} from "./fixture.js";

const HOSTILE = '<img src=x onerror="window.pwned=1"><script>window.pwned=1</script>';

useBrowser();

// The first test needs a kit in which the knight is not started. The rest go in any order.
pageTest("a problem is started, judged, and judged again at each save", async (page) => {
  await page.goto("/");
  await page.getByText(/^0 of \d+ problems solved$/).waitFor();
  await labelled(page, "Problems").getByText("Minimum Knight Moves").click();
  await button(page, "Start this problem").click();
  await button(page, "Judge my solution").waitFor();
  assert.match(readKit(KNIGHT_FILE), /fn min_knight_moves/);

  save("pitfalls/prune_at_zero");
  await reads(verdict(page), "Wrong answer");
  await labelled(page, "Report").getByText("prune_at_zero").waitFor();
  assert.match(
    await labelled(page, "Report").innerText(),
    /expected +2\s+actual +4[^]*prune_at_zero/,
  );
  assert.match(
    String(await link(page, "Watch your code on this input").getAttribute("href")),
    /replay\?x=-?1&y=-?1$/,
  );

  await labelled(page, "Judge at every save").uncheck();
  save("approaches/closed_form");
  await page.getByText("The file has changed.").waitFor();
  await button(page, "Judge my solution").click();
  await reads(verdict(page), "Accepted");
  await reads(page.locator(".heading .badge"), "Solved");
  await link(page, /^Next: /).waitFor();
  await page.goBack();
  await page.getByText(/^1 of \d+ problems solved$/).waitFor();
});

pageTest("the map marks the mistakes, explains one, and follows saves", async (page) => {
  save("pitfalls/prune_at_zero");
  await page.goto(`${KNIGHT}/mistakes?radius=2`);
  await reads(verdict(page), "4 of 25 squares differ from the reference");
  assert.equal(await page.getByRole("gridcell", { name: "4, expected 2" }).count(), 4);
  await page.getByRole("gridcell", { name: "(1, 1)" }).click();
  await addressHas(page, { square: "1,1" });
  await reads(labelled(page, "Expected"), "2");
  await reads(labelled(page, "Yours"), "4");
  await assertKnightsPath(page.locator(".route"), [1, 1], 2);
  await page.keyboard.press("ArrowDown");
  await reads(labelled(page, "Expected"), "3");

  writeKit(KNIGHT_FILE, "pub fn min_knight_moves(x: i32, y: i32) -> i32 { x + }");
  await page.getByRole("heading", { name: "does not compile" }).waitFor();
  save("approaches/closed_form");
  await reads(verdict(page), "No mistakes in 25 squares");
  // The map still has the focus.
  await page.keyboard.press("ArrowDown");
  await addressHas(page, { square: "1,-1" });

  await labelled(page, "Centre x").fill("1000");
  await button(page, "Draw the map").click();
  await page.getByText("(1000, 0) is out of bounds, so the map is centred on (300, 0).").waitFor();
  assert.equal(await labelled(page, "Centre x").inputValue(), "300");
  await addressHas(page, { centre: "300,0" });
});

pageTest("the quiz explains each answer and keeps the score", async (page) => {
  await page.goto(`${KNIGHT}/quiz`);
  const questions = page.getByRole("form");
  await questions.first().waitFor();
  const count = await questions.count();
  /** @param {number[]} choices */
  async function answer(choices) {
    for (const [index, question] of (await questions.all()).entries()) {
      await question.getByRole("radio").nth(choices[index]).check();
      await page.keyboard.press("Enter");
      await question.getByText(/^(Right|Not quite)\.$/).waitFor();
    }
  }

  await answer(Array(count).fill(0));
  const right = await questions.evaluateAll((forms) =>
    forms.map((form) =>
      [...form.querySelectorAll("label")].findIndex((label) =>
        label.textContent?.includes("Right answer"),
      ),
    ),
  );
  const lucky = right.filter((choice) => choice === 0).length;
  await page.getByText(`You got ${lucky} of ${count} right`).waitFor();
  assert.equal(await page.getByText("Your answer", { exact: true }).count(), count - lucky);
  await button(page, "Try again").click();
  await answer(right);
  await page.getByText(`You got ${count} of ${count} right`).waitFor();
  await link(page, "All problems").click();
  await page.getByText(`Quiz ${count} of ${count}`).waitFor();
});

pageTest("hints come one at a time, and a lesson asks before it spoils", async (page) => {
  await page.goto("/problems/word-ladder");
  await button(page, "Show a hint").click();
  await page.getByText(/^1 of \d+ seen$/).waitFor();
  await link(page, "Lesson").click();
  await button(page, "Read the lesson anyway").waitFor();
  await page.reload();
  await button(page, "Read the lesson anyway").click();
  await labelled(page, "Related problems").waitFor();
  await page.reload();
  await page.getByRole("table").first().waitFor();
});

pageTest("a lesson has tabs for approaches, and remembers the language", async (page) => {
  await page.request.post(`/api${KNIGHT}/lesson`, { data: {} });
  await page.goto(`${KNIGHT}/lesson`);
  await labelled(page, "Approaches").getByRole("tab").first().press("ArrowRight");
  await addressHas(page, { approach: "bidirectional" });
  await page.getByRole("tab", { name: /^(C\+\+|cpp)$/ }).click();
  await page.reload();
  await page.getByRole("group", { name: "bidirectional.cpp" }).waitFor();
  await link(page, "Watch it run").click();
  await addressHas(page, { solver: "bidirectional" });
});

pageTest("the bench outlasts a change of tab, and has a row for each solver", async (page) => {
  writeKit(KNIGHT_FILE, "pub fn min_knight_moves(x: i32, y: i32) -> i32 { x + }");
  await page.goto(`${KNIGHT}/bench`);
  await button(page, "Measure").click();
  const broken = page.getByRole("heading", { name: "does not compile" });
  await broken.waitFor();
  save("approaches/closed_form");
  await broken.waitFor({ state: "detached" });
  await button(page, "Measure").click();
  await link(page, "Quiz").click();
  await page.getByRole("form").first().waitFor();
  await page.goBack();
  await page.getByText(/^Yours does not grow with n\. The best approach, “Arithmetic”/).waitFor();
  assert.match(await page.getByRole("row", { name: "Yours" }).innerText(), /constant/);
  const names = await page.getByRole("rowheader").allInnerTexts();
  assert.ok(names.includes("Yours") && names.includes("Plain breadth-first search"));
  assert.equal(
    await page.getByRole("img", { name: "against size" }).locator("polyline").count(),
    names.length,
  );
});

pageTest(
  "hostile text in a statement, a solver's prints and an address stays text",
  async (page) => {
    const statement = `${KNIGHT}/statement.md`;
    const table = "| a | b |\n|--:|:-:|\n| 1 | 2 |";
    writeKit(
      statement,
      `${readKit(statement)}\n${HOSTILE}\n\n[bait](javascript:window.pwned=1)\n\n${table}\n`,
    );
    writeKit(
      KNIGHT_FILE,
      `pub fn min_knight_moves(_: i32, _: i32) -> i32 { println!("{}", r#"${HOSTILE}"#); -1 }`,
    );
    async function assertHarmless() {
      assert.equal(await page.locator("main :is(img, script, [href^=javascript])").count(), 0);
      assert.equal(await page.evaluate(() => "pwned" in window), false);
    }

    await page.goto(KNIGHT);
    await button(page, "Find the faulty line").waitFor();
    assert.ok((await labelled(page, "Report").innerText()).includes(HOSTILE));
    assert.ok((await labelled(page, "Statement").innerText()).includes(HOSTILE));
    await assertHarmless();

    await page.goto(`${KNIGHT}/visualiser?${new URLSearchParams({ x: HOSTILE })}`);
    await page.getByText("x must be").waitFor();
    assert.equal(await labelled(page, "x").inputValue(), HOSTILE);
    await assertHarmless();
  },
);

pageTest("the theme is remembered, and no page overflows half a window", async (page) => {
  save("approaches/closed_form");
  await page.setViewportSize({ width: 640, height: 800 });
  await page.goto("/");
  await button(page, "Switch to the dark theme").click();
  const pages = {
    "/": ".track",
    [KNIGHT]: ".judge",
    [`${KNIGHT}/visualiser?versus=bounded`]: ".pair",
    [`${KNIGHT}/mistakes?radius=2`]: ".route",
    [`${KNIGHT}/replay?x=1&y=1`]: ".variables dd",
    [`${KNIGHT}/quiz`]: ".question",
  };
  for (const [address, content] of Object.entries(pages)) {
    await page.goto(address);
    await page.locator(content).first().waitFor();
    const root = await page.locator("html").evaluate((html) => ({
      scheme: getComputedStyle(html).colorScheme,
      overflows: html.scrollWidth > html.clientWidth,
    }));
    assert.deepEqual(root, { scheme: "dark", overflows: false }, address);
  }
});
