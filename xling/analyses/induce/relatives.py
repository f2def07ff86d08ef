"""Known words that are spelt like an unknown one, as хвастун and хвастать are like хвастунья."""

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import HashingVectorizer, TfidfTransformer

from xling.languages.modifiers import modifiers

_PIECES, _LEAST_LIKENESS, _SHARPNESS = (4, 5), 0.25, 4
_WORDS_PER_BLOCK = 2000


def relatives(words: pd.Series, known: pd.Series, lang: str) -> pd.DataFrame:
    """The `index` of each word with a known `word` and its `share`. The shares sum to the best likeness squared.

    Likeness is the cosine of the words' runs of letters, rare runs counting more. An opposite is no relative.
    """
    pieces = HashingVectorizer(analyzer="char_wb", ngram_range=_PIECES, alternate_sign=False, norm=None)
    rarity = TfidfTransformer()
    theirs = rarity.fit_transform(pieces.transform(known)).T.tocsr()
    ours = rarity.transform(pieces.transform(words))
    blocks = []
    for first in range(0, len(words), _WORDS_PER_BLOCK):
        likeness = (ours[first : first + _WORDS_PER_BLOCK] @ theirs).tocoo()
        cells = pd.DataFrame({"own": first + likeness.row, "other": likeness.col, "likeness": likeness.data})
        blocks.append(cells[cells["likeness"] > _LEAST_LIKENESS])
    found = pd.concat(blocks)
    found = found[_is_negative(words, lang)[found["own"]] == _is_negative(known, lang)[found["other"]]]
    own, weight = found["own"].to_numpy(), found["likeness"].to_numpy() ** _SHARPNESS
    best = found.groupby("own")["likeness"].transform("max").to_numpy()
    share = best**2 * weight / np.bincount(own, weight)[own]
    return pd.DataFrame({"index": words.index[own], "word": known.array[found["other"]], "share": share})


def _is_negative(words: pd.Series, lang: str) -> np.ndarray:
    return np.array([modifiers(lang).without_negative_affix(word) is not None for word in words])
