// The one notice that the server is not answering.

import { fill, h } from "./dom.js";

export const connectionNotice = h("div", { class: "connection", role: "alert" });

/** @param {boolean} isAnswering */
export function noteConnection(isAnswering) {
  if (isAnswering) fill(connectionNotice);
  else if (!connectionNotice.hasChildNodes())
    fill(
      connectionNotice,
      h("strong", {}, "The server is not answering. "),
      "This page will carry on once ",
      h("code", {}, "judge serve"),
      " is running.",
    );
}
