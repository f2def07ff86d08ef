import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import xling
from xling.errors import InputError
from xling.languages.adapter import adapter
from xling.languages.normaliser import normalise_all
from xling.translation import table
from xling.translation.stable import stable_pairs

TRANSLATOR = table.TableTranslator()


def accepted(word, lang="ru", other="en"):
    return set(TRANSLATOR.renderings([word], lang, other).translation)


def test_size():
    assert table.PATH.stat().st_size <= 10_000_000
    for lang in table.LANGUAGES:
        words = table.headwords(lang).index.tolist()
        assert len(set(words)) == len(words) >= 35_000
        assert normalise_all(words) == words


def test_ordinary_headwords_are_in_and_names_fragments_and_foreign_words_are_out():
    russian, english = set(TRANSLATOR.words("ru")), set(TRANSLATOR.words("en"))
    assert {"счастье", "деньги", "раненый", "весело", "не", "лучший"} <= russian
    assert {"excited", "happily", "not", "she", "monday", "trousers"} <= english
    assert not {"счастие", "москва", "иван", "книгами", "ы", "ка"} & russian
    assert not {"moscow", "ivan", "walked", "th", "ii", "donna", "vino"} & english


def test_round_trips_from_either_side():
    expected = {"война": "war", "жена": "wife", "друг": "friend", "не": "not"}
    for words, start, other in ((expected, "ru", "en"), (expected.values(), "en", "ru")):
        pairs = stable_pairs(TRANSLATOR, [*words, "нетслова"], start, other)
        assert dict(zip(pairs.ru, pairs.en, strict=True)) == expected


@pytest.mark.parametrize(
    ("word", "right", "wrong"),
    [
        ("горе", "sorrow", "gore"),
        ("вина", "fault", "wine"),
        ("жулик", "swindler", "yolk"),
        ("ветрянка", "chickenpox", "windmill"),
        ("измена", "treason", "amendment"),
        ("любить", "love", "any"),
        ("тоска", "melancholy", "task"),
        ("обида", "offense", "dinner"),
        ("тревога", "anxiety", "trigger"),
    ],
)
def test_words_are_paired_by_meaning(word, right, wrong):
    assert right in accepted(word)
    assert wrong not in accepted(word)


def test_the_trip_keeps_to_a_part_of_speech():
    expected = {("любовь", "love"), ("любить", "love")}
    assert set(TRANSLATOR.round_trip(["любовь", "любить", "полюбить"], "ru", "en")) == expected
    assert {pair[::-1] for pair in TRANSLATOR.round_trip(["love"], "en", "ru")} == expected


def test_the_pairs_are_the_same_from_either_side_and_a_russian_word_has_one():
    there, back = (xling.pairs(start=lang).pairs for lang in table.LANGUAGES)
    assert set(zip(there.ru, there.en, strict=True)) == set(zip(back.ru, back.en, strict=True))
    assert there.ru.is_unique
    assert {"друг", "любить", "тоска", "обида", "тревога", "горе", "вина", "жулик"} <= set(there.ru)


def test_saved_pairs_repeat_the_table(tmp_path):
    found = xling.pairs(["anew"])
    assert not found.pairs.en.is_unique
    again = xling.pairs(["anew"], translator=found.save(tmp_path / "pairs.csv"))
    assert again.pairs[["ru", "en"]].equals(found.pairs[["ru", "en"]])


@pytest.mark.parametrize(
    ("main", "derived", "english"), [("писать", "написать", "write"), ("дядя", "дядюшка", "uncle")]
)
def test_an_aspect_or_a_diminutive_is_translated_but_does_not_take_the_partner(main, derived, english):
    assert TRANSLATOR.translate([main, derived], "ru", "en") == [english, english]
    assert TRANSLATOR.round_trip([derived, main], "ru", "en") == [(main, english)]


@pytest.mark.parametrize("languages", [("ru", "en"), ("en", "ru")])
def test_a_translation_is_the_likeliest_accepted_word(languages):
    rows = TRANSLATOR.renderings(TRANSLATOR.words(languages[0])[:5000], *languages)
    first = rows.drop_duplicates("word")
    best = first.assign(best=TRANSLATOR.translate(first.word.tolist(), *languages)).dropna()
    # An English word that is only the nearest to a Russian one does not go back to it.
    assert len(best) >= 0.99 * len(first)
    assert best.best.tolist() == best.translation.tolist()
    assert not (rows.groupby("word").probability.diff() > 0).any()
    assert rows.groupby("word").probability.sum().to_numpy() == pytest.approx(1)


def test_both_spellings_are_renderings_and_the_american_one_is_paired():
    assert {"color", "colour"} <= accepted("цвет")
    assert TRANSLATOR.translate(["colour"], "en", "ru") == ["цвет"]
    assert TRANSLATOR.translate(["цвет"], "ru", "en") == ["color"]


def test_an_idiom_is_found_in_any_inflection():
    rows = table.renderings("ru", "en")
    for text, meaning in (("ну покойной ночи", "good night"), ("он махнул рукой", "give up")):
        ((start, stop, phrase),) = table.find_phrases(adapter("ru").lemmas(text.split()), "ru")
        assert (start, stop) == (1, 3)
        assert meaning in set(rows.translation[rows.word == phrase])


def test_a_headwords_frequency_is_that_of_its_forms(needs):
    needs("wordfreq", extra="models")
    import wordfreq

    for lang, forms in (
        ("en", "wife wives"),
        ("ru", "собака собаки собаке собаку собакой собак собакам собаками собаках"),
    ):
        expected = sum(wordfreq.word_frequency(form, lang) for form in forms.split())
        assert table.headwords(lang).frequency[forms.split()[0]] == pytest.approx(expected, rel=0.05)


def test_pairs_say_what_they_rest_on():
    basis = xling.pairs().pairs.set_index("ru").basis
    assert basis[["война", "компьютер", "блогер"]].tolist() == [
        "dictionary and novels",
        "dictionary",
        "model",
    ]


def test_it_beats_a_human_made_list(full_home):
    # OpenRussian's pairs give 6,672 and .698.
    pairs = xling.pairs(["warriner", "kartaslovsent"]).pairs
    assert len(pairs) >= 7500
    assert pairs.score_warriner.corr(pairs.score_kartaslovsent, method="spearman") > 0.71


def test_a_newer_format_is_refused(tmp_path, monkeypatch):
    rows = pa.table({"word": ["a"]}, metadata={"format": "99"})
    pq.write_table(rows, tmp_path / "newer.parquet")
    monkeypatch.setattr(table, "PATH", tmp_path / "newer.parquet")
    with pytest.raises(InputError, match="format 99"):
        table._column.__wrapped__("ru", "word")


def test_a_word_with_no_exact_translation_has_the_nearest_and_no_pair():
    assert "smile" in accepted("заулыбаться")
    assert TRANSLATOR.round_trip(["заулыбаться", "улыбаться"], "ru", "en") == [("улыбаться", "smile")]
