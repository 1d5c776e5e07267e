// A fight: whose throw is awaited, both hands once they are thrown, a tie, and the winner.

import { h } from "/static/dom.js";
import { icon } from "/static/icons.js";
import { wordsOf } from "/static/words.js";
import { SIDES, enemyOf, ownSide, sideName } from "./sides.js";

const _ = wordsOf("civil-war");
const SHAPES = {
  rock: "M2 16l2-7 6-5 8 2 4 7-2 6-12 1z",
  paper: "M5 2h10l5 5v15H5zM8 10v1.5h9V10zM8 13.5V15h9v-1.5zM8 17v1.5h9V17z",
  scissors:
    "M5 1l7 9 7-9 1 2-6 10 1.5 2.2a4 4 0 1 1-1.7 1.3L12 15l-1.8 1.5a4 4 0 1 1-1.7-1.3L10 13 4 3z" +
    "M6.8 17a2 2 0 1 0 .01 0zM17.2 17a2 2 0 1 0 .01 0z",
};

export const HANDS = Object.keys(SHAPES);

export const handName = (hand) => ({ rock: _("rock"), paper: _("paper"), scissors: _("scissors") })[hand];
export const handIcon = (hand) => icon(SHAPES[hand]);

function stateOf(view, side) {
  const turn = view.last_turn;
  if (turn.fight_winner) return side === turn.fight_winner ? _("wins") : _("loses");
  if (!view.awaited?.length) return turn.ties ? _("tie") : "";
  return view.awaited.includes(side) ? _("choosing…") : _("ready");
}

export function whoAttacks(view) {
  const [source, space] = view.fight;
  const fields = { side: sideName(view.to_move), source, space };
  const own = ownSide(view);
  if (!own) return _("The {side} attacks {space} from {source}.", fields);
  if (own === view.to_move) return _("You attack {space} from {source}.", fields);
  return _("The {side} attacks you on {space}, from {source}.", fields);
}

export function stakes(view) {
  if (view.fight.some((place) => view.board[place].count > 1))
    return _("The loser gives up a counter. If that empties its space, the winner takes it.");
  const own = view.fight.find((place) => view.board[place].side === ownSide(view));
  if (!own) return _("The winner takes the loser's space, even if it was defending.");
  const other = view.fight.find((place) => place !== own);
  const side = sideName(enemyOf(ownSide(view)));
  return _("Win, and you take {other}. Lose, and the {side} takes {own}.", { own, other, side });
}

/** Words for a fight that can end the game, and nothing for any other. */
export function decisiveness({ fighting_to_win: sides = [] }) {
  if (sides.length === 0) return null;
  if (sides.length > 1) return _("Whoever wins this fight wins the game.");
  return _("If the {side} wins this fight, it wins the game.", { side: sideName(sides[0]) });
}

const tiedHand = (view) => view.awaited?.length > 0 && view.last_turn.hands?.union;

/** While new hands are awaited, those that tied stand apart, so that they are not taken for the new ones. */
export function lastTie(view) {
  const tied = tiedHand(view);
  return tied && h("p.tied", {}, handIcon(tied), _("Both threw {hand}.", { hand: handName(tied) }));
}

export function bothHands(view) {
  const turn = view.last_turn;
  function hand(side) {
    const thrown = !tiedHand(view) && turn.hands?.[side];
    return h(
      `div.thrown.side-${side}.${side === turn.fight_winner ? "winner" : ""}`,
      {},
      h("small", {}, sideName(side)),
      h("b", {}, thrown ? [handIcon(thrown), handName(thrown)] : "?"),
      h("span", {}, stateOf(view, side)),
    );
  }
  return h("div.both-hands", {}, SIDES.map(hand));
}
