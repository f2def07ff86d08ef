"""Emoticons and emoji: how they are written, and what they express in any language. The ratings are model-labelled."""

import re
from collections.abc import Sequence

import numpy as np
import pyarrow.compute as pc

from xling.languages.arrays import Strings, holding, matching, take, to_arrow, to_numpy

PICTOGRAPH = "[\u231a-\u23ff\u2600-\u27bf\u2b00-\u2bff\U0001f300-\U0001faff]"
_SHADE = "[\ufe0e\ufe0f\U0001f3fb-\U0001f3ff]*"
EMOJI = f"{PICTOGRAPH}{_SHADE}(?:\u200d{PICTOGRAPH}{_SHADE})*|[\U0001f1e6-\U0001f1ff]{{2}}"

_FACE = r"(?:[:;=]['’]?[-^]?(?:\)+|\(+|D+|[PpO\]\[/\\|*])|</?3+|\^_*\^|-_+-)"
_NO_WORD = r"(?:[!-/:-@\[-`{-~0-9’]|\p{L}(?!\p{L})){2,20}"
_STROKE = r"[:;=<>^*\\/|_&%${}]"
_PUNCTUATED_WORD = (
    r"(?![DdSsOo][:;]$|8\)$|\(8$|<3)[(\[<>_*]*[\p{L}0-9]+(?:[-'’][\p{L}0-9]+)?[)\]>_*.?]*[:;]?$"
    r"|[Iaяиа][:;=]-?[()]"
)
EMOTICON = (
    # A whole piece with a stroke and no two letters in a row, unless it is a row of faces; or a face after a word.
    rf"^(?!{_FACE}{{2,}}$|{_PUNCTUATED_WORD})(?=.*{_STROKE}|8-?\)|\(8$|[ov]\.[ov]$){_NO_WORD}$"
    rf"|{_FACE}(?![\p{{L}}0-9])|\){{2,}}|\({{2,}}"
)
"""A pattern for the `regex` library, to be sought in one of the scanner's pieces."""

_EMOJI = {
    0.9: "😍🥰❤♥💕💖💗💓💞💘💝❣💜💙💚💛🧡🤍🤎😻🤩🥳😘♡🫶💟",
    0.7: "😀😃😄😁😊☺😆🤗😇😚😙😗😸😺😽👍👏🙌🎉🎊🥇🏆💐🌹💯💋👌☻",
    0.5: "😂🤣😹🙂😉😋😎😌😛😜😝🤪🤭🤤🥹✨🌟⭐🔥💪🙏✌🤘🤙🤝🥂🍾🎂🎁🎈🌸🌺🌷🌼🌻🌞☀🌈🍀💃🕺💫",
    0.2: "😅😏🙃🤓🤠😈🙈🤞👋✅✔🎶🎵🚀👑💎🦋🖤🥲",
    0.0: "🤔😶😮😯😲😳🤷👀😴🤯💀🧐",
    -0.3: "😐😑😬😷🤨🥱🥺😪🤐😵🥴🥵🥶❌⚠🚫⛔☠🥀🙅",
    -0.5: "😕🙁☹😒🙄😟😔😓😥😦😧😣🤦🤒🤕🤧😱😨😰😤🙀🤡🫤",
    -0.7: "😞😢😭😩😫😖😠😿😾👎💔🤢💩👿💢",
    -0.9: "😡🤬🤮🖕",
}
_EMOTICONS = (
    (r"</3+", -0.7),
    (r"[#$%&*]*(?:#[$%&]|[$%&]#)[#$%&*]*", -0.6),
    (r"<3+", 0.7),
    (r"[:;=]'-?\(+|\)+-?'[:;=]|[tт]_+[tт]|;_+;", -0.7),
    (r"[:;=8]'?[-^o]?d+|\^[_.-]*\^+|\\o/|:-?\*+|\*[_.-]+\*", 0.7),
    (r"[o0]?[:;=]'?[-^o]?[)\]}]+|[(\[]+-?[:;=]|:3", 0.6),
    (r"[:;=]-?p+", 0.4),
    (r">?[:;=][-^o]?[(\[{<c@]+|[)\]]+-?[:;=]<?|d[:=]", -0.6),
    (r">?[:=]-?[/\\|s]|-[_.]+-|>[_.]+<", -0.4),
)
_NO_SMILEY = r"[:;=]['’]?[-^]?[()]+|(?:^|\s)(?:\(+-?[:;=]|(?:\d+|\pL)\)\s)"
_PARENTHESIS = r"\((?:[\pL\d\"«#@+*][^()]*| [^()]* )\)"
_MASKED = r"(?i)(^|\s)(?:[a-zа-я]{1,4}\*+[a-zа-я]+|[a-zа-я]{1,2}\*{2,})"
_SMILE, _GRIN = 0.45, 0.6
_OF_EMOJI = {emoji: valence for valence, group in _EMOJI.items() for emoji in group}
_ANY_EMOTICON = re.compile("|".join(f"({pattern})" for pattern, _ in _EMOTICONS))


def valence_of(signs: Sequence[str]) -> np.ndarray:
    """For each normalised sign, a rating from -1 to 1, or NaN.

    >>> valence_of([":-)))", "👎🏽", "1984"]).tolist()
    [0.6, -0.7, nan]
    """
    return np.array([_valence(sign) for sign in signs], float)


def with_grawlixes(texts: Strings) -> Strings:
    """The texts with #$% in place of an obscenity that asterisks mask, unless it only strengthens: f***ing."""
    masked = to_arrow(matching(texts, _MASKED, holding(texts, b"*")))
    if not masked.true_count:
        return texts
    rest = pc.replace_substring_regex(texts.filter(masked), r"(?i)\bf[u]?\*+k?ing?\b", " ")
    return pc.replace_with_mask(texts, masked, pc.replace_substring_regex(rest, _MASKED, r"\1 #$% "))


def bracket_smileys(texts: Strings, lang: str) -> tuple[np.ndarray, np.ndarray]:
    """The numbers of the texts that smile or frown with bare brackets, as in `привет))`, and the rating of each.

    Only in Russian is a single unpaired bracket taken for one.
    """
    suspects = np.flatnonzero(
        matching(texts, "[()]" if lang == "ru" else r"\(\(|\)\)", holding(texts, b"()"))
    )
    rest = pc.replace_substring_regex(take(texts, suspects), _NO_SMILEY, " ")
    for _ in ("inner", "outer"):
        rest = pc.replace_substring_regex(rest, _PARENTHESIS, " ")
    frowns = to_numpy(pc.count_substring(pc.replace_substring_regex(rest, r"(?:^|\s)\([\pL\d]", ""), "("))
    balance = to_numpy(pc.count_substring(rest, ")")) - frowns
    found = np.flatnonzero(balance)
    return suspects[found], np.sign(balance[found]) * np.where(abs(balance[found]) > 1, _GRIN, _SMILE)


def _valence(sign: str) -> float:
    if (face := _ANY_EMOTICON.fullmatch(sign)) and face.lastindex:
        return _EMOTICONS[face.lastindex - 1][1]
    return _OF_EMOJI.get(sign[:1], np.nan)
