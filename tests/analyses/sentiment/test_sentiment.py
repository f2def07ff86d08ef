"""With the built-in dictionaries alone. The texts are model-written."""

import io

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.metrics import roc_auc_score

import xling
from xling.analyses.sentiment import sentiment as module
from xling.provenance import Citation

BUILT_IN = ["labmt-en", "warriner", "anew", "labmt-ru"]
POSITIVE = [
    "It's not bad at all, no problems",
    "I can't wait 😍",
    "sooo goooood",
    "gr8 :-)",
    "terribly good",
    "I couldn't recommend it more",
    "f***ing awesome",
    "привет) как дела",
    "охуенный фильм",
    "Фильм ужасно интересный",
    "кааайф",
    "Доехали без проблем 👍🏽",
    "I've never been so happy",
    "Not far from a beautiful beach",
    "никогда не ел ничего вкуснее",
    "всё отлично жалоб нет",
    "Отличный iPhone 15 Pro Max Space Gray",
]
NEGATIVE = [
    "Not good, not happy, not worth it",
    "The food was Terrible and the staff Rude",
    "The plot was good, but the acting was awful",
    "I dont like it",
    "#TotalDisaster",
    "#nothappy #NotHappy",
    "what a piece of sh*t",
    "fucking traffic",
    "опять понедельник(((",
    "не очень понравилось",
    "заебали уже",
    "полный кринж",
    "Еда вкусная, но обслуживание отвратительное",
    "😭",
    "Never seen such terrible service",
    "Far from perfect",
    "Далеко не лучший фильм",
    "Удовольствия никакого",
    "Радости мало",
]
NEUTRAL = [
    "The table is by the window.",
    "It is at https://example.org/love/free-win, @happy_sam",
    "Он вошел в комнату (там был стол).",
    "1) стол 2) стул",
]
POSTS = """id,day,shop,sentiment,review
007,2020-03-04 10:00,A,positive,"Great, I love it"
8,2020-03-15 11:30,a,neutral,It is a box
9,2019-11-02 09:00,B,negative,Ужасное качество((
10,2019-11-02 19:00,B,negative,
11,2020-03-16 08:00,A,positive,Отличная вещь
"""


def scored(texts, **options):
    return xling.sentiment(texts, dictionaries=BUILT_IN, **options)


def scores(*texts):
    return scored(list(texts)).texts.sentiment.tolist()


@pytest.fixture
def posts(tmp_path):
    (tmp_path / "posts.csv").write_text(POSTS, encoding="utf-8")
    return tmp_path / "posts.csv"


@pytest.mark.parametrize(
    ("texts", "low", "high"), [(POSITIVE, 0.55, 1), (NEGATIVE, 0, 0.45), (NEUTRAL, 0.45, 0.55)]
)
def test_texts_are_read_as_a_person_would(texts, low, high):
    assert [text for text, score in zip(texts, scores(*texts), strict=True) if not low < score < high] == []


@pytest.mark.parametrize(
    "rising",
    [
        ["very bad", "bad", "slightly bad", "not bad", "good", "good!", "very good!"],
        ["очень плохо", "плохо", "немного плохо", "хорошо", "очень хорошо"],
        ["Недостатки: есть", "Недостатки: нет"],
        ["good", "damn good"],
        ["good but slow", "slow but good"],
        ["Is it good?", "It is good."],
    ],
)
def test_strength(rising):
    assert (np.diff(scores(*rising)) > 0).all()


def test_a_translation_scores_alike():
    english = scores("I hate this war.", "She is not happy.", "Thank you, it was wonderful!")
    russian = scores("Я ненавижу эту войну.", "Она не счастлива.", "Спасибо, это было чудесно!")
    assert english == pytest.approx(russian, abs=0.05)


def test_a_text_does_not_depend_on_its_neighbours(monkeypatch):
    texts = ["He was not", "happy", "He met Joy", "Joy is all", "но", "хорошо"]
    together = scores(*texts)
    monkeypatch.setattr(module, "_BYTES_AT_ONCE", 8)
    assert scores(*texts) == together == [scores(text)[0] for text in texts]


def test_a_long_text_is_scored_by_its_rate():
    short, long = scores(
        "It was a good day in the old town. " * 20, "It was a good day in the old town. " * 400
    )
    assert short == pytest.approx(long, abs=1e-3)


def test_no_known_word_is_no_score():
    result = scored(["", "qwfp zzyzx", None, "1984"])
    assert result.texts.sentiment.isna().tolist() == [True] * 4
    assert "There is no score" in str(result)


def test_the_words_behind_a_score_are_named():
    row = scored("Nice, nice box, but not worth it. Awful :(").texts.iloc[0]
    assert row.positive_words == "nice"
    assert set(row.negative_words.split(", ")) == {"awful", ":(", "not worth it"}


