// What every part of the page needs: elements, and calls to the service.

export const byId = (id) => document.getElementById(id);

/** A new element. Strings among its children become text, never markup. */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const errorLine = (error) => element("p", { className: "error" }, error.message);

/** The service's result for one text. */
export async function ask(endpoint, text, options = {}) {
  const response = await fetch(endpoint, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ texts: [text], ...options }),
  }).catch(() => {
    throw new Error("The service does not answer. Is it still running?");
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer.results[0];
}

/** A task of which only the latest run counts, as answers may come out of order. */
export function latest(load, show, fail) {
  let runs = 0;
  return async (...inputs) => {
    const run = ++runs;
    try {
      const loaded = await load(...inputs);
      if (run === runs) show(loaded);
    } catch (error) {
      if (run === runs) fail(error);
    }
  };
}

const PAUSE_MS = 250;

export function afterTyping(field, action) {
  let timer;
  field.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(action, PAUSE_MS);
  });
}
