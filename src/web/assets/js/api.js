// Every request that the pages make.

/** @import * as T from "./types.js" */

/** A request that the server refused, or that never reached it. */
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

/**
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
  if (response?.ok && answer) return answer;
  if (answer?.errors) throw new Refusal(answer.errors);
  if (response?.status === 413) throw Refusal.saying("the input is too large", "try a smaller one");
  if (response && !response.ok)
    throw Refusal.saying(`the server answered with status ${response.status}`);
  throw Refusal.saying("the server is not answering", "check that `judge serve` is still running");
}

/** @typedef {{slug: string, signal: AbortSignal}} About */

/** @param {About} about @param {string} route @param {object} [body] */
const ask = ({ slug, signal }, route, body) =>
  request(`problems/${encodeURIComponent(slug)}${route}`, signal, body);

/** @type {(signal: AbortSignal) => Promise<T.Warned & {track: {problems: T.Standing[], next: string | null}}>} */
export const track = (signal) => request("track", signal);

/** @type {(about: About) => Promise<T.Problem>} */
export const problem = (about) => ask(about, "");

/** @type {(about: About) => Promise<{fingerprint: string | null}>} */
export const fingerprint = (about) => ask(about, "/fingerprint");

/** @type {(about: About) => Promise<T.Warned>} */
export const start = (about) => ask(about, "/start", {});

/** @type {(about: About) => Promise<T.Warned & {hints: T.Hints}>} */
export const hint = (about) => ask(about, "/hint", {});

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

/** @type {(about: About) => Promise<T.Judgement>} */
export const check = (about) => ask(about, "/check", {});

/** @type {(about: About) => Promise<{bench: T.Bench, method: string} | T.CompileError>} */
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
