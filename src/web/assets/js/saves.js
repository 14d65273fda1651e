// Follows the learner's file on disk.

import * as api from "./api.js";

const POLL_MS = 600;
const RETRY_MS = 4000;

/**
 * Tells `changed` the file's fingerprint now and after each save. It is null while there is no file.
 * @param {api.About} about
 * @param {(fingerprint: string | null) => unknown} changed
 * @param {(error: unknown) => void} trouble Is given null once the server answers again.
 */
export async function followSaves(about, changed, trouble) {
  /** @type {string | null | undefined} */
  let known;
  let isLost = false;
  while (!about.signal.aborted) {
    try {
      if (known === undefined || !document.hidden) {
        const { fingerprint } = await api.fingerprint(about);
        if (isLost) trouble(null);
        isLost = false;
        if (fingerprint !== known) changed(fingerprint);
        known = fingerprint;
      }
    } catch (error) {
      if (!isLost) trouble(error);
      isLost = true;
    }
    await new Promise((resolve) => setTimeout(resolve, isLost ? RETRY_MS : POLL_MS));
  }
}
