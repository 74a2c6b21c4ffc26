/** The chat's card, and the way to it from the boards where it is off the screen. */

import { tables } from "../../game/tables.js";
import { _, ngettext, number } from "../../game/translation.js";
import { isolated, joined, tag } from "../../game/wording.js";
import { button, commitButton, form, reveal } from "../../ui/controls.js";
import { classes, icon, keyed, make, memoised, redraw } from "../../ui/dom.js";
import { focusRow } from "../moves/keyboard.js";
import { reportChat } from "./reporting.js";

/** @import {Chat} from "./chat.js" */

/** The share of the log that must be on the screen for its last line to count as seen. */
const IN_VIEW = 0.9;
const BUBBLE = "M4 5h16v11H10l-4 4v-4H4z";

/**
 * The field comes first, so that it is next after the row in the Tab order.
 * @param {Chat} chat @param {boolean} withLog not before the boards, or it would be in view and count as read
 */
export function chatCard(chat, withLog = true) {
  if (!chat.client.hasChat) return null;
  const label = chat.isMuted ? _("Unmute") : _("Mute");
  const mute = button(label, () => chat.setMuted(!chat.isMuted), { key: "mute", class: "plain" });
  const report = chat.others.length > 0 && commitButton(_("Report"), () => reportChat(chat), { class: "plain" });
  return make(
    "section",
    { class: "card chat", "aria-label": _("Chat") },
    !chat.isMuted && [composer(chat), heldBack(chat), unsent(chat), withLog && log(chat)],
    make("div", "heading", make("h2", "", _("Chat")), report, mute),
  );
}

/** @param {Chat} chat */
function composer(chat) {
  /** @param {FocusEvent & {target: HTMLInputElement}} event */
  function onblur({ target }) {
    chat.caret = target.selectionStart ?? Infinity;
    // The field of the next screen takes the keys over from one that has gone with them.
    queueMicrotask(() => {
      chat.hasKeys = !target.isConnected && chat.hasKeys;
      redraw();
    });
  }
  /** @param {HTMLInputElement} field */
  function whenCreated(field) {
    if (!chat.hasKeys) return;
    field.focus({ preventScroll: true });
    field.setSelectionRange(Math.min(chat.caret, chat.draft.length), Math.min(chat.caret, chat.draft.length));
  }
  const field = make("input", {
    value: chat.draft,
    "aria-label": _("Message"),
    placeholder: _("Say something"),
    maxlength: tables.most.chat,
    autocomplete: "off",
    enterkeyhint: "send",
    dir: "auto",
    oninput: ({ target }) => chat.write(target.value),
    onkeydown: ({ key, isComposing }) => key === "Escape" && !isComposing && backToTheRow(),
    onfocus: () => Object.assign(chat, { hasKeys: true }),
    onblur,
    whenCreated,
  });
  return form(() => chat.say(), make("div", "inline", field, make("button", "", _("Send"))));
}

function backToTheRow() {
  focusRow();
  scrollTo(0, 0);
}

/** @param {Chat} chat */
function heldBack(chat) {
  if (!chat.isHeldBack) return null;
  return make(
    "div",
    { class: "warning", role: "alert", whenCreated: reveal },
    make("p", "problem", _("That reads as a row, so it has not been sent. Your opponent would see it.")),
    button(_("Send it anyway"), () => chat.say(chat.draft, true)),
  );
}

/** @param {Chat} chat */
function unsent({ outbox: { lines, limited } }) {
  const waiting = limited ? _("Waiting: the server takes only so many lines a minute.") : _("Sending…");
  const drawn = lines.map(({ text, problem }) => {
    const state = make("small", problem && "problem", isolated(problem) || waiting);
    return make("p", "", make("bdi", "", isolated(text)), " ", state);
  });
  return make("div", { class: "unsent", "aria-live": "polite" }, drawn);
}

/** @type {WeakMap<ChatLine, number>} */
const keys = new WeakMap();
let linesDrawn = 0;

/** A line keeps its element, since a screen reader reads out whatever is added. @param {Chat} chat */
function log(chat) {
  /** @param {HTMLElement} element */
  function whenCreated(element) {
    const noteView = (/** @type {IntersectionObserverEntry[]} */ changes) => {
      chat.isInView = changes[changes.length - 1].intersectionRatio >= IN_VIEW;
      redraw();
    };
    new IntersectionObserver(noteView, { threshold: IN_VIEW }).observe(element);
  }
  const lines = chat.lines.map((line) => {
    if (!keys.has(line)) keys.set(line, linesDrawn++);
    return keyed(keys.get(line) ?? 0, said(line, chat.nameOf(line.player), line.player.id === chat.speaker));
  });
  const attributes = { class: "log", role: "log", tabindex: 0, "aria-label": _("Messages"), whenCreated };
  return make("div", attributes, make("div", "", lines));
}

/** Names need not be unique, so a speaker always has their tag. */
const said = memoised(
  /** @param {ChatLine} line @param {string} name @param {boolean} own */
  ({ player, seat, text }, name, own) =>
    make(
      "p",
      classes(own && "own"),
      make("b", { translate: "no" }, make("bdi", "", name)),
      make("small", "", seat === null ? _("{name}, watching", { name: tag(player) }) : tag(player)),
      " ",
      make("bdi", "", isolated(text)),
    ),
);

/** @param {Chat} chat */
export function latestUnread(chat) {
  const latest = !chat.isMuted && chat.unread.at(-1);
  return latest ? `${chat.nameOf(latest.player)}: ${isolated(latest.text)}` : "";
}

/** It does not take the keys, which on a phone would cover the lines. @param {Chat} chat */
export function chatLink(chat) {
  if (!chat.client.hasChat) return null;
  const count = chat.isMuted ? 0 : chat.unread.length;
  const news = ngettext("{count} new message", "{count} new messages", count);
  const show = () => document.querySelector(".chat")?.scrollIntoView({ block: "nearest" });
  return button([icon(BUBBLE), count > 0 && number(count)], show, {
    class: classes("to-chat", count > 0 && "primary"),
    "aria-label": count ? joined(" · ", news, latestUnread(chat)) : _("Show the chat"),
  });
}
