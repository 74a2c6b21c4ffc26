/** What goes on beside every screen: alerts, going to a match that has begun, and the key for the rules. */

import { alertOnNews } from "./inbox/alert-triggers.js";
import { MatchStarts } from "./inbox/match-starts.js";
import { trackTabUse } from "./net/tabs.js";
import { showRules } from "./ui/rules.js";
import { onSpareKey } from "./ui/shortcuts.js";

/** @import {State} from "./game/messages.js" */
/** @import {Inbox} from "./inbox/inbox.js" */
/** @import {Client} from "./net/client.js" */

/** @param {Client} client @param {Inbox} inbox @param {() => State | undefined} onScreen */
export function runOnEveryScreen(client, inbox, onScreen) {
  trackTabUse(client);
  alertOnNews(client, inbox, onScreen);
  onSpareKey((key) => {
    if (key === "?") showRules(onScreen());
    return key === "?";
  });
  return new MatchStarts(client, onScreen);
}
