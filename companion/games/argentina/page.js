// What the pages show of this game.

import { h, range } from "/static/dom.js";
import { icon } from "/static/icons.js";
import { freshNotice } from "/static/notices.js";
import { enlargeable } from "/static/pictures.js";
import { wordsOf } from "/static/words.js";
import { ballot, votersCaption } from "./ballot.js";
import { TOKENS, readerPicture, rowName, token, urlOf } from "./cards.js";
import { authorsSide } from "./hand.js";
import { questions } from "./looking-back.js";
import { clueOf, envelopes, tokensMislead } from "./mat.js";
import { dealTheRest } from "./simulated-cards.js";

export { learn } from "./cards.js";
export { lesson, replay } from "./looking-back.js";
export { beside, card, loosePieces, pieceFor, size } from "./mat.js";
export { teacherForm } from "./teaching.js";
export { tapFor, tappable } from "./simulated-cards.js";

const _ = wordsOf("argentina");

export const posters = () => [
  ["kite", "whale", "moon"].map((id) => urlOf("clues", id)),
  ["washerwoman", "drummer", "gaucho"].map((id) => urlOf("readers", id)),
  ["moon", "inkwell", "kite"].map((id) => urlOf("clues", id)),
  ["oath", "chapel", "locro"].map((id) => urlOf("readers", id)),
  ["inkwell", "capybara", "shoe"].map((id) => urlOf("clues", id)),
  ["letter", "battery", "flag"].map((id) => urlOf("readers", id)),
  ["gaucho", "locro", "chapel"].map((id) => urlOf("readers", id)),
];

const isVoters = (view) => view.seat?.name === "voter";

export const secret = (view, actions) => (isVoters(view) ? ballot : authorsSide)(view, actions);

export function seatHeading(view) {
  const last = view.guesses[view.guesses.length - 1];
  const named = last?.code.map((column, row) => view.cards?.[row][column - 1] || `${column}`);
  return [
    summary(view),
    last && !view.over && h("small.answer", {}, `${named.join(" · ")} → ${answerTo(last)}`),
  ];
}

const answerTo = (guess) =>
  guess.envelopes === null ? _("Not yet") : _("Right rows: {count} of 4", { count: guess.envelopes });

export const seatWords = (seat) => ({
  open: seat?.needs_warning === false ? _("See the Author's cards") : _("Lift the Author's cover"),
  title: _("Author only"),
  warning: _("Readers, look away"),
  reason: _("What comes next is for the Author's eyes only."),
  reveal: _("I am the Author: show me"),
});

export const buttonLabels = (view) =>
  Object.fromEntries(TOKENS.map((_token, row) => [`die${row + 1}`, rowName(view, row)]));

export function summary(view) {
  if (view.phase === "dealing") return _("Deal the cards");
  if (view.phase === "secret") return _("The secret code");
  if (view.phase === "guessing") return _("Turn {turn}/{turns}", view);
  return view.phase === "won" ? _("You win!") : _("Not this time");
}

const told = (heading, words) => words && h("span.told", {}, h("strong", {}, `${heading}. `), words);
const stories = (view) => [told(_("The dice's tale"), view.tale), told(_("The true story"), view.true_story)];

export function caption(view) {
  if (view.over) return stories(view);
  if (isVoters(view) && votersCaption(view)) return votersCaption(view);
  if (view.hand && view.awaiting === "clues") return _("Your turn: choose four clues.");
  const prompt = awaitsVotes(view) ? _("Read the clues, and vote on your device.") : view.prompt;
  return [prompt ?? _("The Author is making the secret code."), thinking(view), markExplained(view)];
}

const markExplained = (view) =>
  view.weak?.[view.weak.length - 1]?.includes(true) &&
  h("small.told", {}, _("“No match” means that the computer had no good clue for that row."));

const awaitsVotes = (view) =>
  !view.seat &&
  tokensMislead(view) &&
  view.phase === "guessing" &&
  view.awaiting !== "clues" &&
  !view.numbered;

/** The computer's reasons stay until it has new ones, because a child reads more slowly than it thinks. */
function thinking(view) {
  const reasons = view.thoughts?.length ? view.thoughts : view.guess_reasons?.[view.guesses.length - 1];
  const thought = (reason, row) => h(`span.tone-${TOKENS[row]}`, {}, token(view, row), reason);
  return reasons && h("span.thoughts", {}, reasons.map(thought));
}

export function ending(view) {
  function explained(column, row) {
    const picture = readerPicture(view, row, column);
    const name = view.cards?.[row][column - 1];
    const why = view.reasons?.map((reasons, turn) =>
      h("li", {}, enlargeable(clueOf(view, turn, row)), reasons[row]),
    );
    const thoughts = view.guess_reasons?.map((reasons, turn) =>
      h("li", {}, view.clues[turn]?.[row] && enlargeable(clueOf(view, turn, row)), reasons[row]),
    );
    return (
      name &&
      h(
        `li.tone-${TOKENS[row]}`,
        {},
        picture && enlargeable(picture),
        h("h2", {}, name),
        h("p", {}, picture?.notes ?? view.own_pictures?.[`${TOKENS[row]}/${name}`]?.note),
        why && h("ol.reasons", {}, why),
        thoughts && h("ol.reasons", {}, thoughts),
      )
    );
  }
  return [
    stories(view).map((story) => story && h("p", {}, story)),
    view.past_votes && questions(view),
    h("ol.explained", {}, view.secret.map(explained)),
  ];
}

