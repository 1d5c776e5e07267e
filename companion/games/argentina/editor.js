// The deck editor: the deck's name, its four rows of cards, its Author cards and its ending.

import { field, h, instead, show, showChanges } from "/static/dom.js";
import { fileButton } from "/static/file-button.js";
import { icon } from "/static/icons.js";
import { image } from "/static/pictures.js";
import { wordsOf } from "/static/words.js";
import { TOKENS } from "./cards.js";
import { openCard } from "./editor-card.js";
import { addPictures, picturesIn } from "./editor-pictures.js";
import { makeSaving } from "./editor-saving.js";

const _ = wordsOf("argentina");
const PLAY_ALONE = { author: "computer", readers: "people", candid: "yes" };
const PLAY_TOGETHER = { author: "person", readers: "people", dice: "buttons" };
const ON_SCREEN = { cards: "plain", pictures: "screen", deal: "yes" };

export async function openEditor(main, table) {
  const saving = makeSaving(table, draw);
  const { edit, savedInput, tell } = saving;
  const advice = h("div.advice");
  const sample = h("p.sample");
  const tiles = Object.fromEntries([...TOKENS, "clue"].map((row) => [row, h("ul.tiles")]));
  let lastRow = TOKENS[0];

  function draw(deck) {
    document.title = deck.title || table.name;
    showChanges(advice, adviceOn(deck));
    show(sample, deck.sample_ending && [h("strong", {}, _("For example:")), " ", deck.sample_ending]);
    for (const [row, list] of Object.entries(tiles))
      showChanges(list, deck.cards.filter((card) => card.row === row).map(tile));
  }

  function tile({ row, name, url, is_served: isServed }) {
    return h(
      "li",
      {},
      h(
        "button.tile",
        { onclick: () => openCard(saving, { row, name }) },
        url ? image({ url, description: "" }) : icon(row === "clue" ? "envelope" : row),
        h("span", {}, name),
        !isServed && h("small", {}, _("no clue yet")),
      ),
    );
  }

  function adviceOn(deck) {
    const play = (options) => () => table.start({ ...ON_SCREEN, ...options }, "deck").catch(saving.complain);
    const unserved = deck.cards.filter((card) => !card.is_served).map((card) => card.name);
    const isPlayable = deck.lacks.length === 0;
    return [
      h("h2", {}, isPlayable ? _("It can be played.") : _("What it still needs")),
      h(
        "ul",
        {},
        [...deck.lacks, ...deck.remarks].map((words) => h("li", {}, words)),
        unserved.length > 0 &&
          h("li.unserved", {}, _("No clue points to: {cards}.", { cards: unserved.join(", ") })),
      ),
      h(
        "div.fields",
        {},
        deck.computer_plays &&
          h("button.main", { id: "play-alone", onclick: play(PLAY_ALONE) }, _("Play alone")),
        isPlayable &&
          h("button.main", { id: "play-together", onclick: play(PLAY_TOGETHER) }, _("Play together")),
        unserved.length > 0 &&
          h("button", { id: "suggest", onclick: takeSuggestions }, _("Suggest keywords for them")),
        isPlayable &&
          h("a", { id: "export", href: table.exportAddress }, _("Save it as a zip, for another table")),
      ),
    ];
  }

  async function takeSuggestions() {
    const countBare = () => saving.deck.cards.filter((card) => card.keywords.length === 0).length;
    const before = countBare();
    if (await edit({ do: "take-suggestions" }))
      tell(
        _("Cards that got keywords: {count}. Touch any card to choose others.", {
          count: before - countBare(),
        }),
      );
  }

  function adding(row) {
    const lines = h("textarea", { id: `add-${row}`, rows: 1, onkeydown: submitOnEnter });

    // What has been typed and not yet added outlives a reload.
    const kept = `sobremesa-new-cards ${table.name} ${row}`;
    lines.value = sessionStorage.getItem(kept) ?? "";
    addEventListener("pagehide", () => sessionStorage.setItem(kept, lines.value));

    function submitOnEnter(event) {
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      addLines();
    }

    async function addLines() {
      const typed = lines.value;
      lines.value = "";
      if (typed.trim() && !(await edit({ do: "add-list", row, lines: typed }))) lines.value = typed;
    }

    const choosing = { id: `pictures-${row}`, accept: "image/*,.heic", multiple: true };
    return h(
      "form.fields",
      { onsubmit: instead(addLines) },
      row !== "clue" && [
        field(_("A new card, or a list with one on each line"), lines),
        h("button.main", { id: `add-${row}-cards` }, _("Add")),
      ],
      fileButton(_("Add pictures"), choosing, (files) => addPictures(saving, row, files)),
    );
  }

  function section(row, ...heading) {
    const attributes = {
      id: `row-${row}`,
      onpointerdown: () => (lastRow = row),
      onfocusin: () => (lastRow = row),
      ondragover: instead(() => {}),
      ondrop: instead((event) => addPictures(saving, row, picturesIn(event.dataTransfer))),
    };
    return h(
      `section.sheet.deck-row.${row === "clue" ? "plain" : `tone-${row}`}`,
      attributes,
      heading,
      tiles[row],
      adding(row),
    );
  }

  function rowSection(row, at) {
    const name = savedInput(
      h("input", { id: `name-${row}`, maxlength: 24 }),
      (deck) => deck.row_names[at],
      (typed) => ({ do: "name-row", row, name: typed }),
    );
    return section(
      row,
      h(
        "div.row-name",
        {},
        h("span.piece", {}, icon(row)),
        field(_("Row {letter}", { letter: "ABCD"[at] }), name),
      ),
    );
  }

  const about = (key, control) =>
    savedInput(
      control,
      (deck) => deck[key] || (key === "title" ? table.name : ""),
      (typed, seen) => ({ do: "describe", [key]: typed, seen: { [key]: seen } }),
    );

  const page = [
    h(
      "section.sheet",
      {},
      h("h1", {}, field(_("The deck's name"), about("title", h("input", { id: "title", maxlength: 60 })))),
      h(
        "p",
        {},
        _(
          "A deck has four rows of cards, such as who, where, when and what. One card of each is the secret.",
        ),
      ),
      advice,
    ),
    TOKENS.map(rowSection),
    h(
      "section.sheet.deck-ending",
      {},
      h("h2", {}, _("The ending")),
      field(
        _(
          "A sentence with four gaps. Write ___ for each row in turn, or [A], [B], [C] and [D] in any order.",
        ),
        about("ending", h("textarea", { id: "ending", rows: 2, maxlength: 1000 })),
      ),
      sample,
      field(
        _("The true story, which is told after it"),
        about("story", h("textarea", { id: "story", rows: 3, maxlength: 1000 })),
      ),
    ),
    section(
      "clue",
      h("h2", {}, _("Author cards")),
      h("p", {}, _("You need none: our 60 are the clues. To use your own, add at least 32 pictures.")),
    ),
  ];
  await saving.look();
  main.replaceChildren(...page.flat(), saving.outcome);

  // A picture that misses its row must not take the page's place.
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => event.dataTransfer.files.length > 0 && event.preventDefault());
  addEventListener("paste", (event) => {
    const files = picturesIn(event.clipboardData);
    const isText = event.clipboardData.getData("text/plain") !== ""; // a spreadsheet offers its cells as both
    if (files.length > 0 && !isText && !document.querySelector("dialog")) addPictures(saving, lastRow, files);
  });
}
