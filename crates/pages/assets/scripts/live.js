// Keeps a socket open to the game, and fetches the page again when the game is ahead of it.

import { setOffline } from "./notice.js";
import { main } from "./page.js";
import { refresh } from "./visit.js";

/** The shortest and the longest wait before connecting again, in milliseconds. */
const FIRST_WAIT = 300;
const LONGEST_WAIT = 5000;
/** Milliseconds of silence before a ping, and then before the socket is given up. */
const QUIET_TIME = 15_000;
const PATIENCE = 8000;
const CLOSE_DELETED = 4404;

export function watch(/** @type {string} */ path) {
  const address = new URL(path, location.href).href.replace(/^http/, "ws");
  /** @type {WebSocket | undefined} */
  let socket;
  let wait = FIRST_WAIT;
  let timer = 0;

  function disconnect() {
    clearTimeout(timer);
    if (!socket) return;
    socket.onclose = socket.onmessage = null;
    socket.close();
  }

  /** A connection can die without a word, so a quiet one is asked for a sign of life. */
  function listen() {
    clearTimeout(timer);
    timer = setTimeout(() => {
      socket?.send("ping");
      timer = setTimeout(giveUp, PATIENCE);
    }, QUIET_TIME);
  }

  function giveUp() {
    setOffline("socket", true);
    connect();
  }

  function connect() {
    disconnect();
    if (!main().dataset.live) return setOffline("socket", false);
    socket = new WebSocket(address);
    timer = setTimeout(giveUp, PATIENCE);
    socket.onmessage = (message) => {
      wait = FIRST_WAIT;
      setOffline("socket", false);
      listen();
      if (message.data === "pong") return;
      const { version } = JSON.parse(message.data);
      if (!(version <= Number(main().dataset.version))) refresh();
    };
    socket.onclose = (event) => {
      // The game may have been reset, which the page will say.
      refresh();
      if (event.code !== CLOSE_DELETED) setOffline("socket", true);
      clearTimeout(timer);
      // The random part keeps a room full of browsers from returning in the same instant.
      timer = setTimeout(connect, wait * (0.5 + Math.random() / 2));
      wait = Math.min(wait * 2, LONGEST_WAIT);
    };
  }

  addEventListener("offline", () => setOffline("socket", true));
  addEventListener("online", connect);
  addEventListener("pagehide", disconnect);
  addEventListener("pageshow", (event) => event.persisted && connect());
  document.addEventListener("visibilitychange", () => document.hidden || connect());
  connect();
}
