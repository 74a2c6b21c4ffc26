/**
 * Opens the socket while the page's modules are still on their way. It is a classic script, so that it waits for none
 * of them. `net/socket.js` takes the socket from here.
 */

Object.assign(window, {
  earlySocket: new WebSocket(
    new URL("../ws", /** @type {HTMLScriptElement} */ (document.currentScript).src).href.replace(/^http/, "ws"),
  ),
});
