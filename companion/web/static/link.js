// Talking to the table.

import { h } from "./dom.js";
import { _ } from "./words.js";

const SILENCE_MS = 12000; // the table sends something every 5 s
const RETRY_MS = 1000;

export async function ask(url, method = "GET", message = undefined) {
  const body = message instanceof Blob ? message : JSON.stringify(message);
  const response = await fetch(url, { method, body }).catch(() => {
    throw new Error(_("The table is not answering."));
  });
  if (!response.ok) throw Object.assign(new Error(await response.text()), { status: response.status });
  return response.json();
}

/** Calls `onValue` with each value, in order, and reconnects for ever. Gives a way to stop. */
export function follow(url, onValue, onLost = showLost) {
  let source, timer;
  let handled = Promise.resolve();
  const stop = () => (clearTimeout(timer), source.close());
  const reconnect = () => (stop(), (timer = setTimeout(connect, RETRY_MS)), onLost());
  const expectNews = () => (clearTimeout(timer), (timer = setTimeout(reconnect, SILENCE_MS)));
  function connect() {
    source = new EventSource(url);
    source.onerror = reconnect;
    source.onmessage = (event) => {
      expectNews();
      document.querySelector(".lost")?.remove();
      handled = handled.then(() => onValue(JSON.parse(event.data))).catch(console.warn);
    };
    expectNews();
  }
  connect();
  return stop;
}

export function showLost() {
  if (!document.querySelector(".lost")) {
    document.body.append(h("p.lost", { role: "alert" }, _("The table is not answering. Trying again…")));
  }
}

const games = new Map();

/** The `page.js` in a game's own folder. */
export async function gamePage(name) {
  if (name && !games.has(name)) {
    games.set(name, await import(`/games/${encodeURIComponent(name)}/page.js`));
    document.head.append(h("link", { rel: "stylesheet", href: `/games/${name}/page.css` }));
  }
  return games.get(name);
}
