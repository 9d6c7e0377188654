"""The grammar of Russian noun phrases: names, compounds, numerals and agreement.

A word is read as *nominals* (`nominal`), which come from the dictionary or a guess (`lexical`),
from the rules for names (`declensions`, `name_parts`) or from a compound's parts (`compounds`).
Neighbours choose among them by agreeing: as a person's name (`names`), a number (`numerals`) or a
noun with its modifiers (`groups`). `declining` walks a phrase and changes such groups, and `finder`
picks the phrases out of a text.
"""
