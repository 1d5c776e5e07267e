// The two sides, and how near each is to winning. Besides their colours, the Union is round and the
// Confederacy square.

import { h, range } from "/static/dom.js";
import { wordsOf } from "/static/words.js";

const _ = wordsOf("civil-war");
const SPACES_TO_WIN = 3;

export const SIDES = ["union", "confederacy"];
export const STOCKPILE = "stockpile";

export const enemyOf = (side) => SIDES.find((other) => other !== side);
export const sideName = (side) => (side === "union" ? _("Union") : _("Confederacy"));

/** `from` names where it lies, if it may be dragged from there. */
export const counter = (side, count = 1, from = null) =>
  h(
    `span.piece.side-${side}`,
    { role: "img", "aria-label": `${sideName(side)} ${count}`, "data-from": from },
    count > 1 ? `${count}` : sideName(side)[0],
  );

/** The side that this page stands for, or null if it is shared by both. */
export const ownSide = (view) => view.seat?.name ?? (view.computer ? enemyOf(view.computer) : null);

function whoPlays(view, side) {
  if (side === view.computer) return _("computer");
  return side === ownSide(view) ? _("you") : "";
}

function standing(view, side) {
  const held = view.held[side];
  const troops = view.troops[side];
  const isLit = side === (view.winner ?? view.to_move);
  const canAdd = side === view.to_move && view.legal?.[0]?.startsWith("add");
  const count = (isNear, ...parts) => h(isNear ? "b.near" : "b", {}, parts);
  const pips = range(SPACES_TO_WIN).map((index) => h(index < held ? "i.full" : "i"));
  const hasLostItsTroops = view.won_by === "troops" && side !== view.winner;
  return h(
    `div.standing.side-${side}.${isLit ? "lit" : ""}`,
    {},
    h("p.who", {}, h("strong", {}, sideName(side)), h("em", {}, whoPlays(view, side))),
    h(
      "p.way-to-win",
      {},
      h("span", {}, _("Spaces held")),
      count(held >= SPACES_TO_WIN - 1, pips, `${held}/${SPACES_TO_WIN}`),
    ),
    h(
      "p.way-to-win.troops",
      {},
      h("span", {}, _("Troops left")),
      count(troops === 1 || hasLostItsTroops, `${troops}`),
      h("span.stockpile", {}, _("Stockpile"), " ", `${view.stockpile[side]}`),
      h("span.spare", { "aria-hidden": "true", "data-from": canAdd && STOCKPILE }),
    ),
  );
}

export const standings = (view) =>
  h(
    "div.war-score",
    {},
    SIDES.map((side) => standing(view, side)),
  );

export const waysToWin = () =>
  h(
    "div.ways-to-win",
    {},
    h("strong", {}, _("Two ways to win")),
    h(
      "ol",
      {},
      h("li", {}, _("Hold 3 of the enemy's spaces.")),
      h("li", {}, _("Or take the last counter on the enemy's troop spaces.")),
    ),
  );

/** A count of 0 troops looks like a loss, which it is only if the last one was taken. */
export function withoutTroops(view) {
  const sides = view.over ? [] : SIDES.filter((side) => view.troops[side] === 0);
  const words = (side) =>
    _("The {side} plays on: its last troop moved, and was not taken.", { side: sideName(side) });
  return sides.map((side) => h("p.plays-on", {}, words(side)));
}

export const gamesWon = ({ tally }) =>
  tally && h("p", {}, _("Games won: Union {union}, Confederacy {confederacy}", tally));
