// Makes the README's picture of the visualiser.

import { fileURLToPath } from "node:url";
import { startSite } from "./harness.js";

const path = fileURLToPath(new URL("../../docs/images/visualiser.png", import.meta.url));
const site = await startSite();
try {
  const { page } = await site.newPage({ viewport: { width: 1280, height: 820 } });
  await page.goto("/problems/minimum-knight-moves/visualiser?x=5&y=5&at=end");
  await page.locator("canvas[width]").waitFor();
  await page.screenshot({ path });
} finally {
  await site.stop();
}
