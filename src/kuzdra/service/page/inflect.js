// The box that inflects a phrase. It offers the features in which the phrase's words can change.

import { afterTyping, ask, byId, element, errorLine, latest } from "./common.js";
import { valueName, valuesOf } from "./labels.js";

const OFFERED = ["Number", "Gender", "Tense", "Person", "Mood", "VerbForm", "Degree"];

let cases = [];

const showError = (error) => byId("forms").replaceChildren(errorLine(error));

export const showForms = latest(
  async () => {
    const { tokens } = await ask("tag", byId("phrase").value);
    // A noun decides what may change in its phrase: not the gender, whatever its adjectives can do.
    const nouns = tokens.filter((token) => ["NOUN", "PROPN"].includes(token.upos));
    return (await Promise.all((nouns.length ? nouns : tokens).map(formsOf))).flat();
  },
  (forms) => {
    cases = valuesOf("Case", forms);
    const choices = OFFERED.map((name) => [name, valuesOf(name, forms)]);
    byId("features").replaceChildren(
      ...choices.filter(([, values]) => values.length > 1).map(chooser),
    );
    byId("counting").hidden = cases.length === 0;
    showTable();
  },
  showError,
);

/** A word's forms. A finite verb's or an infinitive's leave out the participles, which decline. */
async function formsOf(token) {
  const analyses = await ask("analyze", token.form, { paradigm: true });
  const forms = (analyses.find((each) => each.upos === token.upos) ?? analyses[0])?.paradigm ?? [];
  const isVerb = (word) => word.feats.VerbForm && !word.feats.Case;
  return isVerb(token)
    ? forms.filter(isVerb)
    : forms.filter((form) => form.feats.Case || !token.feats.Case);
}

function chooser([name, values]) {
  const options = values.map((value) => new Option(valueName(name, value), value));
  const select = element(
    "select",
    { name, onchange: showTable },
    new Option("as typed", ""),
    ...options,
  );
  return element("label", {}, name, select);
}

const showTable = latest(
  async () => {
    const phrase = byId("phrase").value;
    const number = cases.length ? byId("count").valueAsNumber : NaN;
    const selects = [...byId("features").querySelectorAll("select")];
    for (const select of selects) select.disabled = !Number.isNaN(number);
    const feats = Object.fromEntries(selects.filter((s) => s.value).map((s) => [s.name, s.value]));
    if (!phrase.trim()) return [];
    if (cases.length === 0) return [row("form", await ask("inflect", phrase, { feats }))];
    const inCase = async (Case) => {
      if (Number.isNaN(number)) return ask("inflect", phrase, { feats: { ...feats, Case } });
      const form = await ask("agree", phrase, { number, case: Case });
      return form && `${number} ${form}`;
    };
    return Promise.all(cases.map(async (Case) => row(valueName("Case", Case), await inCase(Case))));
  },
  (rows) => byId("forms").replaceChildren(element("table", {}, ...rows)),
  showError,
);

function row(title, form) {
  const cell =
    form === null ? element("td", { className: "quiet" }, "no such form") : element("td", {}, form);
  return element("tr", {}, element("th", { scope: "row" }, title), cell);
}

afterTyping(byId("phrase"), showForms);
afterTyping(byId("count"), showTable);
byId("inflect").addEventListener("submit", (event) => event.preventDefault());
