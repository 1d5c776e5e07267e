// The teacher's page makes a deck from real cards: tap one, choose its row, photograph it and name it.

import { field, h, instead, select } from "/static/dom.js";
import { fileButton } from "/static/file-button.js";
import { image } from "/static/pictures.js";
import { wordsOf } from "/static/words.js";
import { TOKENS, rowName } from "./cards.js";

const _ = wordsOf("argentina");
const LEAST_IN_A_ROW = 6;
const ROWS = [...TOKENS, "clue"];

/** What has been given so far outlives each redrawing of the page. */
const draft = { newDeck: "", row: TOKENS[0], image: "", uploaded: null };

const nameOfRow = (own, row) =>
  row === "clue" ? _("Author card") : rowName(draft.newDeck ? {} : own, TOKENS.indexOf(row));

function counts(own) {
  const cards = draft.newDeck ? [] : (own.own_cards ?? []);
  const countIn = (row) => cards.filter((card) => card.row === row).length;
  const isPlayable = TOKENS.every((row) => countIn(row) >= LEAST_IN_A_ROW);
  return h(
    "p",
    { id: "own-counts" },
    h("strong", {}, draft.newDeck || own.title, ". "),
    ROWS.map((row) => `${nameOfRow(own, row)}: ${countIn(row)}`).join(" · "),
    ". ",
    isPlayable ? _("It can be played.") : _("Each of the four rows needs six cards."),
  );
}

function opening(own, tags) {
  const name = h("input", { id: "new-deck", maxlength: 24, required: true, "data-draft": "" });
  const begin = (newDeck) => {
    draft.newDeck = newDeck;
    tags.begin();
  };
  return [
    h(
      "p",
      {},
      _("Any cards will do, the box's too. Put a sticker on each, then tap, photograph and name it."),
    ),
    h(
      "form.fields",
      { onsubmit: instead(() => begin(name.value.trim() || _("My cards"))) },
      field(_("Name of the new deck"), name),
      h("button", { id: "begin-deck" }, _("Begin a deck")),
      own.is_own &&
        h(
          "button",
          { id: "add-cards", type: "button", onclick: () => begin("") },
          _("Add cards to {deck}", { deck: own.title }),
        ),
    ),
  ];
}

/** A card that is taken back can be tapped and named again, which mends any slip in it. */
function takingBack(own, send) {
  const cards = draft.newDeck ? [] : [...(own.own_cards ?? [])].reverse();
  const which = select(
    cards.map((card, at) => [`${at}`, `${card.name} (${nameOfRow(own, card.row)})`]),
    "0",
    { id: "own-mistake" },
  );
  return (
    cards.length > 0 &&
    h(
      "div.fields",
      {},
      field(_("A mistake in a card?"), which),
      h(
        "button",
        { id: "remove-card", onclick: () => send({ remove: cards[which.value] }) },
        _("Take it back"),
      ),
    )
  );
}

function waiting(own, tags, send) {
  return [
    h("p", { role: "status" }, h("strong", {}, _("Hold the next card on the reader."))),
    h("p.complaint", { role: "alert" }, tags.objection),
    h(
      "div.fields",
      {},
      h("button", { id: "stop-cards", onclick: tags.stop }, _("Stop for now")),
      tags.simulatedTap,
    ),
    takingBack(own, send),
  ];
}

function cardForm(own, tags, send, keepPictures) {
  const rows = ROWS.map((row) => [row, nameOfRow(own, row)]);
  const row = select(rows, draft.row, { id: "own-row", "data-draft": "" });
  const name = h("input", { id: "own-name", maxlength: 60, autocomplete: "off", "data-draft": "" });
  const note = h("input", { id: "own-note", maxlength: 300, autocomplete: "off", "data-draft": "" });
  const preview = h("span.photo", {}, draft.image && image({ url: `/${draft.image}`, description: "" }));

  function takePhoto(files) {
    draft.uploaded = keepPictures(files, ([kept]) => {
      draft.image = kept;
      preview.replaceChildren(image({ url: `/${kept}`, description: "" }));
    });
  }

  async function save({ target }) {
    await draft.uploaded;
    const card = { row: row.value, name: name.value, note: note.value, image: draft.image };
    draft.row = row.value;
    document.activeElement.blur(); // or a reader that types would type into the field
    await send({ card: { ...card, new_deck: draft.newDeck } }, target, () => {
      Object.assign(draft, { newDeck: "", image: "" });
    });
  }

  const camera = { id: "own-photo", accept: "image/*", capture: "environment" };
  return h(
    "form",
    { onsubmit: instead(save) },
    h("p", { role: "status" }, h("strong", {}, _("Got it. What card is it?"))),
    h("p.complaint", { role: "alert" }, tags.objection),
    h(
      "div.fields",
      {},
      field(_("Row"), row),
      fileButton(_("Take a photo"), camera, takePhoto),
      preview,
      field(_("Name"), name),
      field(_("Note, if you like"), note),
    ),
    h(
      "div.fields",
      {},
      h("button.main", { id: "save-card" }, _("Keep this card")),
      h("button", { id: "other-card", type: "button", onclick: tags.begin }, _("Tap another instead")),
      h("button", { type: "button", onclick: tags.stop }, _("Stop for now")),
    ),
  );
}

export function ownCardsForm(own, send, keepPictures, tags) {
  return h(
    "section",
    {},
    h("h2", { id: "own-cards" }, _("Tag other cards")),
    tags.state ? counts(own) : opening(own, tags),
    tags.state === "awaited" && waiting(own, tags, send),
    tags.state === "tapped" && cardForm(own, tags, send, keepPictures),
  );
}
