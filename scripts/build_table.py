"""Compute the shipped Russian-English table: python -m scripts.build_table

It fetches the files of scripts/sources.toml, and needs the models and dev extras and NLTK's WordNet data.
"""

from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from scripts.table import headwords, phrases, scoring
from scripts.table.corrections import corrected, read_corrections, with_written_words
from scripts.table.evidence import evidence
from scripts.table.headwords import Lexicon
from scripts.table.nearest import with_nearest
from scripts.word_links import WordLinks, word_links
from xling.translation import table
from xling.writing import write_whole

_LEAST_SCORE, _MOST_HINTS = 0.08, 12
_LINKS_OF_A_HINT, _SHARE_OF_A_HINT = 1.5, 0.02
_LINKS_OF_A_BASIS = 0.7
_LEAST_SHARE, _SHARING, _COMMON, _COMMON_SHARING = 0.01, 1.5, -3.3, 0.3
_MAIN_SENSE, _LEAST_SENSE = 0.9, 0.15
_CLOSE_KIN, _DISTANT_KIN, _SAME_LETTERS = 0.55, 0.4, 0.8
_OVERRULED, _DOUBTFUL = 0.45, 0.15
_ARTICLES = ("a", "the")
_USUAL_SHARE = 0.22
"""Below it an English headword is mostly a form of another. WordNet's texts tag many adjectives as participles."""
_PHRASE_WEIGHT, _RARER_SPELLING = 0.5, 0.2
_SHARED_ROOT, _MUCH_COMMONER, _MUCH_RARER = 3, 0.2, -1
"""In letters, and in powers of ten."""
_RENDERED_PRIOR = 3
_LEAST_CLASS = 0.05
"""A part of speech with less of an English word's uses has no way back: whoever rates "belt" thinks of the noun."""


def word_pairs(found: pd.DataFrame, labels: pd.DataFrame) -> pd.DataFrame:
    """The pairs worth keeping, with a weight for each direction: `from_ru` and `from_en`."""
    pairs = scoring.score(found, labels)
    pairs = pairs.join(found.filter(regex="^(listed|links|same_letters|same_start|ru_|en_)"))
    share = pairs[["ru_link_share", "en_link_share"]].max(axis=1)
    pairs["is_linked"] = (pairs["links"] >= _LINKS_OF_A_HINT) & (share >= _SHARE_OF_A_HINT)
    pairs = _people_first(pairs).query("score >= @_LEAST_SCORE")
    # Between near equals, a word goes to the translation that is its own, not mostly another word's.
    # The commonest words have evidence enough without this.
    weight = plain = pairs["weight"] * pairs["score"]
    is_common = pairs["ru_frequency"] > _COMMON
    for lang in table.LANGUAGES:
        own = (plain / plain.groupby(level=lang).transform("max")).clip(lower=_LEAST_SHARE)
        weight = weight * own ** np.where(is_common, _COMMON_SHARING, _SHARING)
    rank = np.minimum(*(weight.groupby(level=lang).rank(ascending=False) for lang in table.LANGUAGES))
    pairs = pairs.assign(from_ru=weight, from_en=weight)[(rank <= _MOST_HINTS) | pairs["is_linked"]]
    pairs = _main_forms_first(pairs.reset_index())
    for lang in table.LANGUAGES:
        by_word = pairs.groupby(lang)
        pairs[f"from_{lang}"] *= by_word["score"].transform("max") / by_word[f"from_{lang}"].transform("sum")
    return pairs.assign(listed=pairs["listed"] + pairs["listed_part"])


def _people_first(pairs: pd.DataFrame) -> pd.DataFrame:
    """The dictionary's senses are accepted. The encoders' guesses fill gaps, and overrule no attested translation."""
    is_sense = pairs[["listed", "listed_part"]].max(axis=1) >= _MAIN_SENSE
    is_guess = (pairs["listed"] + pairs["listed_part"] == 0) & (pairs["links"] < _LINKS_OF_A_BASIS)
    kinship = pairs["listed_kinship"].fillna(pairs["listed_likeness"].where(pairs["listed_at_all"] > 0))
    is_borrowed = kinship.isna() & (pairs["same_letters"] >= _SAME_LETTERS)
    is_doubtful = is_guess & ~(kinship >= _CLOSE_KIN) & ~is_borrowed
    score = pairs["score"].mask(
        pairs["is_linked"] | (pairs["listed"] > 0), pairs["score"].clip(lower=_LEAST_SCORE)
    )
    score = score.mask(is_sense & (score >= _LEAST_SENSE), score.clip(lower=table.ACCEPTED))
    is_partnered = (~is_guess & (score >= table.ACCEPTED)).groupby(level="en").transform("any")
    starts_alike = (pairs["same_start"] >= _SHARED_ROOT) & (pairs["same_letters"] < _SAME_LETTERS)
    is_overruled = is_doubtful & ((kinship < _DISTANT_KIN) | kinship.isna() & (is_partnered | starts_alike))
    is_overruled |= pairs.index.get_level_values("en").isin(_ARTICLES)
    return pairs.assign(
        score=score.mask(is_overruled, score * _OVERRULED),
        weight=pairs["weight"].mask(is_doubtful, pairs["weight"] * _DOUBTFUL),
    )


