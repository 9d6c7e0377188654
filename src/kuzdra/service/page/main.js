// The page's entry: it tags what is typed, and hands the result to the other parts.

import { afterTyping, ask, byId, element, latest } from "./common.js";
import { EXAMPLES } from "./examples.js";
import { showForms } from "./inflect.js";
import { showText } from "./reader.js";

// A longer text waits for the button.
const LONGEST_LIVE_TEXT = 20_000;

const field = byId("text");
let taggedText = "";

function say(message, className = "quiet") {
  Object.assign(byId("status"), { textContent: message, className });
}

const sayError = (error) => say(error.message, "error");
const counted = (number, noun) =>
  `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

const tag = latest(
  async () => {
    const text = field.value;
    if (text.length > LONGEST_LIVE_TEXT) say("Tagging…");
    return { text, ...(await ask("tag", text, { offsets: "utf-16" })) };
  },
  (result) => {
    taggedText = result.text;
    showText(result);
    const last = result.tokens.at(-1);
    const sizes = last && [
      counted(result.tokens.length, "token"),
      counted(last.sentence + 1, "sentence"),
    ];
    say(sizes?.join(", ") ?? "");
  },
  (error) => {
    showText({ text: "", tokens: [] });
    sayError(error);
  },
);

async function download(format) {
  const content = await ask("export", taggedText, { to: format });
  const href = URL.createObjectURL(new Blob([content]));
  element("a", { href, download: `kuzdra.${format}` }).click();
  URL.revokeObjectURL(href);
}

byId("input").addEventListener("submit", (event) => {
  event.preventDefault();
  tag();
});
afterTyping(field, () => {
  if (field.value.length <= LONGEST_LIVE_TEXT) tag();
  else say("Press Tag to read this text.");
});
for (const button of byId("downloads").querySelectorAll("button")) {
  button.addEventListener("click", () => download(button.dataset.format).catch(sayError));
}

const { model, tagset, version } = await (await fetch("health")).json();
byId("model").textContent = `${model} · ${tagset} · ${version}`;
if (Object.hasOwn(EXAMPLES, model)) {
  const example = EXAMPLES[model];
  byId("words").lang = model;
  byId("phrase").placeholder = example.phrase;
  byId("example").hidden = false;
  byId("example").addEventListener("click", () => {
    field.value = example.text;
    byId("phrase").value = example.phrase;
    tag();
    showForms();
  });
}
