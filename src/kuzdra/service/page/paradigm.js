// A paradigm as a grammar prints it: a table for each tense or degree, with cases or persons down
// the side, and numbers and genders along the top.

import { element } from "./common.js";
import { describe, sortedBy } from "./labels.js";

const ROW_FEATURES = ["Case", "Person"];
const COLUMN_FEATURES = ["Number", "Gender"];
const CELL_FEATURES = ["Animacy"]; // forms that differ only in these share a cell

export function sharedFeatures(one, other) {
  return Object.keys(one.feats).filter((name) => one.feats[name] === other.feats[name]).length;
}

/** The features in which forms differ. */
function varying(forms) {
  const names = new Set(forms.flatMap((form) => Object.keys(form.feats)));
  return [...names].filter((name) =>
    forms.some((form) => form.feats[name] !== forms[0].feats[name]),
  );
}

function label(form, names) {
  return describe(
    Object.fromEntries(Object.entries(form.feats).filter(([name]) => names.includes(name))),
  );
}

/** The table that holds the analysed form comes first, and the rest are folded. */
export function paradigmTables(analysis) {
  const inTables = [...ROW_FEATURES, ...COLUMN_FEATURES, ...CELL_FEATURES];
  const names = varying(analysis.paradigm).filter((name) => !inTables.includes(name));
  const groups = Map.groupBy(analysis.paradigm, (form) => label(form, names));
  if (groups.size === 1) return [table(analysis.paradigm, analysis)];
  const sections = [...groups].map(([title, forms]) => {
    const open = title === label(analysis, names);
    return element(
      "details",
      { open },
      element("summary", {}, title || "plain"),
      table(forms, analysis),
    );
  });
  return sections.sort((one, other) => other.open - one.open);
}

function table(forms, analysis) {
  const differing = varying(forms);
  let down = ROW_FEATURES.filter((name) => differing.includes(name));
  let across = COLUMN_FEATURES.filter((name) => differing.includes(name));
  if (down.length === 0) [down, across] = [across, []];
  // Where plurals have no gender, "feminine" says as much as "singular, feminine".
  const genderSuffices =
    across.includes("Gender") &&
    !forms.some(({ feats }) => feats.Gender && feats.Number !== "Sing");
  const columnOf = (form) => label(form, genderSuffices && form.feats.Gender ? ["Gender"] : across);
  const columns = [...new Set(sortedBy(across, forms).map(columnOf))];
  const rows = [...Map.groupBy(sortedBy(down, forms), (form) => label(form, down))].map(
    ([title, row]) => {
      const cells = columns.map((column) =>
        cell(
          row.filter((form) => columnOf(form) === column),
          analysis,
        ),
      );
      return element("tr", {}, element("th", { scope: "row" }, title), ...cells);
    },
  );
  if (across.length) {
    rows.unshift(
      element("tr", {}, ...["", ...columns].map((title) => element("th", { scope: "col" }, title))),
    );
  }
  return element("div", { className: "scrolling" }, element("table", {}, ...rows));
}

function cell(forms, analysis) {
  const isAnalysed = forms.some((form) => describe(form.feats) === describe(analysis.feats));
  const texts = [...new Set(forms.map((form) => form.text))];
  return element("td", { className: isAnalysed ? "current" : "" }, texts.join("\n"));
}
