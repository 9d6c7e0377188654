"""The grammar of Russian noun phrases: names, compounds, numerals and agreement.

1. A word is read as several *nominals*, each of which can decline it (`nominal`). They come from
   the dictionary (`listed`), a guess (`vocabulary`), a compound's parts (`compounds`), or the rules
   for names (`name_parts`, over `declensions` and `name_scores`).
2. The `reader` weighs them by the word's tag and the caller's hints.
3. Neighbours choose among them by agreeing: as a noun with its modifiers (`groups`), a person's
   name (`names`), or a number with what it counts (`numerals`, over `counting`).
4. `declining` finds every group that changes with the first (`appositions`), and `wording` writes
   the phrase out. `finder` picks the phrases out of a text.
"""
