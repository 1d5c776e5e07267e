// Pictures for the editor, one or two hundred at a time.

import { keepPicture } from "/static/photos.js";
import { wordsOf } from "/static/words.js";

const _ = wordsOf("argentina");
const MOST_NAMED = 3;

export const picturesIn = (transfer) => [...(transfer?.files ?? [])];

/** Each is stored as soon as it has arrived, and one that is refused does not stop the rest. */
export async function addPictures(saving, row, files) {
  const refusals = [];
  const holdPage = (event) => event.preventDefault();
  addEventListener("beforeunload", holdPage);
  const namesBefore = saving.deck.cards.map((card) => card.name);
  const added = [];
  for (const [at, file] of files.entries()) {
    saving.tell(_("Picture {number} of {count}…", { number: at + 1, count: files.length }));
    const kept = await keepPicture(file).catch((error) => void refusals.push(error.message));
    if (!kept) continue;
    if (!(await saving.edit({ do: "add-picture", row, file: file.name, image: kept }))) break;
    added.push(kept);
  }
  removeEventListener("beforeunload", holdPage);
  const wasCutShort = added.length + refusals.length < files.length; // and the table has said why
  if (files.length === 0 || wasCutShort) return;
  const count = _("Pictures added: {added} of {count}.", { added: added.length, count: files.length });
  const isNew = (card) => added.includes(card.image) && !namesBefore.includes(card.name);
  const newCards = saving.deck.cards.filter(isNew).map((card) => card.name);
  const isNews = newCards.length > 0 && newCards.length < added.length; // the others went to cards by their names
  const made = isNews ? [_("These became new cards: {cards}.", { cards: newCards.join(", ") })] : [];
  saving.tell([count, ...made, ...refusals.slice(0, MOST_NAMED)].join(" "), refusals.length > 0);
}
