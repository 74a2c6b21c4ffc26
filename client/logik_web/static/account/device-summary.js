/** A device as it appears in a list. */

import { _, date } from "../game/translation.js";
import { isolated, joined } from "../game/wording.js";
import { make } from "../ui/dom.js";
import { summary } from "../ui/entries.js";

/** @param {Device} device */
export const deviceName = ({ label }) => (label ? isolated(label) : _("Unnamed device"));

/** @param {Device} device */
export function deviceSummary(device) {
  const { current, last_seen, recovery } = device;
  const when = last_seen !== null && date(last_seen, { dateStyle: "medium", timeStyle: "short" });
  const seen = when ? _("last seen {when}", { when }) : _("never used");
  const detail = joined(" · ", current ? _("this device") : seen, recovery && _("made your recovery code"));
  return summary(make("bdi", { translate: "no" }, deviceName(device)), detail);
}
