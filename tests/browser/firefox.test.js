import assert from "node:assert/strict";
import {
  button,
  labelled,
  link,
  pageTest,
  picture,
  reads,
  save,
  useBrowser,
  verdict,
} from "./fixture.js";

useBrowser("firefox-esr");

pageTest("in Firefox, a mistake is judged, replayed and mended", async (page) => {
  await page.goto("/");
  await labelled(page, "Problems").getByText("Minimum Knight Moves").click();
  await button(page, "Start this problem").click();
  await button(page, "Judge my solution").waitFor();
  save("pitfalls/prune_at_zero");
  await link(page, "Watch your code on this input").click();
  await page.locator("canvas[width]").waitFor();
  const empty = await picture(page);
  await button(page, "Go to the end").click();
  await reads(page.locator(".sentence"), "min_knight_moves returns 4.");
  assert.ok(empty !== (await picture(page)), "nothing was drawn");

  await link(page, "Visualiser").click();
  await labelled(page, "Result").waitFor();
  await page.keyboard.press("End");
  await reads(labelled(page, "Result"), "4");

  save("approaches/closed_form");
  await link(page, "Your solution: accepted").click();
  await reads(verdict(page), "Accepted");
});
