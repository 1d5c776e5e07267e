// What the pages show of this game.

import { cardFace, drawMat } from "/static/board.js";
import { h } from "/static/dom.js";
import { dragDrawn } from "/static/drag.js";
import { wordsOf } from "/static/words.js";
import { advice, mustCorrect, result } from "./advice.js";
import { controls } from "./controls.js";
import { bigDie, tableOfRolls } from "./die.js";
import { bothHands, decisiveness, lastTie, stakes } from "./fight.js";
import { gamesWon, sideName, standings, waysToWin } from "./sides.js";
import { card, drop, size, touch } from "./spaces.js";
import { firstStory } from "./stories.js";

export { advice, score, summary } from "./advice.js";
export { buttonLabels, controls } from "./controls.js";
export { loosePieces, tidy } from "./real-counters.js";
export { lesson, replay } from "./review.js";
export { standings as above } from "./sides.js";
export { card, drop, learn, size, touch } from "./spaces.js";

const _ = wordsOf("civil-war");

const pictures = (...keys) => keys.map((key) => `/games/civil-war/pictures/${key}.svg`);

export const posters = () => [
  pictures("leister", "tubman", "edmonds"),
  ["/games/civil-war/poster.svg"],
  pictures("blalock", "greenhow", "bell"),
];

/** A click on the board does what a tap would. */
export const tappable = () => [];

const phonesHint = (view) =>
  !view.computer &&
  !view.seated &&
  !view.over &&
  h(
    "small",
    {},
    _(
      "To play from two phones, hold Back, turn on “Share on network” in Settings, and choose “Let players in”.",
    ),
  );

/** The table's page has the die and the rolls among its controls. The projector has them here. */
export function panel(view, isBesideControls) {
  if (isBesideControls) return [view.last_turn && waysToWin(), gamesWon(view), phonesHint(view)];
  const showsFight = view.last_turn?.verb === "fight" && view.phase !== "move";
  return h(
    `div.war-panel.side-${view.winner ?? view.to_move}`,
    {},
    h("strong", {}, view.over ? result(view) : sideName(view.to_move)),
    bigDie(view),
    showsFight && [bothHands(view), lastTie(view)],
    view.over && gamesWon(view),
    !view.over && !showsFight && tableOfRolls(view),
    view.shows_cursor && view.cursor.length > 0 && h("p", {}, "▶ ", view.prompt),
  );
}

/** A seat is told what to do. The projector tells the last move, with its story or with why the game ended. */
export function caption(view) {
  if (view.seat || mustCorrect(view)) return advice(view);
  if (!view.last_move && !view.why_no_move) return _("Hold 3 enemy spaces, or take the enemy's last troop.");
  const reason = view.why_ended ?? view.why_no_move ?? (view.fight && (decisiveness(view) ?? stakes(view)));
  if (reason) return [view.last_move, " ", h("strong.reason", {}, reason)];
  return [view.last_move, firstStory(view)];
}

/** A seat's phone has the whole game. */
export function secret(view, actions) {
  const table = { move: (_side, move) => actions.move(move), redraw: actions.redraw };
  function cell(place) {
    const shown = card(view, place);
    const face = h(
      "button.face",
      { id: `space-${place}`, disabled: !shown, onclick: () => touch(view, place, table) },
      cardFace(shown, place),
    );
    return h("div.place", { "data-place": place }, face, h("div.pieces", {}, shown?.pieces));
  }
  const mat = drawMat(size(view), cell, null, standings(view));
  const onpointerdown = (event) =>
    dragDrawn(
      event,
      (from, to) => drop(view, from, to, table),
      (place) => touch(view, place, table),
    );
  const review = view.over && h("a", { href: "/review" }, _("Review the game"));
  return h("div.war-seat", {}, h("div.stage", { onpointerdown }, mat), controls(view, table), review);
}
