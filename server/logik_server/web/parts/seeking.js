/** Waiting in the queue. */

import { terms } from "../game/wording.js";
import { requestKey } from "../net/client.js";
import { named } from "./account.js";
import { button } from "./controls.js";
import { dialog, toast } from "./dialogs.js";
import { h } from "./dom.js";
import { peg } from "./pegs.js";

/** @import {Terms} from "../game/messages.js" */
/** @import {Client} from "../net/client.js" */

/** @param {Client} client @param {Terms} settings */
export async function seek(client, settings) {
  if (!(await named(client))) return;
  const request = { settings, key: requestKey() };
  const waiting = new AbortController();
  const box = dialog(
    "Waiting for an opponent",
    h("p", "", terms(settings)),
    h("div", { class: "pegs waiting", "aria-hidden": true }, [0, 1, 2, 3, 4].map(peg)),
    h(
      "div",
      "buttons",
      button("Cancel", () => box.close()),
    ),
  );
  const stop = () => {
    waiting.abort();
    box.close();
  };
  const enter = () =>
    client.request("queue", request).catch((error) => {
      stop();
      throw error;
    });
  box.addEventListener("close", () => {
    if (!waiting.signal.aborted) client.request("unqueue");
    stop();
  });
  client.listen(({ type }) => {
    // An entry ends with its connection. The key keeps a match made meanwhile from being made twice.
    if (type === "connected") enter();
    if (["paired", "unqueued", "switched"].includes(type)) stop();
    if (type === "unqueued") toast("You are now waiting in another tab or on another device.");
  }, waiting.signal);
  enter();
}
