// Pages speak the table's language, from the same gettext catalogue as the OLED.

let catalogue = {};
let spoken = null;

export function _(english, fields = {}) {
  const template = Object.hasOwn(catalogue, english) ? catalogue[english] : english;
  return template.replace(/\{(\w+)\}/g, (_whole, name) => fields[name]);
}

/** True if the language has changed, and so the page must be built again. */
export async function speak(language) {
  if (language === spoken) return false;
  catalogue = await (await fetch(`/api/words/${language}`)).json();
  document.documentElement.lang = spoken = language;
  return true;
}
