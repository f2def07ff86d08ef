"""Made-up corpora of any size, whose vocabulary grows as that of real text does.

Words are drawn from wordfreq's lists (about 700,000 Russian and 300,000 English forms) by their frequencies.
One word in a hundred comes from an endless Zipfian tail of misspellings. Capitals, names, punctuation and
paragraphs come at about the rates of prose. The text means nothing, and is only good for timing.
"""

from collections.abc import Iterator
from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import regex

_WORDS_AT_ONCE = 500_000
_TAIL_SHARE, _TAIL_EXPONENT = 0.01, 1.05
_NAME_SHARE, _COMMONEST_NAME = 0.12, 2_000
_LETTERS = {"en": "abcdefghijklmnopqrstuvwxyz", "ru": "абвгдежзийклмнопрстуфхцчшщыьэюя"}
_QUOTES = {"en": "“”", "ru": "«»"}
_WITHIN = {" ": 0.8, ", ": 0.1, " — ": 0.01, "; ": 0.004, ": {0}": 0.004, "{1} ": 0.004, " 1984 ": 0.008}
_BETWEEN = {". ": 0.045, "? ": 0.005, "! ": 0.004, "… ": 0.001, ".\n": 0.015}


@cache
def word_list(lang: str) -> tuple[pa.Array, np.ndarray]:
    import wordfreq

    word = regex.compile(f"[{_LETTERS[lang]}ёъ']+" if lang == "ru" else "[a-z']+")
    listed = {
        key: share for key, share in wordfreq.get_frequency_dict(lang, "large").items() if word.fullmatch(key)
    }
    cumulative = np.cumsum(list(listed.values()))
    return pa.array(list(listed)), cumulative / cumulative[-1]


def _misspelt(lang: str, numbers: np.ndarray) -> pa.Array:
    """The same number always gives the same word: a listed one with a letter put in or changed."""
    words, letters = word_list(lang)[0], _LETTERS[lang]
    numbers = numbers.astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(8)
    rest, base = np.divmod(numbers, len(words))
    misspelt = []
    for word, number in zip(words.take(base).to_pylist(), rest.tolist(), strict=True):
        at = number // 64 % len(word)
        misspelt.append(word[:at] + letters[number // 2 % len(letters)] + word[at + number % 2 :])
    return pa.array(misspelt, pa.string())


def prose(lang: str, seed: int) -> Iterator[bytes]:
    """Endless UTF-8, a few megabytes at a time."""
    random = np.random.default_rng(seed)
    listed, cumulative = word_list(lang)
    gaps = pa.array([gap.format(*_QUOTES[lang]) for gap in (*_WITHIN, *_BETWEEN)])
    shares = np.array([*_WITHIN.values(), *_BETWEEN.values()])
    may_be_name = (np.random.default_rng(0).random(len(listed)) < _NAME_SHARE) & (
        np.arange(len(listed)) > _COMMONEST_NAME
    )
    while True:
        ranks = random.permutation(np.searchsorted(cumulative, np.sort(random.random(_WORDS_AT_ONCE))))
        in_tail = random.random(_WORDS_AT_ONCE) < _TAIL_SHARE
        tail = _misspelt(lang, random.zipf(_TAIL_EXPONENT, in_tail.sum()))
        words = pc.replace_with_mask(listed.take(ranks), pa.array(in_tail), tail)
        gap = random.choice(len(gaps), _WORDS_AT_ONCE, p=shares / shares.sum())
        gap[-1] = len(gaps) - 1
        capital = pa.array(np.roll(gap >= len(_WITHIN), 1) | may_be_name[ranks])
        words = pc.replace_with_mask(words, capital, pc.utf8_capitalize(words.filter(capital)))
        joined = pc.binary_join_element_wise(words, gaps.take(gap), "")
        yield joined.buffers()[2][: pc.sum(pc.binary_length(joined)).as_py()].to_pybytes()


def sized(lang: str, size: int, seed: int) -> Iterator[bytes]:
    """Whole paragraphs, up to `size` bytes."""
    for chunk in prose(lang, seed):
        if len(chunk) >= size:
            yield chunk[: chunk.rfind(b"\n", 0, size) + 1]
            return
        size -= len(chunk)
        yield chunk


def sentences(lang: str, number: int, seed: int) -> list[str]:
    found: list[str] = []
    for chunk in prose(lang, seed):
        found += regex.split(r"(?<=[.?!…])\s", chunk.decode())[:-1]
        if len(found) >= number:
            break
    return found[:number]
