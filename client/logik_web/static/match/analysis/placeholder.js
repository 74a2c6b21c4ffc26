/** What stands in for an analysis that has not come. */

import { _ } from "../../game/translation.js";
import { isolated } from "../../game/wording.js";
import { button } from "../../ui/controls.js";
import { make } from "../../ui/dom.js";

/** @import {AnalysisRequest} from "./request.js" */

/** @param {AnalysisRequest} request */
export function placeholderFor(request) {
  if (!request.problem) return [make("p", "quiet", _("Analysing..."))];
  return [
    make("p", "quiet", _("The analysis could not be loaded."), " ", isolated(request.problem)),
    button(_("Try again"), () => request.ask(), { class: "again" }),
  ];
}
