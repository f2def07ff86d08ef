"""Telling Russian from English, and both from the languages that share their scripts."""

import numpy as np
import pyarrow.compute as pc

from xling.errors import InputError
from xling.languages.arrays import Strings, find, matching
from xling.languages.bags import Bags, sums
from xling.languages.records import language
from xling.languages.scanner import scan

DETECTED = ("en", "ru")
NO_WORDS, UNKNOWN = "", "?"

_SAMPLE = 20_000
# Very common words: first the language's own, then those of its neighbours that it lacks.
_OWN = {
    "en": "the and of to is was that it you he she with for not this but are have his her they i my we be at",
    "ru": "и что он она это как был была было его но я ты мы вы они только если когда очень уже еще в не с",
}
_FOREIGN = {
    "en": """el los las que una por del es muy pero y en la le les des une est et je il pas dans du qui der das
        und ist nicht ein eine ich mit zu sie den não uma os com em um é che di è non yang dan ini itu tidak
        het een niet się nie jest och att är ja että bir ve""",
    "ru": "і й що це як від він вона але дуже з є ў што гэта се е ще са това като че съм със је су није және бұл",
}
_OWN_WORDS_PER_FOREIGN = {"en": 1, "ru": 2}
_INITIALS = {"en": "^[^\\pL]*[a-zA-ZÀ-ɏ]", "ru": "^[^\\pL]*[Ѐ-ӿ]"}


def detect(text: str, name: str = "the text") -> str:
    """`ru` or `en`.

    >>> detect("Счастье и горе"), detect("Joy and grief")
    ('ru', 'en')
    """
    step = max(_SAMPLE, len(text) // 5)
    sample = "\n".join(text[start : start + _SAMPLE] for start in range(0, len(text), step))
    pieces = scan(sample.encode(errors="replace"))
    counts = np.bincount(pieces.piece, minlength=len(pieces.distinct))
    (found,), _ = languages_of(Bags.of_one_text(pieces.distinct, counts[:, None]))
    if found not in DETECTED:
        raise undetected(name, found)
    return str(found)


def undetected(name: str, found: str) -> InputError:
    cause = "has no words" if found == NO_WORDS else "seems to be neither Russian nor English"
    return InputError(f"{name} {cause}, so its language cannot be detected. Give it, as in --lang de.")


def languages_of(bags: Bags) -> tuple[np.ndarray, np.ndarray]:
    """Each text's language, NO_WORDS or UNKNOWN; and whether common words confirm what its script suggests."""
    kinds = _kinds(bags.vocabulary)
    columns = 3 * len(DETECTED) + 2
    totals = sums(bags.text.astype(np.intp) * columns + kinds[bags.word], bags.count, bags.texts * columns)
    totals = totals.reshape(-1, columns)[:, 1:]
    words = totals.sum(axis=1)
    found = np.where(words > 0, UNKNOWN, NO_WORDS).astype("U2")
    confirmed = np.zeros(bags.texts, bool)
    for number, code in enumerate(DETECTED):
        plain, own, foreign = totals[:, 1 + 3 * number : 4 + 3 * number].T
        in_script = 2 * (plain + own + foreign) >= np.maximum(words, 1)
        chosen = in_script & ((foreign < 2) | (own > _OWN_WORDS_PER_FOREIGN[code] * foreign))
        found[chosen] = code
        confirmed |= chosen & (own > 2 * foreign) & (plain + own > 0.9 * words)
    return found, confirmed


def check_language(name: str, found: str, given: str) -> None:
    """Refuse a text that is plainly in the other of the two detected languages."""
    if given in DETECTED and found in DETECTED and found != given:
        raise InputError(
            f"{name} is in {language(found).name}, not {language(given).name}. Leave --lang out, or correct it."
        )


def _kinds(vocabulary: Strings) -> np.ndarray:
    """0 for no word, 1 for another script, then for each language: in its script, its own word, a foreign one."""
    kinds = matching(vocabulary, "\\pL").astype(np.int8)
    lowered = pc.utf8_lower(vocabulary)
    for number, code in enumerate(DETECTED):
        kinds[matching(vocabulary, _INITIALS[code])] = 2 + 3 * number
        kinds[find(lowered, _OWN[code].split()) >= 0] = 3 + 3 * number
        kinds[find(lowered, _FOREIGN[code].split()) >= 0] = 4 + 3 * number
    return kinds
