// One click for each way to play.

import { field, h, select, show } from "./dom.js";
import { ask, gamePage } from "./link.js";
import { image } from "./pictures.js";
import { _ } from "./words.js";

export async function startChoices(send, onStarted = () => {}, api = "/api/table") {
  const games = await ask(`${api}/starts`);
  const complaint = h("p.complaint", { role: "alert" });
  const changed = Object.fromEntries(games.map((game) => [game.name, {}]));

  let isStarting = false;

  async function start(game, preset) {
    if (isStarting) return; // a second start would put the first into the history as abandoned
    isStarting = true;
    try {
      const options = changed[game.name];
      // A deck that has just been chosen here outranks the one that a card would fall back on.
      const chosen = game.material in options ? { [game.material]: options[game.material] } : {};
      const message = { game: game.name, options, preset: { ...preset.options, ...chosen } };
      if (await send(`${api}/start`, message)) onStarted();
    } catch (error) {
      show(complaint, error.message);
      complaint.scrollIntoView({ block: "nearest" });
    }
    isStarting = false;
  }

  async function ways(game) {
    const page = await gamePage(game.name);
    const posters = page.posters?.() ?? [];
    const presets = game.presets.length ? game.presets : [{ label: game.title, options: {} }];
    return presets.map((preset, index) => ({
      needsTags: Boolean(preset.needs_tags),
      card: h(
        "button.way",
        { id: `way-${game.name}-${index}`, onclick: () => start(game, preset) },
        h(
          "span.poster",
          { "aria-hidden": "true" },
          posters[index]?.map((url) => image({ url, description: "" })) ?? h("b", {}, [...game.title][0]),
        ),
        game.presets.length > 0 && h("small", {}, game.title),
        h("strong", {}, preset.label),
        h("span", {}, preset.blurb ?? page.blurb?.()),
      ),
    }));
  }

  // Every game's ways that need nothing but the screen come first.
  const allWays = (await Promise.all(games.map(ways))).flat();
  allWays.sort((one, other) => one.needsTags - other.needsTags);

  const optionField = (game, option) =>
    field(
      option.label,
      select(option.values, option.value, {
        onchange: ({ target }) => (changed[game.name][option.name] = target.value),
      }),
    );

  /** Once somebody has added a deck of their own, the choice of deck is no rarity. */
  const isInSight = (game, option) => game.has_own_files && option.name === game.material;
  const inSight = games.flatMap((game) =>
    game.options.filter((option) => isInSight(game, option)).map((option) => optionField(game, option)),
  );

  const options = (game) =>
    h(
      "fieldset.fields",
      {},
      h("legend", {}, game.title),
      game.options.filter((option) => !isInSight(game, option)).map((option) => optionField(game, option)),
      // A card sets some options itself. This takes them all as they are shown.
      h("button.main", { id: `start-${game.name}`, onclick: () => start(game, { options: {} }) }, _("Start")),
    );

  return h(
    "div.start",
    {},
    inSight.length > 0 && h("div.fields", {}, inSight),
    h(
      "div.ways",
      {},
      allWays.map((way) => way.card),
    ),
    complaint,
    h("p", {}, h("a", { href: "/teacher#decks" }, _("Make a game about a topic of your own"))),
    h("details", {}, h("summary", {}, _("Level and other options")), games.map(options)),
  );
}
