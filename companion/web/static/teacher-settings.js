// The table's settings on the teacher's page: its language, backups, and the broker of many tables.

import { field, fold, h, instead, select } from "./dom.js";
import { fileButton } from "./file-button.js";
import { _ } from "./words.js";

export function languageForm(choices, change) {
  const onchange = ({ target }) => change("/choices", "POST", { language: target.value });
  return [
    h("h2", {}, _("This table")),
    h(
      "div.fields",
      {},
      field(
        _("Language"),
        select(Object.entries(choices.languages), choices.language, { id: "language", onchange }),
      ),
    ),
  ];
}

export function classroomForm(classroom, change, lookAgain) {
  const input = (name, more) =>
    h("input", {
      id: `classroom-${name}`,
      name,
      value: classroom[name],
      autocomplete: "off",
      "data-draft": "",
      ...more,
    });
  function join({ target }) {
    const { password, ...given } = Object.fromEntries(new FormData(target));
    change("/classroom", "POST", password ? { ...given, password } : given, { form: target }).then(() =>
      setTimeout(lookAgain, 1000),
    );
  }
  const form = h(
    "form",
    { onsubmit: instead(join) },
    h("p", {}, _("Join a broker, and one page shows every table. Leave its address empty to leave.")),
    h(
      "div.fields",
      {},
      field(_("Broker"), input("broker", { placeholder: "192.168.1.20:1883" })),
      field(_("This table's name"), input("name", { maxlength: 40 })),
      field(_("User name"), input("username")),
      field(_("Password"), input("password", { type: "password", autocomplete: "new-password" })),
      h("button.main", { id: "join" }, _("Join")),
    ),
    h("p", { id: "classroom-news", role: "status" }, classroom.news),
  );
  return fold("many-tables", _("Many tables on one page (MQTT)"), form);
}

export function backupForm(change) {
  function restored(answer) {
    const words = _("Restored. What it replaced is kept on the table's card.");
    return answer.kept_own_pin ? `${words} ${_("The backup's PIN was left out.")}` : words;
  }
  function restore([file]) {
    const question = _("Replace this table's games, tags, decks and preferences with those in {file}?", {
      file: file.name,
    });
    if (confirm(question))
      change(`/restore/${encodeURIComponent(file.name)}`, "POST", file, { done: restored });
  }
  return [
    h("h2", {}, _("Backup")),
    h("p", {}, _("A backup from this page leaves out the game in play, the classroom's login and the PIN.")),
    h(
      "div.fields",
      {},
      h("a", { href: "/api/teacher/backup.zip" }, _("Save a backup")),
      fileButton(_("Restore a backup"), { id: "restore", accept: ".zip" }, restore),
    ),
  ];
}
