// The tagged text: words coloured by part of speech, and chosen by pointer or keyboard.

import { byId, element } from "./common.js";
import { inspect } from "./inspector.js";
import { UPOS_ORDER, describe, inOrder, partOfSpeech } from "./labels.js";

const DOUBTFUL_BELOW = 0.8;
const TOKENS_AT_ONCE = 3000;
const STEPS = { ArrowLeft: -1, ArrowRight: 1 };

const container = byId("words");
let text = "";
let tokens = [];
let words = []; // an element for each token shown so far
let chosen = null;

export function showText(result) {
  ({ text, tokens } = result);
  words = [];
  choose(null);
  container.replaceChildren();
  byId("result").hidden = tokens.length === 0;
  showMore();
  showLegend();
  if (words.length) words[0].tabIndex = 0;
}

function showMore() {
  for (const token of tokens.slice(words.length, words.length + TOKENS_AT_ONCE)) {
    const previous = tokens[words.length - 1];
    // The words of a multiword token, such as French du, share one span of the text.
    const gap =
      previous && previous.end > token.start
        ? " "
        : text.slice(previous?.end ?? token.start, token.start);
    words.push(wordElement(token));
    container.append(gap, words.at(-1));
  }
  byId("more").hidden = words.length === tokens.length;
}

function wordElement(token) {
  const title = `${token.lemma}: ${partOfSpeech(token.upos)} ${describe(token.feats)}`;
  const form = element(
    "span",
    { className: token.confidence < DOUBTFUL_BELOW ? "doubtful" : "" },
    token.form,
  );
  const word = element("span", { className: "word", role: "button", tabIndex: -1, title }, form);
  word.dataset.upos = token.upos;
  word.dataset.lemma = token.lemma;
  return word;
}

function showLegend() {
  const present = inOrder(
    tokens.map((token) => token.upos),
    UPOS_ORDER,
  );
  const items = present
    .filter((upos) => upos !== "PUNCT")
    .map((upos) => {
      const item = element("li", {}, partOfSpeech(upos));
      item.dataset.upos = upos;
      return item;
    });
  const doubtful = element("li", { className: "doubtful" }, `under ${100 * DOUBTFUL_BELOW}% sure`);
  byId("legend").replaceChildren(...items, doubtful);
}

function choose(index) {
  chosen?.classList.remove("chosen");
  chosen = words[index] ?? null;
  if (!chosen) return inspect(null);
  const sentence = tokens.filter((token) => token.sentence === tokens[index].sentence);
  inspect({
    token: tokens[index],
    place: sentence.indexOf(tokens[index]),
    sentence: text.slice(sentence[0].start, sentence.at(-1).end),
  });
  chosen.classList.add("chosen");
  // The Tab key stops at one word only; the arrows lead to the rest.
  container.querySelector('[tabindex="0"]').tabIndex = -1;
  chosen.tabIndex = 0;
  chosen.focus({ preventScroll: true });
  chosen.scrollIntoView({ block: "nearest" });
}

container.addEventListener("click", (event) => {
  const word = event.target.closest(".word");
  if (word) choose(words.indexOf(word));
});
container.addEventListener("keydown", (event) => {
  const step = ["Enter", " "].includes(event.key) ? 0 : STEPS[event.key];
  const index = words.indexOf(event.target) + step;
  if (words[index] && !event.altKey) {
    event.preventDefault();
    choose(index);
  }
});
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") choose(null);
});
byId("close").addEventListener("click", () => choose(null));
byId("more").addEventListener("click", showMore);
byId("glosses").addEventListener("change", (event) => {
  container.classList.toggle("glossed", event.target.checked);
});
