// A button that asks for files. The browser's own would speak the browser's language, and not the page's.

import { h } from "./dom.js";

/** `take` is called with the files that were chosen, if there are any. */
export function fileButton(label, attributes, take) {
  function onchange({ target }) {
    const files = [...target.files];
    target.value = ""; // or else choosing the same file again would do nothing
    if (files.length > 0) take(files);
  }
  return h("label.file-button", {}, label, h("input", { type: "file", ...attributes, onchange }));
}
