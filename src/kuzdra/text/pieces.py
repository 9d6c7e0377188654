"""Cut text into pieces by shape alone. Bounded and possessive repetitions keep it linear."""

import functools

import regex

_RUN = r"[\p{L}\p{M}\p{Nd}]++(?:(?:\p{Cf}{1,8}+|_++)[\p{L}\p{M}\p{Nd}]++)*+"
_NAME = r"[\p{L}\p{M}\p{Nd}_]++"
_PATH = r"""(?:[^\s\p{C}\p{So}<>"«»“”()]|\([^\s()]{0,100}+\)){1,4000}(?<![.,;:!?'’…\]*`])"""
_LAST_LABELS = (
    "com|org|net|edu|gov|info|biz|io|ru|su|lt|uk|ua|by|kz|eu|de|рф"
    "|pdf|docx?|xlsx?|pptx?|html?|txt|csv|json|jpe?g|png|gif|zip|exe|py|js"
)
_ADDRESS = (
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
    r"[:;=][\-^']?(?:\)++|\(++(?!\w)|[DPpР](?!\w)|(?<=^.{1,2})[/*|]\Z)"
    r"|<3(?!\d)|\^_*+\^|-_-|\){2,}+|\({2,}+(?!\w)"
)
_PHONE = r"\+\d[\d_]{7,20}+|\+?\d{1,3}(?:-\d{2,4}){2,4}+(?![\w\-])|\d{3}-\d{4}(?![\w\-])"
_ACRONYM = r"(?:\p{Latin}\.){2,8}+"
_INITIALS_AND_SIGN = r"(?<!/)(?:\p{L}{1,2}+/\p{L}|\p{Lu}{1,3}+&\p{Lu}{1,3}+)(?![^\W_]|[/&])"
_HANDLE_OR_HASHTAG = rf"(?:(?<!\w)@|#(?!\d++\b)){_NAME}(?:-{_NAME})*+"
_RUN_OF_SIGNS = r"[.!?…]++|[\-=]{2,}+|\*++|_++|~++|\$++|\+++|>++|<++|,++|''|``|&#?\w{2,6};"


@functools.cache
def piece_pattern(apostrophes: str, keeps_acronyms: bool, *reduced: str) -> regex.Pattern[str]:
    """It matches the pieces of a chunk. The first alternative that fits is taken."""
    # A backtick that closes `code` is no apostrophe.
    apostrophe = rf"['’ʼ]|(?<!`\S{{1,40}})['{regex.escape(apostrophes)}](?=\p{{L}})"
    word = rf"{_RUN}(?:(?:[-‐‑]|{apostrophe}|(?<=\d)[.,:/](?=\d)){_RUN})*+"
    pieces = [
        rf"(?=[^.@:]{{1,64}}+[.@:].)(?:{_ADDRESS})",  # a glance ahead spares most pieces the rest
        EMOJI,
        _PHONE,
        *([_ACRONYM] if keeps_acronyms else []),
        _INITIALS_AND_SIGN,  # б/у, км/ч, AT&T
        rf"{word}(?:(?<=\d)%-\p{{L}}++|(?<=\b[CcFf])(?:\+\+|#))?",  # with 5%-ный and C++
        _HANDLE_OR_HASHTAG,
        *(rf"(?<!\w)['’](?i:{regex.escape(each)})(?![\w'’])" for each in reduced),
        EMOTICON,
        _RUN_OF_SIGNS,
        r"(?s:.)\p{M}*+",
    ]
    return regex.compile(rf"(?=[^\s\p{{Cc}}\p{{Cf}}])(?:{'|'.join(pieces)})")
