// A kit in a temporary folder, `judge serve` on it, and a headless browser. See README.md.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { chromium, firefox } from "playwright-core";

/** @import { BrowserContext, BrowserContextOptions } from "playwright-core" */

const FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];
/** Only a test that fails waits this long. A debug build compiles slowly on a busy machine. */
const PATIENCE_MS = 90_000;
const ENVIRONMENT = { JUDGE_TIME_FACTOR: "5", ...process.env };

/** @param {string} name */
function onPath(name) {
  const found = (process.env.PATH ?? "")
    .split(path.delimiter)
    .map((folder) => path.join(folder, name))
    .find((file) => fs.existsSync(file));
  if (!found) throw new Error(`${name} is not on PATH; install it to run the browser tests`);
  return found;
}

/** @param {string} name @param {boolean} headless */
function launch(name, headless) {
  const executablePath = onPath(name);
  return name === "chromium"
    ? chromium.launch({ executablePath, args: FLAGS, headless })
    : firefox.launch({ executablePath, channel: "moz-firefox", headless });
}

/** @param {string} judge @param {string} kit @param {string} port */
async function serve(judge, kit, port) {
  const server = spawn(judge, ["serve", "--port", port], { cwd: kit, env: ENVIRONMENT });
  let complaints = "";
  server.stderr.on("data", (text) => (complaints += text));
  const exited = once(server, "close");
  const stop = async () => {
    server.kill();
    await exited;
  };
  const [line] = await Promise.race([once(createInterface(server.stdout), "line"), exited]);
  const address = String(line).match(/http:\/\/127\.0\.0\.1:\d+/)?.[0];
  if (address) return { address, stop };
  await stop();
  throw new Error(`judge serve gave no address: ${line}\n${complaints}`);
}

/**
 * Answers for the shell and the assets from a folder, under the server's own security policy.
 * @param {BrowserContext} context @param {string} address @param {string} folder
 */
async function serveAssetsFrom(context, address, folder) {
  const policy = (await fetch(address)).headers.get("content-security-policy") ?? "";
  await context.route(
    (url) => url.origin === address && !url.pathname.startsWith("/api/"),
    (route) => {
      const name =
        new URL(route.request().url()).pathname.match(/^\/assets\/(.+)/)?.[1] ?? "index.html";
      return route.fulfill({
        path: path.join(folder, name),
        headers: { "content-security-policy": policy },
      });
    },
  );
}

/** @param {{headless?: boolean, program?: string}} [options] */
export async function startSite({ headless = true, program = "chromium" } = {}) {
  const { JUDGE, JUDGE_ASSETS } = process.env;
  if (!JUDGE) throw new Error("set JUDGE to the path of the judge binary");
  const judge = path.resolve(JUDGE);
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "judge-browser-"));
  const kit = path.join(folder, "kit");
  /** @type {(() => unknown)[]} */
  const cleanUps = [() => fs.rmSync(folder, { recursive: true, force: true })];
  async function stop() {
    for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
  }

  try {
    execFileSync(judge, ["init", kit]);
    let server = await serve(judge, kit, "0");
    const { address } = server;
    cleanUps.push(() => server.stop());
    const browser = await launch(program, headless);
    cleanUps.push(() => browser.close());

    /**
     * A page with storage of its own. `errors` gathers what it logs or throws.
     * @param {BrowserContextOptions} [options]
     */
    async function newPage(options) {
      const context = await browser.newContext({
        baseURL: address,
        viewport: { width: 1280, height: 800 },
        ...options,
      });
      context.setDefaultTimeout(PATIENCE_MS);
      if (JUDGE_ASSETS) await serveAssetsFrom(context, address, path.resolve(JUDGE_ASSETS));
      const page = await context.newPage();
      /** @type {string[]} */
      const errors = [];
      page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
      page.on("pageerror", (error) => errors.push(error.stack ?? error.message));
      return { page, errors };
    }

    /** @param {() => Promise<void>} meanwhile */
    async function withoutServer(meanwhile) {
      await server.stop();
      try {
        await meanwhile();
      } finally {
        server = await serve(judge, kit, new URL(address).port);
      }
    }

    /** Runs a command in the kit, as its user would in a terminal. @param {string[]} words */
    const inTerminal = (...words) => execFileSync(judge, words, { cwd: kit, env: ENVIRONMENT });

    return { kit, newPage, withoutServer, inTerminal, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
