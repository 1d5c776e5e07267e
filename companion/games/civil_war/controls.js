// Beside the board: the die, the buttons for whatever can be done now, and the last move with its story.

import { h, range } from "/static/dom.js";
import { wordsOf } from "/static/words.js";
import { verdict } from "./advice.js";
import { bigDie, dieFace, tableOfRolls } from "./die.js";
import { HANDS, bothHands, decisiveness, handIcon, handName, lastTie } from "./fight.js";
import { SIDES, counter, ownSide, sideName, waysToWin, withoutTroops } from "./sides.js";
import { isPlayersTurn } from "./spaces.js";
import { stories } from "./stories.js";

const _ = wordsOf("civil-war");

/** Its id says whose move it makes, so that one side's button is never mistaken for the other's. */
const moveButton = (kind, table, side, move, ...face) =>
  h(kind, { id: `${side}-${move.replace(" ", "-")}`, onclick: () => table.move(side, move) }, face);

function dieOrFaces(view, table) {
  const side = view.to_move;
  const die = bigDie(view);
  if (view.phase !== "roll" || !isPlayersTurn(view)) return h("div.roll", {}, die);
  if (!view.real_dice)
    return moveButton("button.roll", table, side, "roll", die, h("b", {}, _("Roll the die")));
  const faces = range(6).map((index) =>
    moveButton("button", table, side, `roll ${index + 1}`, dieFace(index + 1)),
  );
  return h("div.roll.real", {}, faces);
}

function passOrUndo(view, table) {
  const mover = view.last_turn?.side;
  if (view.why_no_move && isPlayersTurn(view))
    return moveButton("button.main", table, view.to_move, "pass", _("Pass"));
  const mayUndo = view.can_undo && (!view.seat || view.seat.name === mover);
  return mayUndo && moveButton("button", table, mover, "undo", _("Undo"));
}

function throwButtons(view, table) {
  if (!view.awaited.length) {
    const won = (side) => _("The {side} won", { side: sideName(side) });
    return SIDES.map((side) =>
      moveButton("button", table, ownSide(view) ?? side, `fight-won ${side}`, won(side)),
    );
  }
  const side = ownSide(view) ?? view.awaited[0];
  if (!view.awaited.includes(side)) return null;
  return HANDS.map((hand) =>
    moveButton(`button.side-${side}`, table, side, `throw ${hand}`, handIcon(hand), handName(hand)),
  );
}

function opening(view) {
  const own = ownSide(view);
  const line = (side, words) => h("p.your-side", {}, counter(side), words);
  if (own) return [line(own, _("You are the {side}.", { side: sideName(own) })), waysToWin()];
  return [
    SIDES.map((side) => line(side, _("One of you is the {side}.", { side: sideName(side) }))),
    waysToWin(),
  ];
}

/** Whatever comes and goes stands below the buttons, so that they stay under the pointer. */
function fight(view, table) {
  const warning = decisiveness(view);
  return [
    bothHands(view),
    h("div.throws", {}, throwButtons(view, table)),
    lastTie(view),
    warning && h("strong.decisive", {}, warning),
    stories(view),
  ];
}

function happenings(view, table) {
  const turn = view.last_turn;
  if (!turn) return opening(view);
  if (view.fight) return fight(view, table);
  return [
    h("p.last-words", {}, dieFace(turn.die), h("span", {}, view.last_move)),
    turn.verb === "fight" && bothHands(view),
    withoutTroops(view),
    stories(view),
  ];
}

export const controls = (view, table) =>
  h(
    `div.war-controls.side-${view.to_move}`,
    {},
    h("div.turn", {}, dieOrFaces(view, table), h("div.other-move", {}, passOrUndo(view, table))),
    view.over ? h(`p.verdict.side-${view.winner}`, {}, verdict(view)) : tableOfRolls(view),
    h(
      "div.happenings",
      { tabindex: 0, role: "group", "aria-label": _("The last move") },
      happenings(view, table),
    ),
  );

/** What the table's eight buttons do now. */
export function buttonLabels(view) {
  const dice = (...labels) =>
    Object.fromEntries(range(4).map((index) => [`die${index + 1}`, labels[index] ?? ""]));
  const others = { ok: "", back: view.can_undo ? _("undo") : "", flag: "", hourglass: "" };
  if (view.over) return { ...others, ...dice(), ok: _("menu") };
  if (view.computer_to_move) return { ...others, ...dice(), ok: view.waits_for_mat ? _("go on") : "" };
  if (view.fight)
    return { ...others, ...dice(...(view.awaited.length ? HANDS.map(handName) : SIDES.map(sideName))) };
  if (view.phase === "roll" && view.real_dice)
    return { ...others, ...dice(...Array(4).fill(_("next"))), ok: _("choose") };
  if (view.phase === "roll") return { ...others, ...dice(...Array(4).fill(_("roll"))) };
  const steps = dice(_("previous"), _("next"), _("previous"), _("next"));
  return { ...others, ...steps, ok: _("choose"), hourglass: view.hourglass_length_ms ? _("pause") : "" };
}