def _best(pairs: pd.DataFrame, lang: str) -> pd.DataFrame:
    """Each word's row with its best accepted translation."""
    accepted = pairs[pairs["score"] >= table.ACCEPTED]
    return accepted.loc[accepted.groupby(lang)[f"from_{lang}"].idxmax()]


def _ways_back(pairs: pd.DataFrame, lexicons: dict[str, Lexicon]) -> pd.DataFrame:
    """The rows with each English word's best translation, overall and in each of its parts of speech."""
    ru, en = (lexicons[lang].words[headwords.CLASSES] for lang in table.LANGUAGES)
    accepted = pairs[pairs["score"] >= table.ACCEPTED].sort_values("from_en", ascending=False, kind="stable")
    classes = ru.to_numpy().argmax(axis=1)[ru.index.get_indexer(accepted["ru"])]
    usual_spellings = accepted["en"].map(lambda word: lexicons["en"].spellings.get(word, word))
    is_used_so = en.to_numpy()[en.index.get_indexer(usual_spellings), classes] >= _LEAST_CLASS
    is_first = ~accepted.assign(word_class=classes).duplicated(["en", "word_class"])
    return accepted[is_first & (is_used_so | accepted["written_for_en"] | ~accepted["en"].duplicated())]


def _main_forms_first(pairs: pd.DataFrame) -> pd.DataFrame:
    """Where relatives go to one English word, it goes back to the imperfective verb, or to the commoner noun.

    So neither написать nor дядюшка takes the partner of писать or дядя.
    """
    forward, backward = (_best(pairs, lang).reset_index() for lang in table.LANGUAGES)
    rivals = backward.merge(forward, on="en")
    lead = rivals["ru_frequency_y"] - rivals["ru_frequency_x"]
    is_imperfective = (rivals["ru_verb_y"] > 0.5) & (rivals["ru_perfective_x"] > rivals["ru_perfective_y"])
    is_shorter = rivals["ru_y"].str.len() <= rivals["ru_x"].str.len()
    is_plain = (
        (rivals["ru_verb_x"] + rivals["ru_verb_y"] < 0.5)
        & (rivals["ru_noun_x"].round() == rivals["ru_noun_y"].round())
        & is_shorter
    )
    rivals = rivals[is_imperfective & (lead > _MUCH_RARER) | is_plain & (lead > _MUCH_COMMONER)]
    rivals = rivals[list(map(_share_a_root, rivals["ru_x"], rivals["ru_y"]))]
    rivals = rivals.loc[rivals.groupby("en")["from_en_y"].idxmax()]
    pairs.loc[rivals["index_x"], "from_en"] = rivals["from_en_y"].to_numpy()
    pairs.loc[rivals["index_y"], "from_en"] = rivals["from_en_x"].to_numpy()
    return pairs


def _share_a_root(derived: str, main: str) -> bool:
    """Whether the two differ by a prefix (написать, писать) or by a suffix (решить, решать)."""
    same_voice = derived.endswith("ся") == main.endswith("ся")
    return same_voice and (derived.endswith(main) or derived.startswith(main[:_SHARED_ROOT]))


def sides(lexicons: dict[str, Lexicon], linked: WordLinks, pairs: pd.DataFrame) -> dict[str, pa.Table]:
    """Each language's rows of the table, with phrases and rarer spellings added to the pairs of words."""
    ru, en = lexicons["ru"], lexicons["en"]
    sound = pd.MultiIndex.from_frame(pairs.loc[pairs["score"] >= table.ACCEPTED, ["ru", "en"]])
    idioms = phrases.phrase_pairs(ru, en, linked, sound).reset_index()
    idioms["from_ru"] = idioms["from_en"] = _PHRASE_WEIGHT * idioms["score"] ** 2
    spellings = pd.DataFrame(en.spellings.items(), columns=["rarer", "en"]).merge(pairs)
    spellings = spellings.assign(en=spellings["rarer"], from_ru=spellings["from_ru"] * _RARER_SPELLING)
    best = {
        "ru": _best(pairs, "ru"),
        "en": _ways_back(pd.concat([pairs, spellings], ignore_index=True), lexicons),
    }
    pairs = pd.concat([pairs, spellings, idioms], ignore_index=True).drop_duplicates(["ru", "en"])
    pairs["basis"] = np.select(
        [
            (pairs["listed"] > 0) & (pairs["links"] >= _LINKS_OF_A_BASIS),
            pairs["listed"] > 0,
            pairs["links"] >= _LINKS_OF_A_BASIS,
        ],
        [table.BASES.index(name) for name in ("dictionary and novels", "dictionary", "novels")],
        table.BASES.index("model"),
    )
    words = {lang: _headwords(lexicons[lang], linked, pairs[lang], lang) for lang in table.LANGUAGES}
    return {
        lang: _side(words[lang], words[other].index, pairs, best[lang], lang, other)
        for lang, other in (table.LANGUAGES, table.LANGUAGES[::-1])
    }


