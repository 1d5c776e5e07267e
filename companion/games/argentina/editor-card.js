// One card's sheet in the editor: its name, note, picture and keywords, and the clues that point to it.

import { field, h, instead, select, show, showChanges } from "/static/dom.js";
import { fileButton } from "/static/file-button.js";
import { icon } from "/static/icons.js";
import { keepPicture } from "/static/photos.js";
import { image } from "/static/pictures.js";
import { openSheet } from "/static/sheet.js";
import { wordsOf } from "/static/words.js";
import { TOKENS } from "./cards.js";
import { picturesIn } from "./editor-pictures.js";

const _ = wordsOf("argentina");

export async function openCard(saving, { row, name }) {
  if (saving.opened) return;
  const complaint = h("p.complaint", { role: "alert" });
  const [photo, chips, suggestions, clues, ticks] = ["photo", "chips", "chips", "best-clues", "ticks"].map(
    (kind) => h(`div.${kind}`),
  );
  let sheet, shown;
  const card = {
    row,
    name,
    draw,
    complain: (words) => (sheet ? show(complaint, words) : saving.tell(words, true)),
  };
  const ofCard = (edit) => ({ row: card.row, name: card.name, ...edit });

  function edit(given) {
    show(complaint);
    return saving.edit(() => ofCard(given));
  }

  const change = (to) => edit({ do: "change", to });
  const addKeywords = (words) => edit({ do: "add-keywords", words });
  const dropKeyword = (word) => edit({ do: "drop-keyword", word });
  const text = (key, control) =>
    saving.savedInput(
      control,
      (deck) => (saving.opened === card ? deck.opened?.[key] : undefined),
      (typed, seen) => ofCard({ do: "change", to: { [key]: typed }, seen: { [key]: seen } }),
    );

  async function takePicture([file]) {
    if (!file) return;
    try {
      await change({ image: await keepPicture(file) });
    } catch (error) {
      show(complaint, error.message);
    }
  }

  function draw({ opened }) {
    if (!opened) return;
    shown = opened;
    show(
      photo,
      opened.url && [
        image({ url: opened.url, description: "" }),
        plainButton(_("Remove the picture"), () => change({ image: "" })),
      ],
    );
    showChanges(chips, opened.keywords.map(chip));
    showChanges(
      suggestions,
      opened.suggestions.length > 0 && h("span", {}, _("Suggested:")),
      opened.suggestions.map((word) => plainButton(`+ ${word}`, () => addKeywords(word))),
    );
    show(clues, opened.row !== "clue" && bestClues(opened));
    showChanges(ticks, opened.motifs.map(tick));
  }

  function chip(word) {
    const isIdle = shown.idle_keywords.includes(word);
    return h(
      `button.chip.${isIdle ? "idle" : ""}`,
      { type: "button", "aria-label": _("Remove {word}", { word }), onclick: () => dropKeyword(word) },
      word,
      isIdle && h("small", {}, _("no clue shows it")),
      icon("wrong"),
    );
  }

  const tick = ({ word, ticked_by: tickedBy }) =>
    h(
      "button",
      {
        type: "button",
        id: `motif-${word.replace(/\s/g, "-")}`,
        "aria-pressed": `${Boolean(tickedBy)}`,
        value: tickedBy,
        onclick: () => (tickedBy ? dropKeyword(tickedBy) : addKeywords(word)),
      },
      word,
    );

  async function remove() {
    if (!(await edit({ do: "remove" }))) return;
    sheet.close();
    const undo = () => {
      saving.tell(null);
      saving.edit({ ...shown, do: "add", keywords: shown.keywords.join(), motifs: null });
    };
    saving.tell([_("{name} is removed.", shown), " ", plainButton(_("Bring it back"), undo)]);
  }

  const typedWords = h("input", { id: "card-keywords", autocomplete: "off", autocapitalize: "none" });
  async function addTyped() {
    const words = typedWords.value;
    typedWords.value = "";
    if (words.trim() && !(await addKeywords(words))) typedWords.value = words;
  }

  const texts = [
    text("name", h("input", { id: "card-name", maxlength: 60, autocomplete: "off", value: name })),
    text("note", h("textarea", { id: "card-note", rows: 2, maxlength: 300 })),
  ];
  const ticking = h("details", {}, h("summary", {}, _("Tick what the clues can show")), ticks);
  const rows = [...TOKENS.map((token, at) => [token, saving.deck.row_names[at]]), ["clue", _("Author card")]];
  const content = h(
    "div",
    {
      onpaste: (event) => takePicture(picturesIn(event.clipboardData)),
      ondrop: instead((event) => takePicture(picturesIn(event.dataTransfer))),
    },
    h("h2", { tabindex: -1, autofocus: true }, _("A card")),
    complaint,
    h(
      "div.fields",
      {},
      field(_("Name"), texts[0]),
      field(
        _("Row"),
        select(rows, row, { id: "card-row", onchange: ({ target }) => change({ row: target.value }) }),
      ),
    ),
    h("small", {}, _("A card that moves to another row must have its sticker enrolled again.")),
    field(_("Note, if you like"), texts[1]),
    h(
      "div.fields",
      {},
      photo,
      fileButton(_("Choose a picture"), { id: "card-picture", accept: "image/*,.heic" }, takePicture),
      fileButton(
        _("Take a photo"),
        { id: "card-camera", accept: "image/*", capture: "environment" },
        takePicture,
      ),
    ),
    h("h3", {}, _("Keywords")),
    h("p", {}, _("They tell the computer which clues go with this card. Put the most telling one first.")),
    chips,
    suggestions,
    h(
      "form.fields",
      { onsubmit: instead(addTyped) },
      field(_("Words, with commas between them"), typedWords),
      h("button", { id: "add-keywords" }, _("Add")),
    ),
    clues,
    ticking,
    h("button.remove", { id: "remove-card", onclick: remove }, _("Remove this card")),
  );

  function onClose() {
    sheet = null;
    addTyped();
    texts.forEach((control) => control.dispatchEvent(new Event("dismissed")));
    saving.look().finally(() => (saving.opened = null));
  }

  saving.opened = card;
  await saving.look().catch(saving.complain);
  ticking.open = shown?.best_clues.length === 0 && shown.row !== "clue";
  if (shown) sheet = openSheet("card-sheet", name, content, onClose);
  else onClose();
}

const plainButton = (label, onclick) => h("button", { type: "button", onclick }, label);

const bestClues = ({ best_clues: best }) => [
  h("h3", {}, _("Its best clues")),
  best.length > 0 ? best.map(image) : h("p", {}, _("None yet. Add a keyword that a clue can show.")),
];
