// A text and a phrase to try, for each bundled model.

export const EXAMPLES = {
  ru: {
    text: "Глокая куздра штеко будланула бокра и курдячит бокрёнка.\n" +
      "Мосты из стали стали длиннее. Мать любит дочь, а Анна Петровна весь день печёт пироги в старой печи.",
    phrase: "новое сообщение",
  },
  en: {
    text: "’Twas brillig, and the slithy toves did gyre and gimble in the wabe.\n" +
      "We saw her duck behind the leaves before the train leaves.",
    phrase: "write",
  },
  lt: {
    text: "Senas tiltas per upę buvo pastatytas iš plieno.\nVaikai visą dieną žaidė prie jūros.",
    phrase: "tiltas",
  },
};
