// Universal Dependencies tags in plain words. What is not listed is shown as it is.

const PARTS_OF_SPEECH = {
  NOUN: "noun",
  PROPN: "name",
  VERB: "verb",
  AUX: "auxiliary",
  ADJ: "adjective",
  ADV: "adverb",
  PRON: "pronoun",
  DET: "determiner",
  NUM: "numeral",
  ADP: "adposition",
  PART: "particle",
  CCONJ: "conjunction",
  SCONJ: "subordinator",
  CONJ: "conjunction",
  INTJ: "interjection",
  PUNCT: "punctuation",
  SYM: "symbol",
  X: "other",
};

// Features and their values stand in the order in which grammars list them.
const FEATURES = {
  VerbForm: {
    Inf: "infinitive",
    Fin: "finite",
    Part: "participle",
    Conv: "converb",
    Ger: "gerund",
  },
  Mood: { Ind: "indicative", Imp: "imperative", Cnd: "conditional", Sub: "subjunctive" },
  Tense: { Pres: "present", Past: "past", Fut: "future", Notpast: "non-past" },
  Aspect: { Imp: "imperfective", Perf: "perfective", Hab: "habitual" },
  Voice: { Act: "active", Mid: "middle", Pass: "passive" },
  Degree: { Pos: "positive", Cmp: "comparative", Sup: "superlative" },
  Variant: { Short: "short" },
  Person: { 1: "1st person", 2: "2nd person", 3: "3rd person" },
  Case: {
    Nom: "nominative",
    Gen: "genitive",
    Dat: "dative",
    Acc: "accusative",
    Ins: "instrumental",
    Loc: "locative",
    Par: "partitive",
    Ill: "illative",
    Voc: "vocative",
  },
  Number: { Sing: "singular", Dual: "dual", Plur: "plural", Ptan: "plural only" },
  Gender: { Masc: "masculine", Fem: "feminine", Neut: "neuter" },
  Animacy: { Anim: "animate", Inan: "inanimate" },
  Definite: { Ind: "indefinite", Def: "definite" },
  Polarity: { Pos: "affirmative", Neg: "negative" },
};

export const UPOS_ORDER = Object.keys(PARTS_OF_SPEECH);
export const partOfSpeech = (upos) => PARTS_OF_SPEECH[upos] ?? upos;
export const valueName = (name, value) => FEATURES[name]?.[value] ?? `${name}=${value}`;

/** The distinct items, those that `order` lists first. */
export function inOrder(items, order) {
  const distinct = [...new Set(items)];
  const listed = order.filter((item) => distinct.includes(item));
  return [...listed, ...distinct.filter((item) => !order.includes(item))];
}

export function describe(feats) {
  const names = inOrder(Object.keys(feats), Object.keys(FEATURES));
  return names.map((name) => valueName(name, feats[name])).join(", ");
}

/** The values that a feature takes among forms. */
export function valuesOf(name, forms) {
  const values = forms.map((form) => form.feats[name]).filter(Boolean);
  return inOrder(values, Object.keys(FEATURES[name] ?? {}));
}

/** The forms sorted by these features, the first counting most. */
export function sortedBy(names, forms) {
  const orders = names.map((name) => [name, valuesOf(name, forms)]);
  const differences = (one, other) =>
    orders.map(
      ([name, order]) => order.indexOf(one.feats[name]) - order.indexOf(other.feats[name]),
    );
  return forms.toSorted((one, other) => differences(one, other).find(Boolean) ?? 0);
}

export function percent(share) {
  if (share < 0.01) return "<1%";
  return share > 0.99 ? ">99%" : `${Math.round(100 * share)}%`;
}
