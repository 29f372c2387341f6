// Texts in the player's language. The English text is in the code, and is the key to the others.
//
// Each text is a whole sentence or label, as languages order their parts differently.

/** English needs no catalogue. routes.py makes the others. */
export const ENGLISH = { language: "en", messages: {}, cards: {}, suits: {} };

export let catalogue = ENGLISH;

export function useCatalogue(next) {
  catalogue = next;
}

/** The text in the player's language, with its {placeholders} filled in. */
export const t = (text, words) => fill(translationOf(text) ?? text, words);

/** As `t`, in the form that the language uses for `count`, which fills {count}. */
export function tn(singular, plural, count, words) {
  const form = catalogue.plural_forms?.[count < 100 ? count : 100 + (count % 100)];
  const text = translationOf(singular)?.[form] ?? (count === 1 ? singular : plural);
  return fill(text, { ...words, count });
}

/** Marks a text for the catalogues where it is written, for `t` to translate later. */
export const later = (text) => text;

/** Sentences in a row. Scripts with a full stop of their own put no space after it. */
export const paragraph = (...sentences) =>
  sentences.filter(Boolean).join(" ").replaceAll("。 ", "。");

const translationOf = (text) =>
  Object.hasOwn(catalogue.messages, text) ? catalogue.messages[text] : undefined;

function fill(text, words) {
  const filled = text.replace(/\{(\w+)\}/g, (_, name) => words[name]);
  // A sentence may start with a card's article.
  return text.startsWith("{card}") ? filled[0].toUpperCase() + filled.slice(1) : filled;
}
