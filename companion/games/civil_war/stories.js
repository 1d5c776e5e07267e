// The women's stories that go with the last moves. The table says which are in sight.

import { h } from "/static/dom.js";
import { enlargeable } from "/static/pictures.js";
import { wordsOf } from "/static/words.js";
import { womanAt } from "./spaces.js";

const _ = wordsOf("civil-war");

/** One that has stayed from the player's move says so, or it would be taken for the computer's. */
function told(view, place) {
  const woman = womanAt(view, place);
  const where = place === view.earlier_story ? _("Your move, {place}", { place }) : place;
  return [h("strong", {}, `${where} · ${woman.title}`), ". ", woman.notes];
}

export const stories = (view) =>
  view.stories.map((place) =>
    h("div.story", {}, enlargeable(womanAt(view, place)), h("p", {}, told(view, place))),
  );

/** The projector has room for one, and the player's own comes first. */
export function firstStory(view) {
  const place = view.stories?.[0];
  return place && h("small.her-story", {}, told(view, place));
}
