// The history part of the teacher's page.

import { h, table } from "./dom.js";
import { ask } from "./link.js";
import { _ } from "./words.js";

export async function historyContent(change) {
  const content = await ask("/api/teacher/history").then(
    (history) => listing(history, change),
    (error) => h("p.complaint", {}, error.message),
  );
  return [h("h2", {}, _("History")), content];
}

function listing({ games, totals }, change) {
  if (!games.length) return h("p", {}, _("No game has ended yet."));
  const erase = () =>
    confirm(_("Erase every game that has ended? This cannot be undone.")) && change("/history", "DELETE");
  const results = (counts) => counts.map(([result, count]) => `${result}: ${count}`).join(", ");
  const title = (game) => [game.game, game.file].filter(Boolean).join(" · ");
  const result = (game) =>
    game.finished ? h("a", { href: `/review?game=${game.number}` }, game.result) : game.result;
  return [
    table(
      [_("Game"), _("Level"), _("Team"), _("Results")],
      totals.map((row) => [row.game, row.level, row.team, results(row.results)]),
    ),
    h("h3", {}, _("Latest games")),
    table(
      [_("Started"), _("Result"), _("Game"), _("Level"), _("Team")],
      games.map((game) => [game.started, result(game), title(game), game.level, game.team]),
    ),
    h(
      "div.fields",
      {},
      h("a", { href: "/api/teacher/history.csv" }, _("Export CSV")),
      h(
        "a",
        { href: "/api/teacher/history.csv?semicolons" },
        _("Export CSV for an Excel with decimal commas"),
      ),
      h("button", { id: "erase", onclick: erase }, _("Erase history")),
    ),
  ];
}