def test_a_named_dictionary_is_pooled():
    own = xling.Dictionary(Citation("own"), "en", ["zorp", "blarg"], {"valence": np.array([1.0, 0.0])})
    high, low = xling.sentiment(["a zorp", "a blarg"], dictionaries=[own, "warriner"]).texts.sentiment
    assert high > 0.55 and low < 0.45


def test_rows_keep_their_columns(run, posts):
    rows = run("sentiment", posts, "--column", "review", "--format", "json").json["texts"]
    assert [(row["id"], row["input_sentiment"], row["language"]) for row in rows[1:3]] == [
        ("8", "neutral", "en"),
        ("9", "negative", "ru"),
    ]
    assert (rows[0]["id"], rows[0]["review"], rows[3]["sentiment"]) == ("007", "Great, I love it", None)
    table = pd.read_csv(io.StringIO(run("sentiment", posts, "--format", "csv").out))
    assert table.sentiment.tolist() == pytest.approx(
        [row["sentiment"] or np.nan for row in rows], nan_ok=True
    )


def test_a_frame_keeps_its_index_and_types():
    texts = scored(pd.DataFrame({"text": ["good", "bad"], "stars": [5, 1]}, index=["a", "b"])).texts
    assert texts.loc["b", "stars"] == 1 and texts.loc["b", "sentiment"] < 0.5


def test_lines_and_files(tmp_path):
    (tmp_path / "a.txt").write_bytes("хорошо\r\n\r\nплохо, очень плохо\r\n".encode("utf-16"))
    (tmp_path / "b.txt").write_text("good")
    assert scored(tmp_path / "a.txt").texts.text.tolist() == ["хорошо", "", "плохо, очень плохо"]
    assert scored(tmp_path).texts.language.tolist() == ["ru", "en"]
    assert scored(tmp_path, each="line", by="file").groups.n.tolist() == [2, 1]


def test_groups_have_students_interval(posts):
    result = scored(posts, column="review", by="shop")
    own = result.texts.sentiment[[0, 1, 4]]
    assert (result.groups.group.tolist(), result.groups.n.tolist()) == (["A", "B"], [3, 1])
    expected = np.clip(stats.ttest_1samp(own, 0).confidence_interval(), 0, 1)
    assert result.groups.loc[0, ["sentiment", "low", "high"]].tolist() == pytest.approx(
        [own.mean(), *expected]
    )


@pytest.mark.parametrize(
    ("per", "periods"),
    [
        (None, ["2019-11-02", "2020-03-04", "2020-03-15", "2020-03-16"]),
        ("week", ["2019-10-28", "2020-03-02", "2020-03-09", "2020-03-16"]),
        ("year", ["2019", "2020"]),
    ],
)
def test_dates_give_a_series(posts, per, periods):
    assert scored(posts, column="review", by="day", per=per).groups.group.tolist() == periods


def test_agreement_with_stars():
    frame = pd.DataFrame({"text": POSITIVE[:4] + NEGATIVE[:4], "stars": [5, 4, 1, 3, 1, 2, 5, np.nan]})
    result = scored(frame, against="stars")
    row, texts = result.agreement.iloc[0], result.texts.dropna(subset="stars")
    r, decided = stats.pearsonr(texts.sentiment, texts.stars), texts[texts.stars != 3]
    assert [row.n, row.pearson, row.low, row.high] == pytest.approx(
        [7, r.statistic, *r.confidence_interval()]
    )
    assert (row.auc, row.accuracy) == pytest.approx(
        (roc_auc_score(decided.stars > 3, decided.sentiment), 4 / 6)
    )


def test_the_page_has_its_figures(posts, tmp_path):
    result = scored(posts, column="review", by="day", against="sentiment")
    assert result.figures == ["groups", "scores", "agreement"] and result.agreement.auc[0] == 1
    assert "Ужасное качество((" in result.save(tmp_path / "page.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("texts", "options", "message"),
    [
        (
            pd.DataFrame({"text": ["good"], "mark": ["so-so"]}),
            {"against": "mark"},
            "row 1: 'so-so' is no rating",
        ),
        (pd.DataFrame({"text": ["good"], "day": ["03/04/2020"]}), {"by": "day"}, "day or the month"),
        (pd.DataFrame({"text": ["good"], "shop": ["A"]}), {"by": "shop", "per": "month"}, "only dates"),
        (["Der Film ist nicht gut und ich bin müde"], {}, "neither Russian nor English"),
        (["gut"], {"lang": "de"}, "English.*German"),
    ],
)
def test_bad_input_is_named(texts, options, message):
    with pytest.raises(xling.InputError, match=message):
        scored(texts, **options)


def test_another_language_has_its_dictionary_alone():
    result = xling.sentiment(["amor y felicidad", "guerra y muerte"], lang="es")
    assert result.texts.sentiment[0] > 0.55 > 0.45 > result.texts.sentiment[1]
    assert "not in Spanish" in result.notes[0]
