// All that the page knows of one problem. It follows the disk and the server, and the views only
// show it, so none of them can fall behind or lose anything when the reader leaves.

/** @import * as T from "./types.js" */
import * as api from "./api.js";
import { preference } from "./preferences.js";
import { Task } from "./task.js";

/** It asks more often during a check, to show the first failure early. */
const [POLL_MS, CHECKING_POLL_MS] = [600, 150];

/** @type {Map<string, ProblemState>} */
const states = new Map();

/**
 * A problem's state as it is now. It is kept up to date until `signal` aborts.
 * @param {string} slug @param {AbortSignal} signal
 */
export async function followProblem(slug, signal) {
  const state = states.get(slug) ?? new ProblemState(slug);
  states.set(slug, state);
  await state.refresh(signal);
  (async () => {
    while (!signal.aborted) {
      await api.pause(state.check.isRunning ? CHECKING_POLL_MS : POLL_MS);
      // A hidden page must still end its run of a file that has changed.
      if (!document.hidden || state.isBusy) await state.refresh(signal);
    }
  })();
  return state;
}

export class ProblemState {
  /** These two are null only until a read succeeds, and no view is built before that. */
  disk = /** @type {T.Disk} */ (/** @type {unknown} */ (null));
  problem = /** @type {T.Problem} */ (/** @type {unknown} */ (null));
  /** @type {unknown} Why the latest read failed. */
  trouble = null;
  /** @type {T.QuizAttempt | null} */
  quiz = null;
  /** Whether a view has a place for the verdict, and whether that place is on the screen. */
  hasVerdictPanel = false;
  isVerdictInSight = false;
  /** Whether a check has begun since the reader last saw a verdict. */
  hasNews = false;
  /** Whether a save ended the latest bench. */
  wasBenchStopped = false;
  /** @type {T.Judgement | null} */
  #judgement = null;
  /** @type {string | null} */
  #judgementId = null;
  /** @type {api.Refusal | null} Why the problem cannot be loaded. */
  #refusal = null;
  #hasSaved = false;
  #reading = Promise.resolve();
  #changes = new EventTarget();

  /** @param {string} slug */
  constructor(slug) {
    const changed = () => this.changed();
    this.slug = slug;
    /** @type {Task<void>} */
    this.check = new Task(slug, changed);
    /** @type {Task<T.Explanation>} */
    this.explanation = new Task(slug, changed);
    /** @type {Task<T.Measured | T.CompileError>} */
    this.bench = new Task(slug, changed);
  }

  get isStarted() {
    return this.disk.fingerprint !== null;
  }

  get isBusy() {
    return this.check.isRunning || this.explanation.isRunning || this.bench.isRunning;
  }

  /** The judgement of the files as they are now. One that is not final counts while it goes on. */
  get judgement() {
    const latest = this.#judgement;
    const counts = latest?.is_final ? !this.check.isRunning : this.check.isRunning;
    return counts && latest?.version === this.disk.version ? latest : null;
  }

  /** Whether the latest judgement is of files that have changed since. */
  get isJudgementStale() {
    return this.#judgement !== null && this.#judgement.version !== this.disk.version;
  }

  /**
   * Calls `show` now, and again whenever an item of what `select` gives is another.
   * @param {() => unknown[]} select @param {() => unknown} show @param {AbortSignal} signal
   */
  watch(select, show, signal) {
    let shown = select();
    const look = () => {
      const [before, now] = [shown, (shown = select())];
      if (now.some((item, index) => item !== before[index])) show();
    };
    this.#changes.addEventListener("change", look, { signal });
    show();
  }

  /** Tells the views, and then judges the solution if that is due. */
  changed() {
    if (this.isVerdictInSight && !this.check.isRunning) this.hasNews = false;
    this.#changes.dispatchEvent(new Event("change"));
    const isWanted =
      preference("follow-saves") !== "no" && (this.#hasSaved || this.hasVerdictPanel);
    const canJudge = this.problem && !this.trouble && this.isStarted && !this.problem.is_starter;
    if (isWanted && canJudge && !this.judgement && !this.check.isRunning && !this.check.error)
      this.judge(this.#hasSaved ? "save" : "visit");
  }

  /** @param {T.Cause} cause */
  judge(cause) {
    this.hasNews = true;
    this.explanation.clear();
    this.check.run(this.disk.version, async (about) => {
      await api.check(about, cause);
      await this.refresh(about.signal);
    });
  }

  /**
   * Reads what has changed. Reads take turns, so an older one never undoes a newer.
   * @param {AbortSignal} signal
   */
  refresh(signal) {
    return (this.#reading = this.#reading.then(async () => {
      try {
        await this.#read({ slug: this.slug, signal });
      } catch (error) {
        if (signal.aborted) return;
        this.trouble = error;
      }
      this.changed();
    }));
  }

  /** @param {api.About} about */
  async #read(about) {
    const [old, disk] = [this.disk, await api.state(about)];
    const basis = (/** @type {T.Disk | null} */ one) =>
      JSON.stringify([one?.version, one?.standing]);
    const isNew = basis(old) !== basis(disk);
    // A problem that has errors is not asked for again until its files change.
    const problem = isNew ? await api.problem(about).catch(api.refusalOnly) : null;
    const isSound = problem ? !(problem instanceof api.Refusal) : !this.#refusal;
    if (isSound && disk.judgement_id !== this.#judgementId) {
      this.#judgement = (await api.judgement(about)).judgement;
      this.#judgementId = disk.judgement_id;
    }
    this.disk = disk;
    if (problem instanceof api.Refusal) this.#refusal = problem;
    else if (problem) [this.problem, this.#refusal] = [problem, null];
    this.trouble = this.#refusal;
    if (old && old.fingerprint !== disk.fingerprint) this.#hasSaved = true;
    if (old && old.version !== disk.version) this.#dropStaleWork();
  }

  #dropStaleWork() {
    this.check.clear();
    this.explanation.clear();
    this.wasBenchStopped ||= this.bench.isRunning;
    // An old measurement is still of use, with a note. An old error is not.
    if (!this.bench.result || !("bench" in this.bench.result)) this.bench.clear();
  }
}
