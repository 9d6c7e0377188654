"""The first cut of a text, by shape alone. Bounded and possessive repetitions keep it linear."""

import functools

import regex

_CHARACTER = r"[\p{L}\p{M}\p{Nd}_]"
_RUN = rf"{_CHARACTER}++(?:\p{{Cf}}{{1,8}}+{_CHARACTER}++)*+"
_WORD = rf"{_RUN}(?:(?:[-‐‑'’ʼ]|(?<=\d)[.,:/](?=\d)){_RUN})*+"
_PATH = r"""(?:[^\s\p{C}\p{So}<>"«»“”()]|\([^\s()]{0,100}+\)){1,4000}(?<![.,;:!?'’…\]])"""
_LAST_LABELS = (
    "com|org|net|edu|gov|info|biz|io|ru|su|lt|uk|ua|by|kz|eu|de|рф"
    "|pdf|docx?|xlsx?|pptx?|html?|txt|csv|json|jpe?g|png|gif|zip|exe|py|js"
)
URL = (
    rf"(?i:[a-z]{{2,10}}://|www\.|mailto:){_PATH}"
    r"|[\w.+\-]{1,64}+@\w[\w\-]{0,63}+(?:\.\w[\w\-]{0,63}+){0,8}+"
    rf"|(?:[\w\-]{{1,63}}+\.){{1,6}}(?i:{_LAST_LABELS})\b(?:/(?:{_PATH})?)?"
    r"|[a-z]{2,63}+(?:\.[a-z]{2,63}+){2,8}+(?!\w)"
)
_PICTURE = r"[\p{Extended_Pictographic}\p{Regional_Indicator}\p{Emoji_Modifier}]"
EMOJI = (
    rf"[0-9#*]\ufe0f?\u20e3|(?![©®™]){_PICTURE}"
    rf"(?:{_PICTURE}|[\u200d\ufe0e\ufe0f\U000e0020-\U000e007f])*+"
)
EMOTICON = (
    r"[:;=][\-^']?(?:\)++|\(++(?!\w)|[DPpР](?!\w)|(?<=\s.{1,2})[/*|](?!\S))"
    r"|<3(?!\d)|\^_*+\^|-_-|\){2,}+|\({2,}+(?!\w)"
)
_PHONE = r"\+\d[\d_]{7,20}+|\+?\d{1,3}(?:-\d{2,4}){2,4}+(?![\w\-])|\d{3}-\d{4}(?![\w\-])"
_ACRONYM = r"(?:\p{Latin}\.){2,8}+"


@functools.cache
def splitter(keeps_acronyms: bool, *reduced: str) -> regex.Pattern[str]:
    """Its `split` gives gaps and pieces in turn."""
    pieces = [
        r"""\p{L}++(?=[ ,;!?)»"\n]|\.?\Z|\.\s)""",  # most words, before anything dearer is tried
        r"[,«»](?!,)",
        URL,
        EMOJI,
        _PHONE,
        *[_ACRONYM] * keeps_acronyms,
        rf"{_WORD}(?:(?<=\d)%-\p{{L}}++|(?<=\b[CcFf])(?:\+\+|#))?",
        rf"(?:(?<!\w)@|#(?!\d++\b)){_RUN}(?:-{_RUN})*+",
        *(rf"(?<!\w)['’](?i:{regex.escape(word)})(?![\w'’])" for word in reduced),
        EMOTICON,
        r"[.!?…]++",
        r"[\-=]{2,}+|\*++|_++|~++|\$++|\+++|>++|<++|,++|''|``|&#?\w{2,6};",
        r"(?s:.)\p{M}*+",
    ]
    return regex.compile(rf"(?=[^\s\p{{Cc}}\p{{Cf}}])({'|'.join(pieces)})")
