// The visualiser's state as a query, so that a link brings back what its sender saw.

/** @import { TracePlan } from "../types.js" */
/** @import { View } from "./camera.js" */
/** @import { Unit } from "./player.js" */
import { numbersIn, problemAddress } from "../addresses.js";
import { SPEEDS } from "./player.js";

/**
 * @typedef {{values: string[], solver: string, versus: string}} Choice What to run. `versus` may be empty.
 * @typedef {Choice & {by: Unit, at: number, speed: number, view: View | null}} State
 */

const OWN_KEYS = ["solver", "versus", "by", "at", "speed", "view"];

/**
 * An input goes under its parameter's name, unless the visualiser uses that name itself.
 * @param {{name: string}} param
 */
const keyOf = ({ name }) => (OWN_KEYS.includes(name) ? `input.${name}` : name);

/**
 * Whatever the query lacks or garbles takes its default. The server judges the inputs.
 * @param {URLSearchParams} query @param {TracePlan} plan
 * @returns {State}
 */
export function readState(query, plan) {
  const solver = (/** @type {string} */ key) =>
    plan.solvers.find(({ name }) => name === query.get(key))?.name;
  const view = numbersIn(query, "view", 3);
  return {
    values: plan.params.map(
      (param, index) => query.get(keyOf(param)) ?? plan.presets[0]?.[index] ?? "",
    ),
    solver: solver("solver") ?? plan.solvers[0].name,
    versus: solver("versus") ?? "",
    by: query.get("by") === "level" ? "level" : "square",
    at: query.get("at") === "end" ? Infinity : Math.floor(numbersIn(query, "at", 1)?.[0] ?? 0),
    speed: SPEEDS.find((speed) => speed === Number(query.get("speed"))) ?? 1,
    view: view && view[2] > 0 ? { u: view[0], v: view[1], span: view[2] } : null,
  };
}

/** @param {TracePlan} plan @param {Partial<State>} state */
export function writeState(plan, { values, solver, versus, by, at, speed, view }) {
  const query = new URLSearchParams(
    values?.map((value, index) => [keyOf(plan.params[index]), value]),
  );
  if (solver) query.set("solver", solver);
  if (versus) query.set("versus", versus);
  if (by === "level") query.set("by", by);
  if (at) query.set("at", at === Infinity ? "end" : String(at));
  if (speed && speed !== 1) query.set("speed", String(speed));
  if (view)
    query.set(
      "view",
      [view.u, view.v, view.span].map((number) => Number(number.toFixed(2))).join(),
    );
  return query;
}

/** @param {string} slug @param {TracePlan} plan @param {Partial<State>} state */
export function visualiserAddress(slug, plan, state) {
  return problemAddress(slug, "visualiser", writeState(plan, state));
}
