// The phone's page while people play: the little screen's picture, the board, and the eight buttons.

import { drawBoard } from "./board.js";
import { h, show, showChanges } from "./dom.js";
import { follow, gamePage } from "./link.js";
import { freshNotice } from "./notices.js";
import { makeMore } from "./remote-more.js";
import { makeSecret } from "./remote-secret.js";
import { API, bringIntoView, pinForm, send } from "./remote-send.js";
import { makeButtons, makeScreen } from "./table-console.js";
import { startChoices } from "./table-start.js";
import { _ } from "./words.js";

const LONG_PRESS_MS = 600;

/** Only whole presses are sent, so that a slow network cannot turn a short one into a long one. */
function makeKeys(onPressed) {
  const timers = new Map();
  function press(button, long) {
    timers.delete(button);
    navigator.vibrate?.(10);
    send("press", { button, long }).then(onPressed);
  }
  const keys = makeButtons(({ button, down }) => {
    if (down) timers.set(button, setTimeout(press, LONG_PRESS_MS, button, true));
    else if (timers.has(button)) {
      clearTimeout(timers.get(button));
      press(button, false);
    }
  });
  keys.element.addEventListener("contextmenu", (event) => event.preventDefault());
  // The browser has taken the touch for something else, such as a call coming in.
  keys.element.addEventListener("pointercancel", () => {
    timers.forEach(clearTimeout);
    timers.clear();
  });
  return keys;
}

export function makePlay() {
  const screen = makeScreen(_("The table's display"));
  const unseen = h("p.unseen", { id: "unseen" });
  const secret = makeSecret(offerNewGame);
  const keys = makeKeys((answer) => answer.seat && secret.findSeat());
  const asksPin = h("div");
  const summary = h("h2", { id: "summary" });
  const caption = h("p", { id: "caption", role: "status" });
  const ending = h("div.sheet.ending");
  const stage = h("div.stage");
  const belowBoard = h("p.hint", { id: "below-board" });
  const menu = h("button", { id: "menu", onclick: () => send("menu") }, _("Menu"));
  const hostMoves = h("div.host-moves");
  const match = h(
    "section.match",
    {},
    h("div.heading", {}, summary, menu),
    hostMoves,
    secret.element,
    caption,
    ending,
    stage,
    belowBoard,
  );
  const starts = h("section.sheet", { id: "starts" });
  const more = makeMore();
  const element = h(
    "div.play",
    {},
    h("div.glass", {}, screen.element, unseen),
    asksPin,
    match,
    starts,
    more.element,
    h("div.console", {}, keys.element),
  );
  let phone, table, offeredAfter, givenUp;

  function drawScreen() {
    screen.element.hidden = !phone.screen;
    unseen.hidden = Boolean(phone.screen);
    if (phone.screen) screen.paint(phone.screen.pixels, phone.screen.words);
    else show(unseen, whyUnseen(phone));
    const isAsked = phone.front === "pin";
    const cancel = () => send("press", { button: "back" });
    if (isAsked === asksPin.hasChildNodes()) return;
    show(asksPin, isAsked && pinForm(() => {}, cancel));
    if (isAsked) bringIntoView(asksPin);
  }

  async function drawGame() {
    if (!phone || !table) return;
    const game = await gamePage(table.game);
    match.hidden = !game;
    menu.hidden = phone.front !== "game";
    keys.relabel(phone.front === "game" ? game?.buttonLabels?.(table) : null);
    show(summary, game?.summary(table));
    const told = table.over && game?.ending?.(table);
    show(ending, told);
    show(caption, game && !told && ((!table.over && freshNotice(table)) || game.caption(table)));
    showChanges(stage, game && drawBoard(game, table));
    show(belowBoard, game && [h("span", {}, game.score(table)), whatNext(table)]);
    secret.update(game, table, phone);
    show(hostMoves, table.host_moves?.map(hostsButton));
    starts.hidden = Boolean(game && !table.over) && givenUp !== phone.match;
    if (!starts.hidden && offeredAfter !== `${phone.match} ${Boolean(phone.set_up)}`) await offerStarts();
  }

  async function offerNewGame() {
    givenUp = phone.match;
    await drawGame();
    starts.scrollIntoView();
  }

  async function offerStarts() {
    offeredAfter = `${phone.match} ${Boolean(phone.set_up)}`; // new tags may bring new ways to play
    const start = (_url, message) => send("start", message);
    const choices = await startChoices(start, () => scrollTo(0, 0), API);
    starts.replaceChildren(h("h2", {}, _("Choose a game")), choices);
  }

  follow("/api/events", (view) => {
    table = view;
    return drawGame();
  });

  function update(view) {
    const isNews = JSON.stringify({ ...view, screen: null }) !== JSON.stringify({ ...phone, screen: null });
    if (phone && view.match !== phone.match) scrollTo(0, 0); // another phone may have started it
    phone = view;
    drawScreen();
    more.update(view);
    return isNews && drawGame();
  }
  return { element, update };
}

const whatNext = (table) =>
  table.over
    ? h("a", { href: "/review", target: "_blank" }, _("Review the game"))
    : _("A touch on the board only enlarges a picture. Play with the buttons or the reader.");

const hostsButton = ({ move, label }) =>
  h("button.main", { id: `move-${move}`, onclick: () => send("move", { move }) }, label);

function whyUnseen(phone) {
  if (phone.must_wait) return _("The table's settings are open. Wait until they are closed.");
  if (phone.is_asleep) return _("The little screen is asleep. Any button wakes it.");
  return _("Look at the table's little screen.");
}
