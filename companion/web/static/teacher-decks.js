// The teacher's decks and boards: the list, a new one, and files from elsewhere.

import { field, fold, h, instead, select } from "./dom.js";
import { fileButton } from "./file-button.js";
import { ask } from "./link.js";
import { openSheet } from "./sheet.js";
import { _ } from "./words.js";

const editorOf = (game, file) => `/teacher/edit?${new URLSearchParams({ game, name: file })}`;

export function materialContent(game, teacher) {
  const { name, material } = game;
  const content = [listed(game, teacher), material.examples && newOne(game, teacher), adding(game, teacher)];
  const heading = `${material.label} · ${game.title}`;
  return material.examples ? [h("h2", {}, heading), content] : fold(`${name}-files`, heading, content);
}

function listed({ name, material }, { change }) {
  function line(file) {
    const title = material.titles[file];
    const remove = () =>
      confirm(_("Remove {name}? This cannot be undone.", { name: title })) &&
      change(pathOf(name, file), "DELETE");
    return h(
      "li",
      {},
      material.examples ? h("a", { href: editorOf(name, file) }, title) : h("span", {}, title),
      h("button", { "aria-label": _("Remove {name}", { name: title }), onclick: remove }, _("Remove")),
    );
  }
  return material.files.length > 0 && h("ul.shelf", {}, material.files.map(line));
}

function newOne({ name, material }, { report }) {
  const drafted = (key) => ({ id: `${name}-new-${key}`, name: key, "data-draft": "" });
  const copies = Object.entries({ ...material.examples, ...material.titles });
  const sources = [
    ["", material.paste_hint ? _("Nothing, or the list below") : _("Nothing")],
    ...copies.map(([id, title]) => [id, _("A copy of {name}", { name: title })]),
  ];

  async function begin({ target }) {
    try {
      const made = await ask(
        `/api/teacher/games/${name}/editor`,
        "POST",
        Object.fromEntries(new FormData(target)),
      );
      location.assign(editorOf(name, made.name));
    } catch (error) {
      report(error.message, true);
    }
  }

  return h(
    "form",
    { onsubmit: instead(begin) },
    h("h3", {}, _("Make a new one")),
    h(
      "div.fields",
      {},
      field(_("Its name"), h("input", { ...drafted("title"), maxlength: 60, required: true })),
      field(_("Begin with"), select(sources, "", drafted("copy_of"))),
    ),
    material.paste_hint && field(material.paste_hint, h("textarea", { ...drafted("pasted"), rows: 3 })),
    h("div.fields", {}, h("button.main", { id: `${name}-new` }, _("Open the editor"))),
  );
}

const pathOf = (game, file) => `/games/${game}/files/${encodeURIComponent(file)}`;

function adding({ name, material }, { change, report }) {
  function askWhich(file, { question, answers }) {
    const choice = ([answer, words]) =>
      h(
        "button",
        {
          onclick: () => {
            sheet.close();
            change(`${pathOf(name, file.name)}?answer=${answer}`, "POST", file);
          },
        },
        words,
      );
    const sheet = openSheet("question", question, [
      h("p", {}, question),
      h("div.fields", {}, Object.entries(answers).map(choice)),
    ]);
  }

  function mayAdd(file) {
    const namesake = material.origins.includes(file.name.replace(/\.[^.]*$/, ""));
    return (
      !namesake ||
      confirm(
        _(
          "This replaces the {file} that was added before, and any change made to it here. Photos stay on the cards that are still in it.",
          { file: file.name },
        ),
      )
    );
  }

  function upload([file]) {
    if (file.size > material.most_bytes)
      report(
        _("{file} is too large: the limit is {count} MB.", {
          file: file.name,
          count: material.most_bytes / 1e6,
        }),
        true,
      );
    else if (mayAdd(file))
      change(pathOf(name, file.name), "POST", file, { onQuestion: (asked) => askWhich(file, asked) });
  }

  return h(
    "div.fields",
    {},
    fileButton(_("Add one from a file"), { id: `${name}-file` }, upload),
    h("small", {}, material.suffixes.join(", ")),
  );
}