def _headwords(lexicon: Lexicon, linked: WordLinks, paired: pd.Series, lang: str) -> pd.DataFrame:
    words = lexicon.words[["frequency"]].reindex(sorted(set(paired)))
    seldom_own = lexicon.readings.query("form == word and share < @_USUAL_SHARE")
    tokens = getattr(linked, lang)
    uses = pd.Series(tokens.index.isin(linked.links[lang])).groupby(tokens["form"]).agg(["sum", "size"])
    readings = lexicon.readings.join(uses, on="form", how="inner")
    uses = readings[["sum", "size"]].mul(readings["share"], axis=0).groupby(readings["word"]).sum()
    usual = uses["sum"].sum() / uses["size"].sum()
    return words.assign(
        frequency=words["frequency"].fillna(0),
        # In Russian the lemmatiser decides between a headword and a form spelt like it.
        inflected=words.index.isin(seldom_own["word"]) & (lang == "en"),
        rendered=((uses["sum"] + _RENDERED_PRIOR * usual) / (uses["size"] + _RENDERED_PRIOR)).round(2),
        lemmas=phrases.lemmas_of(words.index.to_series(), lang).to_numpy(),
    ).sort_values("frequency", ascending=False, kind="stable")


def _side(
    words: pd.DataFrame, others: pd.Index, pairs: pd.DataFrame, best: pd.DataFrame, lang: str, other: str
) -> pa.Table:
    def lists(rows: pd.DataFrame, values: pd.Series | np.ndarray) -> pa.Array:
        """For each headword, the values of its rows, the likeliest first."""
        owners = words.index.get_indexer(rows[lang])
        offsets = np.r_[0, np.bincount(owners, minlength=len(words)).cumsum()].astype(np.int32)
        return pa.ListArray.from_arrays(offsets, np.asarray(values)[np.lexsort([-rows[weight], owners])])

    weight = f"from_{lang}"
    shares = pairs[weight] / pairs.groupby(lang)[weight].transform("sum")
    return pa.table(
        {
            "word": pa.array(words.index.tolist()),
            "frequency": words["frequency"].to_numpy(np.float32),
            "rendered": pa.array(words["rendered"].to_numpy(np.float32), from_pandas=True),
            "inflected": words["inflected"].to_numpy(),
            "lemmas": pa.array(words["lemmas"].tolist(), pa.string(), from_pandas=True),
            "translations": lists(best, others.get_indexer(best[other]).astype(np.int32)),
            "renderings": lists(pairs, others.get_indexer(pairs[other]).astype(np.int32)),
            "probabilities": lists(pairs, np.ceil(shares * table.PROBABILITY_STEPS).astype(np.uint16)),
            "scores": lists(pairs, np.floor(pairs["score"] * table.SCORE_STEPS).astype(np.uint8)),
            "bases": lists(pairs, pairs["basis"].astype(np.uint8)),
        },
        metadata={"format": str(table.FORMAT), "terms": "CC BY-SA 4.0; see table-ru-en.md"},
    )


def write(rows: dict[str, pa.Table], path: Path) -> None:
    """A row group for each language."""
    with (
        write_whole(path) as scratch,
        pq.ParquetWriter(scratch, rows["ru"].schema, compression="zstd", compression_level=15) as writer,
    ):
        for lang in table.LANGUAGES:
            writer.write_table(rows[lang])


def main() -> None:
    linked = word_links()
    lexicons = {"ru": headwords.russian(linked.ru), "en": headwords.english(linked.en)}
    found = evidence(lexicons["ru"], lexicons["en"], linked)
    pairs = word_pairs(found.assign(odds=scoring.first_sense_odds(found)), scoring.read_labels())
    corrections = read_corrections()
    lexicons["en"] = with_written_words(lexicons["en"], corrections)
    write(with_nearest(sides(lexicons, linked, corrected(pairs, found, corrections))), table.PATH)
    print(f"Wrote {table.PATH} ({table.PATH.stat().st_size / 1e6:.1f} MB)")


if __name__ == "__main__":
    main()
