/** The coach's line in the editor: the codes left or what it has to say, and the button that asks for a guess. */

import { _, ngettext } from "../../game/translation.js";
import { button } from "../../ui/old-controls.js";
import { make, refill, setAttributes } from "../../ui/old-dom.js";

/** @import {Match} from "../../net/match.js" */
/** @import {Editor} from "./editor.js" */

/** @param {Match} match @param {Editor} editor */
export function coachLine(match, editor) {
  const { coach } = editor;
  const words = make("p", { "aria-live": "polite" });
  const suggest = button(_("Suggest"), () => editor.suggest(), { title: "S" });
  const element = make("div", { class: "coach", role: "group", "aria-label": _("Coach") }, words, suggest);

  function count() {
    const codes = match.codesLeft.get(match.state.seat ?? -1);
    if (codes === undefined || !editor.move?.turn) return _("Coach");
    return ngettext("Coach: {count} code left", "Coach: {count} codes left", codes);
  }

  function update() {
    const { text } = coach.warning;
    setAttributes(element, { hidden: !coach.present, "data-warning": Boolean(text) });
    if (!coach.present) return;
    setAttributes(suggest, { "aria-disabled": !editor.guessDue });
    const isNew = refill(words, text || [make("b", "", count()), " ", make("span", "", coach.note)]);
    if (isNew && text) element.scrollIntoView({ block: "nearest" });
  }

  return { element, update };
}
