from itertools import compress

import pytest

import xling
from benchmarks.lemmas import accuracy
from xling.languages import adapter as adapters
from xling.languages.adapter import adapter
from xling.languages.arrays import strings
from xling.languages.lemma_cache import ReadingCache, Readings
from xling.languages.lookup import entries_of


@pytest.mark.parametrize(
    ("treebank", "floor"), [("ru_gsd", 0.94), ("ru_taiga", 0.94), ("en_ewt", 0.97), ("en_gum", 0.97)]
)
def test_treebank_lemmas(data, treebank, floor):
    assert accuracy(data / "treebanks" / f"{treebank}-ud-dev.conllu") >= floor


def test_a_row_for_each_line(run, tmp_path):
    (tmp_path / "words.txt").write_text("Людей\n\nёлки\nЛюдей\n", encoding="utf-8")
    words = run("lemmatize", tmp_path / "words.txt", "--lang", "ru", "--format", "json").json["words"]
    assert [(row["word"], row["lemma"]) for row in words] == [
        ("Людей", "человек"),
        ("", None),
        ("ёлки", "елка"),
        ("Людей", "человек"),
    ]


def test_spacy_with_its_lookup_table_and_with_a_pipeline(needs, tmp_path):
    needs("spacy_lookups_data", extra="spacy")
    import spacy
    from spacy.lookups import Lookups

    assert adapter("en", "spacy").lemmas(["was", "children"]) == ["be", "child"]
    nlp, lookups = spacy.blank("en"), Lookups()
    lookups.add_table("lemma_lookup", {"kine": "cow"})
    nlp.add_pipe("lemmatizer", config={"mode": "lookup"}).initialize(lookups=lookups)
    nlp.to_disk(tmp_path / "pipeline")
    assert adapter("en", f"spacy:{tmp_path / 'pipeline'}").lemmas(["kine", "was"]) == ["cow", "was"]
    with pytest.raises(xling.InputError, match="not for German"):
        adapter("de", f"spacy:{tmp_path / 'pipeline'}").lemmas(["war"])
    with pytest.raises(xling.InputError, match="spacy download no_such"):
        adapter("en", "spacy:no_such").lemmas(["was"])


@pytest.mark.parametrize(
    ("lang", "lemmatiser", "message"),
    [
        ("en", "pymorphy3", "Russian, not English"),
        ("en", "wordnt", "mean 'wordnet'"),
        ("zu", None, "no lemmas for zu"),
    ],
)
def test_a_lemmatiser_that_does_not_fit(lang, lemmatiser, message):
    with pytest.raises(xling.InputError, match=message):
        xling.lemmatize(["word"], lang=lang, lemmatiser=lemmatiser)


def test_skipped_words_would_not_have_matched(own_home):
    labmt, russian = xling.load("labmt-ru"), adapter("ru")
    misspelt = {word[:-2] + "ю" + word[-1] for word in labmt.words[::12]} | {
        word + "ами" for word in labmt.words[::12]
    }
    words = strings(sorted(misspelt))
    hopeless = russian.lemmatiser.cannot_match(words, entries_of(labmt))
    matched = russian.look_up(words).positions(labmt) >= 0
    assert hopeless.sum() > 200 and matched.sum() > 100
    assert not (hopeless & matched).any()


def test_skipping_words_makes_no_compound_a_name(own_home, monkeypatch):
    monkeypatch.setattr(adapters, "_WORTH_SORTING", 0)
    text = "он увидел Радость-бзынь и ещё Горе-кхрюп"
    assert xling.score(text, dictionaries="labmt-ru").scores.equals(
        xling.score(text, dictionaries="labmt-ru", keep_names=True).scores
    )


def test_only_words_that_are_their_own_lemmas_pass_unread():
    english = adapter("en").lemmatiser
    words = [
        word + ending for word in xling.load("labmt-en").words[::10] for ending in ("", "s", "ized", "'s")
    ]
    plain = list(compress(words, ~english.may_change(strings(words))))
    assert len(plain) > 500
    assert english.readings(plain) == [(True, word) for word in plain]


def test_processes_and_the_cache_change_nothing(tmp_path, monkeypatch):
    labmt, russian = xling.load("labmt-ru"), adapter("ru")
    words = strings(word + ending for word in labmt.words[::100] for ending in ("", "-то"))
    monkeypatch.setenv("XLING_HOME", str(tmp_path / "one"))
    alone = russian.look_up(words, workers=1).positions(labmt).tolist()
    monkeypatch.setenv("XLING_HOME", str(tmp_path / "two"))
    monkeypatch.setattr(adapters, "_WORDS_AT_ONCE", 30)
    monkeypatch.setattr(adapters, "_SECONDS_WORTH_PROCESSES", 0)
    assert russian.look_up(words, workers=2).positions(labmt).tolist() == alone
    monkeypatch.setattr(russian.lemmatiser, "readings", None)
    assert russian.look_up(words[::-1]).positions(labmt).tolist() == alone[::-1]


def test_readings_of_many_runs_are_all_kept(own_home):
    words = [f"word{number}" for number in range(30)]
    for word in words:
        ReadingCache(100, "test").add(Readings.of(strings([word]), [(True, word.upper())]))
    places, readings = ReadingCache(100, "test").find(strings(words))
    assert sorted(places) == list(range(30))
    assert readings.headwords.to_pylist() == [words[place].upper() for place in places]


def test_the_english_shortcut_gives_simplemmas_own_answers():
    import simplemma

    words = [
        "geese",
        "paris",
        "zorpisms",
        "zorpized",
        "blorfs",
        "zorpcies",
        "well-beings",
        "mother's",
        "qwfp",
        "café",
        "2nd",
    ]
    assert adapter("en").lemmatiser.first_lemmas(words) == [simplemma.lemmatize(word, "en") for word in words]


def test_wordnet_gives_the_lemmas_of_nltks_own_lemmatiser(data):
    from nltk.stem import WordNetLemmatizer

    words = [*xling.load("labmt-en").words, "geese", "axes", "s", ""]
    assert adapter("en", "wordnet").lemmatiser.first_lemmas(words) == list(
        map(WordNetLemmatizer().lemmatize, words)
    )
