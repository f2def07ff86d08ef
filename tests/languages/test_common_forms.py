import pyarrow.parquet as pq
import pytest

from xling.languages import common_forms
from xling.languages.adapter import adapter
from xling.languages.arrays import strings
from xling.languages.russian import Pymorphy


@pytest.fixture(scope="module")
def sample():
    rows = pq.read_table(common_forms.PATH).to_pandas()
    # Short words are the ones with rules of their own.
    return rows[(rows.index % 50 == 0) | (rows.word.str.len() <= 3)]


def test_the_shipped_readings_are_the_lemmatisers(sample):
    expected = adapter("ru").lemmatiser.readings(sample.word.tolist())
    assert list(zip(sample.own_form, sample.headwords, strict=True)) == expected, "run scripts.build_forms"


def test_a_first_run_lemmatises_only_the_words_that_are_not_shipped(own_home, monkeypatch, sample):
    asked, readings = [], Pymorphy.readings
    monkeypatch.setattr(
        Pymorphy, "readings", lambda self, words: asked.extend(words) or readings(self, words)
    )
    words = list(dict.fromkeys(["книгами", "шмоткобесами", "счастья", *sample.word[::-1]]))
    found = adapter("ru").look_up(strings(words))
    assert found.headwords.take(found.lemma[:3]).to_pylist() == ["книга", "шмоткобес", "счастье"]
    assert "шмоткобесами" in asked
    assert len(asked) < len(words) / 100


def test_another_release_of_the_dictionary_does_without_them(monkeypatch):
    words = strings(["нетслова", "книгами"])
    assert common_forms.common_readings(words)[0].tolist() == [1]
    monkeypatch.setattr("pymorphy3_dicts_ru.__version__", "9")
    assert not len(common_forms.common_readings(words)[0])
