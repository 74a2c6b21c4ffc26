/** What a match's link leads to. */

import { offerRecoveryCode } from "./account/recovery-offer.js";
import { lessons } from "./learn/lessons.js";
import { lessonScreen } from "./learn/screen.js";
import { matchScreen } from "./match/screen.js";

/** @type {import("./ui/navigation.js").Screen} */
export function matchPage(context, id) {
  offerRecoveryCode(context.client, id, context.signal);
  return lessons.has(id) ? lessonScreen(context, id) : matchScreen(context, id);
}
