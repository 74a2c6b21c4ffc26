/**
 * The server writes this into the page itself, so that it cannot fail to load. It turns away a browser that is too old,
 * loads the page again if a part is lost, and opens the socket while the modules are still on their way.
 *
 * Any browser must be able to parse it, so it keeps to ECMAScript 5.
 */

(function () {
  var PATIENCE_MS = 15000;
  var FIRST_PAUSE_MS = 1000;
  var LONGEST_PAUSE_MS = 30000;
  var root = String(document.body.getAttribute("data-root"));
  var hasStopped = false;

  /** Of all that the page uses, these came last to one browser or another. */
  function isRecentEnough() {
    return (
      "CSS" in window &&
      "HTMLDialogElement" in window &&
      "hasOwn" in Object &&
      "findLast" in Array.prototype &&
      CSS.supports("selector(:has(a))") &&
      CSS.supports("container-type", "size") &&
      CSS.supports("color", "color-mix(in srgb, red, blue)") &&
      CSS.supports("grid-template-columns", "subgrid") &&
      matchMedia("(width >= 0px)").matches
    );
  }

  /** Its text goes when `main.js` starts. */
  function isLoading() {
    return document.getElementById("loading") !== null;
  }

  /** @param {string} reason the id of the text that gives it */
  function stop(reason) {
    hasStopped = true;
    /** @type {Element} */ (document.getElementById(reason)).removeAttribute("hidden");
    if (isLoading()) /** @type {Element} */ (document.getElementById("loading")).setAttribute("hidden", "");
  }

  /** Each try waits twice as long as the last, or a broken proxy would set the page spinning. */
  function loadAgain() {
    if (hasStopped) return;
    stop("not-loaded");
    var state = history.state || {};
    var pause = state.pauseBeforeReload || FIRST_PAUSE_MS;
    state.pauseBeforeReload = Math.min(2 * pause, LONGEST_PAUSE_MS);
    history.replaceState(state, "");
    setTimeout(reloadOnceServerAnswers, pause);
  }

  /** Any sooner, and the browser would show an error page of its own, which does not try again. */
  function reloadOnceServerAnswers() {
    var probe = new XMLHttpRequest();
    probe.open("HEAD", root);
    probe.timeout = PATIENCE_MS;
    probe.onloadend = function () {
      if (probe.status === 200) location.reload();
      else setTimeout(reloadOnceServerAnswers, FIRST_PAUSE_MS);
    };
    probe.send();
  }

  /** @param {ErrorEvent} event */
  function hearError(event) {
    if (hasStopped || !isLoading()) return;
    // What a lost preload was for is asked for again, or fails in its turn.
    if (event.target instanceof HTMLLinkElement && event.target.rel !== "stylesheet") return;
    if (event.error instanceof SyntaxError) stop("too-old");
    else loadAgain();
  }

  if (!isRecentEnough()) return stop("too-old");
  // A screen's address can change before the probe is sent.
  root = new URL(root, location.href).href;
  addEventListener("error", hearError, true);
  addEventListener("loadfailed", loadAgain);
  setTimeout(function () {
    if (isLoading()) loadAgain();
  }, PATIENCE_MS);
  Reflect.set(window, "earlySocket", new WebSocket(root.replace(/^http/, "ws") + "ws"));
})();
