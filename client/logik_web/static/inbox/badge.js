/** The header's button for the inbox, whose count is also in the tab's title. */

import { _, ngettext, number } from "../game/translation.js";
import { loaded } from "../net/loading.js";
import { setTitleCount } from "../ui/navigation.js";
import { button } from "../ui/old-controls.js";
import { icon, make, setAttributes } from "../ui/old-dom.js";

/** @import {Client} from "../net/client.js" */
/** @import {Inbox} from "./inbox.js" */

const TRAY = "M3 13l3-8h12l3 8v6H3zM3 13h5l1.5 3h5l1.5-3h5";

/** @param {Client} client @param {Inbox} inbox */
export function inboxBadge(client, inbox) {
  const badge = make("span", "count");
  const word = make("span", "word");
  const open = async () => (await loaded(import("./dialog.js"))).showInbox(client, inbox);
  const element = button([icon(TRAY), word, badge], open, {
    class: "plain inbox-button",
  });

  function update() {
    const { count } = inbox;
    const label = count ? ngettext("Inbox: {count} thing waits", "Inbox: {count} things wait", count) : _("Inbox");
    setAttributes(element, { hidden: !inbox.available, "aria-label": label, title: label });
    word.textContent = _("Inbox");
    badge.textContent = count ? number(count) : "";
    setTitleCount(count);
  }
  inbox.listen(update);
  return { element, update };
}
