// What the phone that is the buttons can do besides play: add a phone, and whatever is the owner's.

import { h, show } from "./dom.js";
import { bringIntoView, pinForm, send } from "./remote-send.js";
import { _ } from "./words.js";

export function makeMore() {
  const choices = h("div.stacked");
  const note = h("div");
  const asksPin = h("div");
  const element = h(
    "details.sheet",
    { id: "more" },
    h("summary", {}, _("Phones and settings")),
    choices,
    note,
    asksPin,
  );
  let view;

  /** On a locked table, the PIN comes first. */
  const managing = (work) => () => {
    const close = () => show(asksPin);
    function goOn() {
      close();
      work();
    }
    if (view.may_manage) return work();
    asksPin.replaceChildren(pinForm(goOn, close));
    bringIntoView(asksPin);
  };
  const button = (id, onclick, label) => h("button", { id, onclick }, label);
  const openTeachersPage = async () => (await send("teacher")) && location.assign("/teacher");

  function guestsNote() {
    if (view.is_claiming)
      return h(
        "p",
        { role: "status" },
        _("Within two minutes, unplug the table and plug it in again. This phone is then the owner's."),
      );
    return [
      h("p", {}, _("This phone can play. The settings need the owner's phone.")),
      button("claim", () => send("claim"), _("The owner's phone is lost")),
    ];
  }

  function update(newest) {
    view = newest;
    const isGuest = !view.may_manage && !view.is_locked;
    show(
      choices,
      button("invite", () => send("invite"), _("Add a phone")),
      !isGuest && [
        button("teacher", managing(openTeachersPage), _("Teacher's page")),
        button(
          "set-up",
          managing(() => send("set-up", { step: "language" })),
          _("Set-up"),
        ),
        view.phones > 1 &&
          button(
            "forget",
            managing(() => send("forget")),
            _("Forget the other phones"),
          ),
      ],
    );
    show(note, isGuest && guestsNote());
  }
  return { element, update };
}
