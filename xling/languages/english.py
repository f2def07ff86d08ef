"""English lemmas from simplemma, with the faults of its table mended for common words."""

from collections.abc import Sequence

from xling.languages.lemmatisers import Simplemma

# Its table gives playing → playe and travelling → travell, which would lose these words or find others.
_WITH_A_LETTER_TOO_MANY = """
    asse attache cancell crafte crosse deposite develope dispell fixe growe guarde labell lense longe masse mixe
    modell playe preferr prefixe proclaime signall smoothe springe sweare swinge thanke thinke travell unfolde winge
"""
_MENDED_LEMMAS = {lemma: lemma[:-1] for lemma in _WITH_A_LETTER_TOO_MANY.split()} | {
    "determin": "determine",
    "envie": "envy",
    "exemplifie": "exemplify",
    "fantasie": "fantasy",
    "nannie": "nanny",
    "orgie": "orgy",
}
_LEMMAS = {
    "broke": "break",
    "calves": "calf",
    "gone": "go",
    "housewives": "housewife",
    "left": "leave",
    "loaves": "loaf",
    "morals": "moral",
    "shelves": "shelf",
    "singing": "sing",
    "thieves": "thief",
    "thought": "think",
    "wives": "wife",
    "won": "win",
    "worse": "bad",
} | {
    word: word
    for word in ["bare", "bloke", "cola", "greed", "media", "opera", "reed", "span", "unpaid", "unwilling"]
}


class EnglishSimplemma(Simplemma):
    def lemmas(self, words: Sequence[str]) -> list[str]:
        return [
            _LEMMAS.get(host) or (lemma if lemma == host else _MENDED_LEMMAS.get(lemma, lemma))
            for host, lemma in zip(self._hosts(words), super().lemmas(words), strict=True)
        ]
