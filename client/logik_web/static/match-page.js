/** What a match's link leads to. */

import { offerRecoveryCode } from "./account/recovery-offer.js";
import { lessons } from "./learn/lessons.js";
import { lessonScreen } from "./learn/screen.js";
import { offerWhoeverWaits } from "./lobby/offer.js";
import { matchScreen } from "./match/screen.js";

/** @type {import("./ui/navigation.js").Screen} */
export async function matchPage(context, id) {
  offerRecoveryCode(context.client, id, context.signal);
  if (lessons.has(id)) return lessonScreen(context, id);
  await matchScreen(context, id);
  offerWhoeverWaits(context);
}
