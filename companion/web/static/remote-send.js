// What the phone that is the buttons asks of the table, and what it is told when that is refused.

import { field, h, instead, show } from "./dom.js";
import { ask } from "./link.js";
import { _ } from "./words.js";

export const API = "/api/remote";
const COMPLAINT_MS = 6000;
const STALE_MS = 3000;

export const complaint = h("p.complaint.refused", { id: "complaint", role: "alert" });
let forgetComplaint;
let sent = Promise.resolve();

export function complain(error) {
  show(complaint, error.message);
  clearTimeout(forgetComplaint);
  forgetComplaint = setTimeout(() => show(complaint), COMPLAINT_MS);
  return false;
}

/** Requests go in order. One that has waited too long no longer means what it did. It gives false if refused. */
export function send(route, message = {}) {
  const madeMs = performance.now();
  sent = sent
    .then(() => {
      if (performance.now() > madeMs + STALE_MS) throw new Error(_("The table is not answering."));
      return ask(`${API}/${route}`, "POST", message);
    })
    .catch(complain);
  return sent;
}

export function pinField(id) {
  return h("input", {
    id,
    type: "password",
    inputmode: "numeric",
    autocomplete: "off",
    maxlength: 8,
    required: true,
  });
}

/** It goes to the middle of the screen, because the eight buttons cover the foot of the page. */
export function bringIntoView(holder) {
  holder.querySelector("input").focus({ preventScroll: true });
  holder.scrollIntoView({ block: "center" });
}

/** `onOpened` is called once the PIN has been found right. */
export function pinForm(onOpened, onCancel) {
  const input = pinField("pin");
  async function offer() {
    const pin = input.value;
    input.value = "";
    if (await send("pin", { pin })) onOpened();
  }
  return h(
    "form.sheet.pin",
    { onsubmit: instead(offer) },
    field(_("The teacher's PIN"), input),
    h(
      "div.stacked",
      {},
      h("button.main", { id: "unlock" }, _("Unlock")),
      h("button", { id: "cancel-pin", type: "button", onclick: onCancel }, _("Cancel")),
    ),
  );
}
