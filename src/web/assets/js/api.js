// Every request that the pages make.

/** @import * as T from "./types.js" */
import { noteConnection } from "./connection.js";

const RETRY_MS = 1000;

/** A request that the server refused. */
export class Refusal extends Error {
  /** @param {T.Diagnostic[]} errors */
  constructor(errors) {
    super(errors[0]?.message);
    this.errors = errors;
  }

  /** @param {string} message @param {string | null} help */
  static saying(message, help = null) {
    return new Refusal([{ file: null, line: null, message, help }]);
  }
}

/** For `catch`: gives a refusal back, and throws anything else. @param {unknown} error */
export function refusalOnly(error) {
  if (error instanceof Refusal) return error;
  throw error;
}

/** @param {number} ms */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * It is sent again until the server answers, so every request must be safe to repeat.
 * @param {string} path
 * @param {AbortSignal} signal
 * @param {object} [body] Makes the request a POST.
 * @returns {Promise<any>}
 */
async function request(path, signal, body) {
  const post = body && {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  const response = await fetch(`/api/${path}`, { signal, ...post }).catch(() => null);
  const answer = await response?.json().catch(() => null);
  signal.throwIfAborted();
  if (!response || (response.ok && !answer)) {
    noteConnection(false);
    await pause(RETRY_MS);
    return request(path, signal, body);
  }
  noteConnection(true);
  if (response.ok) return answer;
  if (answer?.errors) throw new Refusal(answer.errors);
  if (response.status === 413) throw Refusal.saying("the input is too large", "try a smaller one");
  throw Refusal.saying(`the server answered with status ${response.status}`);
}

/** @typedef {{slug: string, signal: AbortSignal}} About */

/** @param {About} about @param {string} route @param {object} [body] */
const ask = ({ slug, signal }, route, body) =>
  request(`problems/${encodeURIComponent(slug)}${route}`, signal, body);

/** @type {(signal: AbortSignal) => Promise<T.Warned & {track: {problems: T.Standing[], next: string | null}}>} */
export const track = (signal) => request("track", signal);

/** @type {(about: About) => Promise<T.Problem>} */
export const problem = (about) => ask(about, "");

/** @type {(about: About) => Promise<T.Disk>} */
export const state = (about) => ask(about, "/state");

/** @type {(about: About, language?: string) => Promise<T.Warned>} */
export const start = (about, language) => ask(about, "/start", { language });

/** @type {(about: About, seen: number) => Promise<T.Warned>} */
export const hint = (about, seen) => ask(about, "/hint", { seen });

/**
 * Notes that the learner has chosen to see our solutions' code.
 * @type {(about: About) => Promise<T.Warned>}
 */
export const seeCode = (about) => ask(about, "/code", {});

/**
 * Marks the lesson as read.
 * @type {(about: About) => Promise<T.Warned & {blocks: T.Block[]}>}
 */
export const lesson = (about) => ask(about, "/lesson", {});

/** @type {(about: About) => Promise<{questions: T.Question[]}>} */
export const quiz = (about) => ask(about, "/quiz");

/**
 * @type {(about: About, answers: (number | null)[]) =>
 *   Promise<T.Warned & {marks: (T.Mark | null)[], score: T.Score | null}>}
 */
export const markQuiz = (about, answers) => ask(about, "/quiz", { answers });

/** @type {(about: About, cause: T.Cause) => Promise<T.Judgement>} */
export const check = (about, cause) => ask(about, "/check", { cause });

/** @type {(about: About) => Promise<{judgement: T.Judgement | null}>} */
export const judgement = (about) => ask(about, "/check");

/** @type {(about: About) => Promise<T.Explanation>} */
export const explain = (about) => ask(about, "/explain", {});

/**
 * @type {(about: About, wanted: {values?: string[], case?: string}) =>
 *   Promise<T.Replay | T.CompileError | {invalid: T.Invalid[]}>}
 */
export const replay = (about, wanted) => ask(about, "/replay", wanted);

/** @type {(about: About) => Promise<T.Measured | T.CompileError>} */
export const bench = (about) => ask(about, "/bench", {});

/**
 * @type {(about: About, wanted: {solver?: string, values: string[], without_events?: boolean}) =>
 *   Promise<T.Trace | {invalid: T.Invalid[]}>}
 */
export const trace = (about, wanted) => ask(about, "/trace", wanted);

/** @type {(about: About, centre: T.Square, radius: number) => Promise<T.Plane | T.CompileError>} */
export const map = (about, centre, radius) => ask(about, "/map", { centre, radius });

/**
 * The answer and path of the first approach that has a trace, or null if there is none.
 * @param {About} about @param {T.TracePlan | null} plan @param {string[]} values
 */
export async function rightTrace(about, plan, values) {
  const solver = plan?.solvers.find((solver) => !solver.is_pitfall)?.name;
  if (!solver) return null;
  const answer = await trace(about, { solver, values, without_events: true });
  return "invalid" in answer ? null : answer;
}

/**
 * Gives out requests of which only the newest counts: each aborts the one before.
 * @param {About} about
 * @returns {() => About}
 */
export function newestOnly({ slug, signal }) {
  let controller = new AbortController();
  signal.addEventListener("abort", () => controller.abort());
  return () => {
    controller.abort();
    if (!signal.aborted) controller = new AbortController();
    return { slug, signal: controller.signal };
  };
}
