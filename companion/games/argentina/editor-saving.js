// Saves the editor's changes as they are made, and keeps its fields in step with the stored deck.

import { h, show } from "/static/dom.js";

const TYPING_PAUSE_MS = 700;
const TOLD_MS = 10000;

/** `onDeck` is called with each description of the deck that the table gives. */
export function makeSaving(table, onDeck) {
  const outcome = h("p.outcome.with-button", { role: "status" });
  const fields = new Set();
  let forget;

  const saving = {
    outcome,
    deck: null,
    /** The card whose sheet is open, as {row, name, draw, complain}. */
    opened: null,
    look: () => send(() => []),
    edit,
    savedInput,
    tell,
    complain: (error) => (saving.opened ? saving.opened.complain(error.message) : tell(error.message, true)),
  };

  function tell(words, isComplaint = false) {
    outcome.classList.toggle("complaint", isComplaint);
    show(outcome, words);
    clearTimeout(forget);
    // A complaint stays until the next change, because she may have looked away.
    if (!isComplaint) forget = setTimeout(() => show(outcome), TOLD_MS);
  }

  /** A card that is renamed or moved is followed to its new name. */
  function send(compose) {
    let sheet, target, hasEdits;
    function message() {
      const edits = compose();
      hasEdits = edits.length > 0;
      sheet = saving.opened;
      target = sheet && { row: sheet.row, name: sheet.name };
      for (const { to } of edits.filter((it) => it.to && it.name === target?.name))
        target = { row: to.row ?? target.row, name: to.name?.trim().replace(/\s+/g, " ") ?? target.name };
      return { edits, asked: target };
    }
    return table.send(message, (deck) => {
      if (sheet) Object.assign(sheet, target);
      if (hasEdits && outcome.classList.contains("complaint")) tell(null); // it has been put right
      saving.deck = deck;
      onDeck(deck);
      if (sheet && sheet === saving.opened) sheet.draw(deck);
      fields.forEach((it) => it.follow(deck));
    });
  }

  /** Each is an edit, or a function that gives one. It answers whether they were made. */
  function edit(...edits) {
    const compose = () => edits.map((it) => (typeof it === "function" ? it() : it));
    return send(compose).then(
      () => true,
      (error) => {
        saving.complain(error);
        return false;
      },
    );
  }

  /**
   * `stored(deck)` gives its value on the table. `editFor(typed, seen)` gives the edit that changes it, where
   * `seen` lists the values that this page has last shown or sent, and so may write over.
   */
  function savedInput(control, stored, editFor) {
    let timer;
    let [lastStored, lastSent] = ["", ""];
    let isUnsaved = false;

    function editTo(typed) {
      const seen = [lastStored, lastSent, typed]; // an edit may arrive twice, or before the last is answered
      lastSent = typed;
      return editFor(typed, seen);
    }

    async function save(isFinished) {
      clearTimeout(timer);
      if (!isUnsaved) return;
      const typed = control.value;
      const change = () => editTo(typed);
      // Half-way through a word, a name may be empty or another's. That is no mistake yet.
      const quietly = () =>
        send(() => [change()]).then(
          () => true,
          () => false,
        );
      const isSaved = await (isFinished ? edit(change) : quietly());
      if (isSaved) lastStored = stored(saving.deck) ?? typed;
      if (isSaved && control.value === typed) isUnsaved = false;
      control.setAttribute("aria-invalid", isFinished && !isSaved);
    }

    const field = {
      follow(deck) {
        const value = stored(deck);
        if (isUnsaved || value === undefined) return;
        // The table tidies spaces away, and must not take the one that has just been typed.
        if (document.activeElement === control && value === lastStored) return;
        control.value = value;
        lastStored = lastSent = value;
      },
      leave() {
        if (isUnsaved) table.sendOnLeaving(editTo(control.value));
      },
    };
    control.addEventListener("input", () => {
      isUnsaved = true;
      clearTimeout(timer);
      timer = setTimeout(() => save(false), TYPING_PAUSE_MS);
    });
    control.addEventListener("change", () => save(true));
    control.addEventListener("dismissed", () => save(true).then(() => fields.delete(field)));
    fields.add(field);
    return control;
  }

  addEventListener("pagehide", () => fields.forEach((it) => it.leave()));
  // Another tab may have changed the deck meanwhile.
  addEventListener("focus", () => saving.look().catch(saving.complain));
  return saving;
}
