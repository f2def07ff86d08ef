import pytest

from xling.errors import InputError
from xling.languages.detection import detect


@pytest.mark.parametrize(
    ("text", "lang"),
    [
        ("happy", "en"),
        ("счастье", "ru"),
        ("Eh bien, mon prince, — сказала она, и все замолчали на долгое время.", "ru"),
        ("They flew from Los Angeles to Las Vegas with the band.", "en"),
    ],
)
def test_russian_and_english(text, lang):
    assert detect(text) == lang


@pytest.mark.parametrize(
    "text",
    [
        "El amor es una cosa que no se puede comprar.",
        "Das ist nicht gut, und ich weiß es.",
        "Він сказав, що це дуже добре, і пішов.",
        "我们喜欢快乐的生活",
    ],
)
def test_their_neighbours_are_not_taken_for_them(text):
    with pytest.raises(InputError, match=r"story\.txt.*--lang"):
        detect(text, "story.txt")


def test_no_words():
    with pytest.raises(InputError, match="no words"):
        detect("12 — 34")