export const score = (view) => [
  _("Level {level}", view),
  view.voters > 0 && !view.over && [" · ", _("Voted: {voted} of {voters}", view)],
  view.guesses.length > 0 && [
    " · ",
    icon("envelope", _("Envelopes")),
    " ",
    view.guesses.map((guess) => guess.envelopes ?? "–").join(" "),
  ],
];

const isNewGuess = (view) =>
  !view.hindrance && !view.guesses.some((guess) => guess.code.join() === view.tokens.join());

export function actions(view, kit) {
  if (view.phase === "dealing") {
    if (!view.cards.flat().includes(null)) return [{ label: _("Use this layout"), buttons: ["ok"] }];
    return kit.simulated ? [{ label: _("Shuffle and deal"), gestures: dealTheRest }] : [];
  }
  if (view.author === "computer" && view.awaiting !== "guess") return [];
  if (view.phase === "secret")
    return [{ label: _("Roll and seal the code"), buttons: ["die1", "die2", "die3", "die4", "ok"] }];
  if (view.awaiting === "clues") return [{ label: _("Choose the clues") }];
  return view.readers !== "computer" && isNewGuess(view) && !tokensMislead(view)
    ? [{ label: _("Check {code}", { code: view.tokens.join(" ") }), buttons: ["ok"] }]
    : [];
}

export const advice = (view) =>
  view.excuse && !freshNotice(view) ? [h("strong", {}, view.excuse), nextStep(view)] : nextStep(view);

function nextStep(view) {
  const byComputer = view.author === "computer";
  if (view.over) {
    const code = view.secret.join(" ");
    return view.phase === "won"
      ? _("You win! The code was {code}.", { code })
      : _("Not this time. The code was {code}.", { code });
  }
  if (view.phase === "dealing") return view.prompt;
  if (view.phase === "secret") {
    if (byComputer) return _("The computer is rolling the dice.");
    if (view.readers === "computer" && !view.rolled.every(Boolean))
      return _("You are the Author. The four dice make your secret code, and the computer will not look.");
    return view.rolled.every(Boolean)
      ? _("Press OK to seal the code.")
      : _("Choose who is the Author. The four dice make the secret code, which only the Author may see.");
  }
  const last = view.guesses[view.guesses.length - 1];
  const answer = last && `${answerTo(last)}. `;
  if (view.readers === "computer") {
    const step = view.awaiting === "clues" ? _("Choose four clues for the computer.") : view.prompt;
    return [view.thoughts.length ? null : answer, step, thinking(view)];
  }
  if (view.awaiting === "clues")
    return `${answer ?? ""}${byComputer ? _("The Author is choosing 4 clues") : _("Readers, look away while the Author chooses four clues.")}`;
  if (view.countdown || view.guided) return view.prompt;
  if (awaitsVotes(view)) return `${answer ?? ""}${_("Read the clues, and vote on your device.")}`;
  const awaitsRealClues = view.awaiting === null && view.clues.length <= view.guesses.length;
  if (awaitsRealClues && !isNewGuess(view))
    return `${answer ?? ""}${view.prompt.replace(/\.$/, "")}. ${_("The Author may tap the four clues, to show them here.")}`;
  const timeUp = view.hourglass_ms === 0 ? `${_("Time is up!")} ` : "";
  if (isNewGuess(view)) return `${timeUp}${view.prompt}.`;
  if (view.hindrance && view.hindrance !== "token_missing") return `${timeUp}${view.prompt}.`;
  if (!view.hindrance)
    return `${timeUp}${answer}${view.clues ? _("Look at the new clues, and move a token.") : _("Move a token, and press OK again.")}`;
  if (!view.clues)
    return `${timeUp}${view.prompt}. ${_("Put a token on one card in each row: drag it, or click the card.")}`;
  return `${timeUp}${_("Each clue on the right hints at one card of its row. Click that card in each row.")}`;
}

function turnout({ voted, voters, votes_hidden: areHidden }) {
  const words = _("Voted: {voted} of {voters}", { voted, voters });
  return h("strong.turnout", {}, words, areHidden && voted > 0 && h("small", {}, _("The votes are hidden.")));
}

export function panel(view) {
  const turn = (guess) =>
    h(
      "li",
      {},
      guess && [h("span.code", {}, guess.code.join(" ")), h("span.envelopes", {}, envelopes(guess))],
    );
  return [
    view.secret &&
      h(
        "p.revealed",
        {},
        _("The code was"),
        h(
          "span.pieces",
          {},
          view.secret.map((digit, row) => token(view, row, `${digit}`)),
        ),
      ),
    view.voters > 0 && !view.over && turnout(view),
    h(
      "ol.turns",
      {},
      range(view.turns).map((index) => turn(view.guesses[index])),
    ),
    view.flag !== "none" &&
      !view.over &&
      h(
        "span",
        {},
        icon("flag"),
        " ",
        view.flag === "ready" ? _("The flag is ready") : _("The flag has been used."),
      ),
    view.possible !== null && h("strong", {}, _("Possible: {count}", { count: view.possible })),
    view.tally && h("strong", {}, `${_("Won")}: ${view.tally.won} · ${_("Lost")}: ${view.tally.lost}`),
  ];
}
