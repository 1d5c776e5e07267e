// The mat, for any game. The game says what lies at each place.

import { h, range } from "./dom.js";

export const ROWS = "ABCDEF";

export function placesOf({ rows, columns }) {
  return range(rows).flatMap((row) => range(columns).map((column) => `${ROWS[row]}${column + 1}`));
}

/** `cellFor(place)` gives each place's element. */
export function drawMat(size, cellFor) {
  const numbers = range(size.columns).map((column) => h("div.column-number", { "aria-hidden": "true" }, `${column + 1}`));
  const mat = h("div.mat", {}, numbers, placesOf(size).map(cellFor));
  mat.style.setProperty("--columns", size.columns);
  mat.style.setProperty("--rows", size.rows);
  return mat;
}

/** A card is {tone, picture, label, marked, pieces}, or null for a place that is out of play. */
export function cardFace(card, place) {
  if (!card) return h("span.card.unused");
  return h(`span.card.${card.tone}.${card.marked ? "marked" : ""}`, {},
    h("span.corner", {}, card.picture, h("small", {}, place)),
    h("span.watermark", {}, card.picture?.cloneNode(true)),
    h("span.label", {}, card.label));
}

/** For looking at, not for moving. */
export function drawBoard(game, view) {
  return drawMat(game.size(view), (place) => {
    const card = game.card(view, place);
    return h("div.place", { "data-place": place }, cardFace(card, place), h("div.pieces", {}, card?.pieces));
  });
}
