// A slow request whose progress and result outlive the view that asked for it.

/** @import { About } from "./api.js" */

/** @template Result */
export class Task {
  /** @type {string | null} The version of the files that it is about. */
  version = null;
  isRunning = false;
  /** @type {Result | null} */
  result = null;
  /** @type {unknown} */
  error = null;
  #controller = new AbortController();
  #slug;
  #changed;

  /** @param {string} slug @param {() => void} changed */
  constructor(slug, changed) {
    this.#slug = slug;
    this.#changed = changed;
  }

  /** @param {string} version @param {(about: About) => Promise<Result>} request */
  async run(version, request) {
    this.clear();
    const { signal } = (this.#controller = new AbortController());
    Object.assign(this, { version, isRunning: true });
    this.#changed();
    const outcome = await request({ slug: this.#slug, signal }).then(
      (result) => ({ result }),
      (error) => ({ error }),
    );
    if (signal.aborted) return;
    Object.assign(this, outcome, { isRunning: false });
    this.#changed();
  }

  /** Forgets it. The server ends a run that nobody waits for. */
  clear() {
    this.#controller.abort();
    Object.assign(this, { version: null, isRunning: false, result: null, error: null });
  }
}
