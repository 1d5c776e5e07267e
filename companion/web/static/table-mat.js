// The mat and its loose pieces, which move by dragging, by two clicks, or by the arrow keys.

import { ROWS, cardFace, drawMat, readCard } from "./board.js";
import { h, show } from "./dom.js";
import { drag, dragDrawn } from "./drag.js";
import { magnifier } from "./pictures.js";
import { _ } from "./words.js";

const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const EMPTY_MAT = {
  size: () => ({ rows: 4, columns: 6 }),
  card: () => ({ tone: "blank" }),
  loosePieces: () => [],
  tappable: () => [],
  poster: () => null,
};

/** `table` is passed on to a game that is played by touching its places. */
export function makeMat(gesture, canTap, table) {
  const stage = h("div.stage", { onpointerdown: pickUpDrawn });
  const above = h("div");
  const tray = h("div.pieces");
  const offMat = h("button", { onclick: () => move(chosen, null) }, _("Take it off the mat"));
  const tidy = h(
    "button",
    { onclick: () => game.tidy(view, lying).forEach(([piece, place]) => move(piece, place)) },
    _("Lay the counters as the game has them"),
  );
  const loose = new Map();
  let cells = new Map();
  let besides = [];
  const taps = h("div.taps", { role: "group", "aria-label": _("Tap on the reader") });
  let game, view, lying, inPlay, kit, shape;
  let chosen = null;
  let takesTouches = false;

  function move(piece, place) {
    choose(null);
    if (piece) gesture(place ? { do: "put", piece, place } : { do: "lift", piece });
  }

  /** Only simulated hands can tap. With a real reader, the pieces themselves do. */
  const tapButton = (piece) =>
    canTap &&
    h(
      piece.picture ? "button.pictured" : "button",
      { id: `tap-${piece.name}`, onclick: () => gesture(piece.gesture ?? { do: "tap", piece: piece.name }) },
      piece.picture && h("img", { src: piece.picture, alt: "" }),
      piece.label,
    );

  function choose(piece) {
    chosen = piece;
    offMat.hidden = !lying[piece];
    loose.forEach((button, name) => button.setAttribute("aria-pressed", name === piece));
  }

  function pickUpDrawn(event) {
    if (takesTouches) dragDrawn(event, (from, to) => game.drop(view, from, to, table), touch);
  }

  function touch(place) {
    if (takesTouches) {
      if (!game.touch(view, place, table)) readCard(game.card(view, place));
      return;
    }
    const tapped = canTap && kit.kit === "tap" && !chosen && game.tapFor?.(view, place, inPlay);
    if (tapped) gesture({ do: "tap", piece: tapped });
    else move(chosen ?? game.pieceFor?.(place), place);
    if (!tapped) readCard(game.card(view, place)); // the table itself names one that is tapped
  }

  function makeCell(place) {
    const face = h("button.face", { onclick: () => touch(place) });
    const cell = { face, drawn: h("div.pieces.drawn"), pieces: h("div.pieces"), zoom: h("span") };
    cells.set(place, cell);
    return h("div.place", { "data-place": place }, face, cell.zoom, cell.drawn, cell.pieces);
  }

  function makeBeside(row) {
    besides[row] = h("div.beside");
    return besides[row];
  }

  function makePiece({ name, home }) {
    let dragged = false; // a drag may or may not end in a click as well
    const button = h("button.loose", {
      "data-piece": name,
      onpointerdown: (event) => {
        dragged = false;
        drag(event, button, (place) => {
          dragged = true;
          move(name, place);
        });
      },
      onclick: (event) => {
        if (dragged && event.detail > 0) return;
        if (chosen && chosen !== name && lying[name]) move(chosen, lying[name]);
        else choose(chosen === name ? null : name);
      },
      onkeydown: (event) => {
        const [rows, columns] = ARROWS[event.key] ?? [];
        const from = lying[name];
        if (["Delete", "Backspace"].includes(event.key)) move(name, null);
        if (rows === undefined) return;
        event.preventDefault();
        const place = from ? `${ROWS[ROWS.indexOf(from[0]) + rows]}${Number(from[1]) + columns}` : home;
        if (cells.has(place)) move(name, place);
      },
    });
    return button;
  }

  function placePieces() {
    const wanted = game.loosePieces(view, lying, inPlay);
    const focused = document.activeElement;
    for (const [name, button] of loose) {
      if (wanted.some((piece) => piece.name === name)) continue;
      button.remove();
      loose.delete(name);
    }
    for (const piece of wanted) {
      if (!loose.has(piece.name)) loose.set(piece.name, makePiece(piece));
      const button = loose.get(piece.name);
      const holder = cells.get(lying[piece.name])?.pieces ?? tray;
      show(button, piece.look); // in the next match, the same piece may stand for something else
      button.setAttribute("aria-label", `${piece.label}: ${lying[piece.name] ?? _("off the mat")}`);
      if (button.parentNode !== holder) holder.append(button);
    }
    if (focused.isConnected && focused !== document.activeElement) focused.focus();
    choose(loose.has(chosen) ? chosen : null);
    return wanted.length > 0;
  }

  function update(now) {
    game = now.game ?? EMPTY_MAT;
    view = now.view;
    lying = now.glance.lying;
    if (inPlay !== now.inPlay || view.over) taps.classList.remove("in-use");
    inPlay = now.inPlay;
    kit = now.kit;
    show(taps, game.tappable(view, inPlay).map(tapButton));
    if (taps.hasChildNodes()) taps.classList.add("in-use"); // it then keeps its room for the rest of the match
    const poster = game.poster(view, inPlay);
    const size = game.size(view, true);
    if (poster) {
      shape = null;
      cells = new Map();
      besides = [];
      show(stage, poster);
    } else if (shape !== JSON.stringify([view.game, size])) {
      shape = JSON.stringify([view.game, size]);
      cells = new Map();
      besides = [];
      stage.replaceChildren(drawMat(size, makeCell, makeBeside, game.above && above));
    }
    const movable = placePieces();
    takesTouches = Boolean(game.touch) && !movable && now.glance.front === "game";
    show(above, game.above?.(view));
    tidy.hidden = !(movable && game.tidy);
    for (const [place, cell] of cells) {
      const card = game.card(view, place);
      cell.face.disabled = !movable && !takesTouches;
      if (card)
        cell.face.removeAttribute("aria-label"); // its picture and words name it
      else cell.face.setAttribute("aria-label", place);
      show(cell.zoom, card?.image && magnifier(card.image));
      show(cell.face, cardFace(card, place));
      show(cell.drawn, movable ? null : card?.pieces);
    }
    besides.forEach((beside, row) => show(beside, game.beside?.(view, row)));
  }

  return { element: stage, tray: h("div.tray", {}, tray, offMat, tidy), taps, update };
}
