// Opens a window on a scratch kit. With JUDGE_ASSETS set, a reload shows each edit to the pages.

import { startSite } from "./harness.js";

const site = await startSite({ headless: false });
try {
  const { page } = await site.newPage({ viewport: null, colorScheme: null });
  console.log(`The kit is in ${site.kit}. Close the window to stop.`);
  await page.goto("/");
  await page.waitForEvent("close", { timeout: 0 });
} finally {
  await site.stop();
}
