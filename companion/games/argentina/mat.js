// What lies on this game's mat: the cards, the tokens and votes on them, and the clues beside them.

import { ROWS } from "/static/board.js";
import { h } from "/static/dom.js";
import { icon } from "/static/icons.js";
import { enlargeable } from "/static/pictures.js";
import { wordsOf } from "/static/words.js";
import { TOKENS, cluePicture, numberOf, readerPicture, rowName, token } from "./cards.js";

const _ = wordsOf("argentina");
const COLUMNS_WITH_CLUES = 8.25;

export function size(view, wholeMat) {
  const rowTitles = view.has_own_rows ? view.row_names : undefined;
  if (!view.clues) return { rows: 4, rowTitles, columns: wholeMat ? 6 : view.columns };
  return {
    rows: 4,
    rowTitles,
    columns: view.columns,
    beside: COLUMNS_WITH_CLUES - view.columns,
    besideTitle: _("The Author's clues"),
  };
}

/** While a class plays by its votes, tokens that were left lying would pass for its choice. */
export const tokensMislead = (view) => view.voters > 0 && view.tokens_idle && view.readers === "people";

export function card(view, place) {
  const [row, column] = [ROWS.indexOf(place[0]), Number(place[1])];
  if (column > view.columns) return null;
  if (view.cards?.[row][column - 1] === null) return { tone: "blank", picture: icon(TOKENS[row]) };
  const votes = view.votes?.[place];
  const hasToken = view.tokens[row] === column && !tokensMislead(view);
  return {
    tone: `tone-${TOKENS[row]}`,
    picture: icon(TOKENS[row]),
    heading: rowName(view, row),
    image: readerPicture(view, row, column),
    label: view.cards?.[row][column - 1] ?? "",
    note: view.own_pictures?.[`${TOKENS[row]}/${view.cards[row][column - 1]}`]?.note,
    marked: view.secret?.[row] === column,
    chosen: hasToken,
    pieces: hasToken ? token(view, row) : null,
    badge: votes && { face: `${votes}`, label: _("Votes: {count}", { count: votes }) },
  };
}

export const weakClueWords = () => _("This clue has nothing in common with the secret card.");

export function clueOf(view, turn, row) {
  const note = view.reasons?.[turn][row] ?? (view.weak?.[turn]?.[row] && weakClueWords());
  return {
    ...cluePicture(view, view.clues[turn][row], note),
    title: _("Clue {turn} for the {row}", { turn: turn + 1, row: rowName(view, row) }),
  };
}

/** One clue, with its marks. A turn whose real clues were not tapped leaves a gap. */
export function clue(view, turn, row) {
  const id = view.clues[turn]?.[row];
  const isWeak = view.weak?.[turn]?.[row];
  return h(
    `span.clue.${isWeak ? "weak" : ""}`,
    {},
    id && enlargeable(clueOf(view, turn, row)),
    view.numbered && h("b.number", {}, numberOf(id)),
    isWeak && h("b.doubt", { role: "img", "aria-label": weakClueWords() }, _("No match")),
  );
}

export const beside = (view, row) => view.clues.map((_cards, turn) => clue(view, turn, row));

export const loosePieces = (view) =>
  (view.phase === "dealing" || view.readers === "computer" ? [] : TOKENS).map((name, row) => ({
    name,
    label: _("the {token} token", { token: rowName(view, row) }),
    look: token(view, row),
    home: `${ROWS[row]}1`,
  }));

export const pieceFor = (place) => TOKENS[ROWS.indexOf(place[0])];

export function envelopes(guess) {
  if (guess.rows)
    return guess.rows.map((right) => (right ? icon("right", _("right")) : icon("wrong", _("wrong"))));
  if (guess.envelopes === null) return "";
  return h(
    "span",
    { role: "img", "aria-label": _("Right rows: {count} of 4", { count: guess.envelopes }) },
    guess.envelopes ? Array.from({ length: guess.envelopes }, () => icon("envelope")) : "0",
  );
}
