/** What a match's link leads to. */

import { offerPrivateLink } from "./header/keep-seat.js";
import { lessons } from "./learn/lessons.js";
import { lessonScreen } from "./learn/screen.js";
import { matchScreen } from "./match/screen.js";

/** @import {Header} from "./header/header.js" */
/** @import {Screen} from "./ui/navigation.js" */

/** @param {Header} header @returns {Screen} */
export function matchPageUnder(header) {
  return (context, id) => {
    offerPrivateLink(context.client, header, id, context.signal);
    return lessons.has(id) ? lessonScreen(context, id) : matchScreen(context, id);
  };
}
