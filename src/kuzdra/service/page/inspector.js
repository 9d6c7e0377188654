// The chosen word: its tag, its other readings in this sentence, and a reading's paradigm.

import { ask, byId, element, errorLine, latest } from "./common.js";
import { describe, partOfSpeech, percent } from "./labels.js";
import { paradigmTables, sharedFeatures } from "./paradigm.js";

const MOST_READINGS = 5;

/** Takes a token with its sentence and its place there, or null to close. */
export function inspect(choice) {
  byId("inspector").classList.toggle("open", choice !== null);
  fill(choice);
}

const fill = latest(
  async (choice) => {
    if (choice === null) return [];
    const [alternatives, analyses] = await Promise.all([
      ask("alternatives", choice.sentence, { token: choice.place }),
      ask("analyze", choice.token.form, { paradigm: true }),
    ]);
    return [...heading(choice.token), ...readings(alternatives, analyses)];
  },
  (parts) => byId("word").replaceChildren(...parts),
  (error) => byId("word").replaceChildren(errorLine(error)),
);

function badge(upos) {
  const made = element("span", { className: "badge" }, partOfSpeech(upos));
  made.dataset.upos = upos;
  return made;
}

function heading(token) {
  const feats = Object.entries(token.feats).map((pair) => pair.join("="));
  const lemma = element(
    "p",
    { className: "lemma" },
    badge(token.upos),
    " ",
    element("b", {}, token.lemma),
  );
  if (!token.is_known)
    lemma.append(" ", element("span", { className: "quiet" }, "not in the dictionary"));
  return [
    element("h2", {}, token.form),
    lemma,
    element("code", {}, [token.upos, ...feats].join(" ")),
  ];
}

function readings(alternatives, analyses) {
  const paradigm = element("div", { id: "paradigm" });
  const buttons = alternatives.slice(0, MOST_READINGS).map((reading) => {
    const button = readingButton(reading);
    button.addEventListener("click", () => {
      for (const other of buttons) other.ariaPressed = String(other === button);
      paradigm.replaceChildren(...formsOf(reading, analyses));
    });
    return button;
  });
  buttons[0]?.click();
  return [element("h3", {}, "Readings in this sentence"), ...buttons, paradigm];
}

function readingButton(reading) {
  return element(
    "button",
    { type: "button", className: "reading" },
    element("span", {}, element("b", {}, reading.lemma), " ", badge(reading.upos)),
    element(
      "span",
      { className: "share" },
      element("progress", { value: reading.probability }),
      percent(reading.probability),
    ),
    element("span", { className: "quiet" }, describe(reading.feats)),
  );
}

/** The paradigm of the analysis that is most like a reading. */
function formsOf(reading, analyses) {
  const likeness = (analysis) =>
    100 * Number(analysis.lemma.toLowerCase() === reading.lemma.toLowerCase()) +
    10 * Number(analysis.upos === reading.upos) +
    sharedFeatures(analysis, reading);
  const [best] = [...analyses].sort((one, other) => likeness(other) - likeness(one));
  if (!best || best.paradigm.length < 2) return [];
  const title = best.is_known ? "Forms of " : "Guessed forms of ";
  return [element("h3", {}, title, element("b", {}, best.lemma)), ...paradigmTables(best)];
}
