// The state of the visualiser or of a replay as a query, so that a link brings back what its sender saw.

/** @import { Param, TracePlan } from "../types.js" */
/** @import { View } from "./camera.js" */
import { numbersIn, problemAddress } from "../addresses.js";
import { SPEEDS } from "./player.js";

/**
 * @typedef {{values: string[], solver: string, versus: string}} Choice What to run. `versus` may be empty.
 * @typedef {{isCoarse: boolean, at: number, speed: number, view: View | null}} Playback
 */

const OWN_KEYS = ["solver", "versus", "by", "at", "speed", "view", "case", "draw"];

/**
 * An input goes under its parameter's name, unless the page uses that name itself.
 * @param {Param} param
 */
const keyOf = ({ name }) => (OWN_KEYS.includes(name) ? `input.${name}` : name);

/** @param {URLSearchParams} query @param {Param[]} params */
export const readInput = (query, params) => params.map((param) => query.get(keyOf(param)));

/** @param {Param[]} params @param {string[] | string} [input] Its values, or the id of a case. */
export function inputQuery(params, input = []) {
  return new URLSearchParams(
    typeof input === "string"
      ? { case: input }
      : input.map((value, index) => [keyOf(params[index]), value]),
  );
}

/**
 * Whatever the query lacks or garbles takes its default.
 * @param {URLSearchParams} query
 * @returns {Playback}
 */
export function readPlayback(query) {
  const view = numbersIn(query, "view", 3);
  return {
    isCoarse: query.get("by") === "level",
    at: query.get("at") === "end" ? Infinity : Math.floor(numbersIn(query, "at", 1)?.[0] ?? 0),
    speed: SPEEDS.find((speed) => speed === Number(query.get("speed"))) ?? 1,
    view: view && view[2] > 0 ? { u: view[0], v: view[1], span: view[2] } : null,
  };
}

/** @param {URLSearchParams} query @param {Playback} playback */
export function withPlayback(query, { isCoarse, at, speed, view }) {
  if (isCoarse) query.set("by", "level");
  if (at) query.set("at", at === Infinity ? "end" : String(at));
  if (speed !== 1) query.set("speed", String(speed));
  if (view)
    query.set(
      "view",
      [view.u, view.v, view.span].map((number) => Number(number.toFixed(2))).join(),
    );
  return query;
}

/** The server judges the inputs. @param {URLSearchParams} query @param {TracePlan} plan @returns {Choice} */
export function readChoice(query, plan) {
  const solver = (/** @type {string} */ key) =>
    plan.solvers.find(({ name }) => name === query.get(key))?.name;
  return {
    values: readInput(query, plan.params).map(
      (value, index) => value ?? plan.presets[0]?.[index] ?? "",
    ),
    solver: solver("solver") ?? plan.solvers[0].name,
    versus: solver("versus") ?? "",
  };
}

/** @param {TracePlan} plan @param {Partial<Choice>} choice */
export function choiceQuery(plan, { values, solver, versus }) {
  const query = inputQuery(plan.params, values);
  if (solver) query.set("solver", solver);
  if (versus) query.set("versus", versus);
  return query;
}

/** @param {string} slug @param {TracePlan} plan @param {Partial<Choice>} choice */
export const visualiserAddress = (slug, plan, choice) =>
  problemAddress(slug, "visualiser", choiceQuery(plan, choice));

/** @param {string} slug @param {Param[]} params @param {string[] | string} input */
export const replayAddress = (slug, params, input) =>
  problemAddress(slug, "replay", inputQuery(params, input));
