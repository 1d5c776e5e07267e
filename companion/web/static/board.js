// The mat, for any game. The game says what lies at each place, and beside each row.

import { h, range } from "./dom.js";
import { enlargeable, image, wordsFor } from "./pictures.js";
import { readAloud } from "./voice.js";

export const ROWS = "ABCDEF";

const placesIn = (row, columns) => range(columns).map((column) => `${ROWS[row]}${column + 1}`);

export const placesOf = ({ rows, columns }) => range(rows).flatMap((row) => placesIn(row, columns));

/** `cellFor(place)` gives each place's element. `size.beside` is the room to the right, in columns. */
export function drawMat(
  { rows, columns, beside = 0, besideTitle, rowTitles },
  cellFor,
  besideFor,
  above = null,
) {
  const line = (kind, cells, aside, title) =>
    h(
      `div.${kind}.${title ? "titled" : ""}`,
      {},
      title && h("b.row-title", {}, title),
      h("div.cells", {}, cells),
      beside > 0 && aside(),
    );
  const numbers = range(columns).map((column) =>
    h("div.column-number", { "aria-hidden": "true" }, `${column + 1}`),
  );
  const mat = h(
    `div.mat.${beside ? "with-beside" : ""}.${above ? "with-above" : ""}`,
    {},
    above && h("div.above", {}, above),
    line("heads", numbers, () => h("div.beside.column-number", {}, h("small", {}, besideTitle))),
    range(rows).map((row) =>
      line("row", placesIn(row, columns).map(cellFor), () => besideFor(row), rowTitles?.[row]),
    ),
  );
  for (const [name, value] of Object.entries({ rows, columns, beside }))
    mat.style.setProperty(`--${name}`, value);
  return mat;
}

/** A badge is {face, label}, such as a count of votes. */
const badgeOn = ({ badge }) => badge && h("b.badge", { role: "img", "aria-label": badge.label }, badge.face);

/** The styles are told the length of its longest word, so that a narrow card can shrink it and not break it. */
function labelOn(card) {
  const words = h("span", {}, card.label);
  const lengths = words.textContent.split(/[\s-]/).map((word) => word.length);
  words.style.setProperty("--letters", Math.max(1, ...lengths));
  return h("span.label", {}, words);
}

/** A card is {tone, picture, heading, image, label, note, marked, chosen, pieces, badge}, or null if it is out of play. */
export function cardFace(card, place) {
  if (!card) return h("span.card.unused");
  const kind = `span.card.${card.tone}.${card.marked ? "marked" : ""}.${card.chosen ? "chosen" : ""}`;
  if (card.image)
    return h(`${kind}.pictured`, {}, image(card.image), h("small", {}, place), labelOn(card), badgeOn(card));
  return h(
    kind,
    {},
    h(
      "span.corner",
      {},
      card.picture,
      card.heading && h("span.heading", {}, card.heading),
      h("small", {}, place),
    ),
    h("span.watermark", {}, card.picture?.cloneNode(true)),
    labelOn(card),
    badgeOn(card),
  );
}

export function readCard(card) {
  if (card?.image) readAloud(wordsFor(card.image));
  else if (card?.label) readAloud([card.label, card.note].filter(Boolean).join(". "));
}

/** For looking at, not for moving. */
export function drawBoard(game, view) {
  const poster = game.poster(view);
  if (poster) return poster;
  function cell(place) {
    const card = game.card(view, place);
    const face = card?.image ? enlargeable(card.image, cardFace(card, place)) : cardFace(card, place);
    const onclick = () => card?.image || readCard(card);
    return h("div.place", { "data-place": place, onclick }, face, h("div.pieces", {}, card?.pieces));
  }
  const beside = (row) => h("div.beside", {}, game.beside?.(view, row));
  return drawMat(game.size(view), cell, beside, game.above?.(view));
}
