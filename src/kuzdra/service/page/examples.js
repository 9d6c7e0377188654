// A text and a phrase to try, for each bundled model.

export const EXAMPLES = {
  ru: {
    text:
      "Глокая куздра штеко будланула бокра и курдячит бокрёнка.\n" +
      "Мосты из стали стали длиннее. Мать любит дочь, а Анна Петровна весь день печёт пироги в старой печи.",
    phrase: "новое сообщение",
  },
  en: {
    text:
      "The slithy toves did gyre and gimble in the wabe.\n" +
      "We saw a saw among the leaves, but the last train leaves at five.",
    phrase: "write",
  },
  lt: {
    text: "Senas tiltas per upę buvo pastatytas iš plieno.\nVaikai visą dieną žaidė prie jūros.",
    phrase: "tiltas",
  },
};
