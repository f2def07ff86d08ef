import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import xling
from xling.provenance import Citation

RATINGS = {"joy": 0.9, "calm": 0.7, "table": 0.5, "grief": 0.1, "fed up": 0.2}
SMALL = xling.Dictionary(
    Citation("small"), "en", list(RATINGS), {"valence": np.array(list(RATINGS.values()))}
)
TEXT = "Joy, joy and joys; calm table, grief."


def test_measures_worked_by_hand():
    result = xling.score(TEXT, dictionaries=SMALL)
    scores, bias = result.scores.iloc[0], result.bias.iloc[0]
    assert (scores.tokens, scores.matched, scores.types, scores.coverage) == (7, 6, 4, 6 / 7)
    assert (scores.token_mean, scores.type_mean) == pytest.approx((4.0 / 6, 2.2 / 4))
    assert (bias.token_median, bias.type_median) == pytest.approx((0.8, 0.6))
    assert (bias.positive_token_share, bias.negative_token_share) == (4 / 6, 1 / 6)
    assert (bias.positive_type_share, bias.negative_type_share) == (2 / 4, 1 / 4)
    assert (bias.positive_token_type_ratio, bias.negative_token_type_ratio) == (2, 1)
    assert result.bands.tokens.tolist() == [1, 0, 0, 0, 1, 0, 1, 0, 3, 0]
    assert "phrases: 1 of small" in result.notes[-1]


def test_the_neutral_band_keeps_its_ends():
    scores = xling.score(TEXT, dictionaries=SMALL, neutral=(0.3, 0.7)).scores.iloc[0]
    assert (scores.tokens, scores.matched, scores.token_mean) == (7, 5, pytest.approx(3.5 / 5))


def test_repeating_a_text_changes_neither_mean():
    once, nine = (xling.score(" ".join([TEXT] * times)).scores for times in (1, 9))
    pd.testing.assert_frame_equal(once[["token_mean", "type_mean"]], nine[["token_mean", "type_mean"]])
    assert (nine.tokens == 9 * once.tokens).all()


@pytest.mark.parametrize("text", ["", " \n", "12 :) —", "zzyzx qwfp"])
@pytest.mark.parametrize("options", [[], ["--lang", "ru"], ["-d", "anew"]])
def test_no_match_is_no_score(run, tmp_path, text, options):
    (tmp_path / "text.txt").write_text(text, encoding="utf-8")
    rows = run("score", tmp_path / "text.txt", *options, "--format", "json").json["scores"]
    assert {(row["matched"], row["coverage"], row["token_mean"], row["type_mean"]) for row in rows} == {
        (0, 0, None, None)
    }


@pytest.mark.parametrize(
    "options", [["-d", "anew"], ["--lang", "en"], ["--lang", "ru", "-d", "anew"], ["--lemmatiser", "wordnet"]]
)
def test_the_wrong_language_is_named(run, options):
    failed = run("score", "-", *options, stdin="Он был счастлив, и она тоже.".encode())
    assert failed.status == 2 and "Russian" in failed.err and "English" in failed.err


def test_a_dictionary_tells_a_language_that_is_not_detected():
    assert xling.score("El amor es una cosa que vale.", dictionaries="labmt-es").scores.matched[0] > 4
    with pytest.raises(xling.InputError, match="--lang"):
        xling.score("El amor es una cosa que vale.")


def test_each_row_scores_as_it_would_alone():
    texts = ["He met Joy. Joy left.", "Joy came.", None, "calm-table grief"]
    rows = xling.score(pd.Series(texts, index=list("abcd")), dictionaries=SMALL).scores
    alone = pd.concat(
        [xling.score(text or "", dictionaries=SMALL).scores for text in texts], ignore_index=True
    )
    pd.testing.assert_frame_equal(rows.drop(columns="text"), alone.drop(columns="text"))
    assert rows.text.tolist() == list("abcd") and rows.matched.tolist() == [0, 1, 0, 3]


def test_names_are_reported_and_can_be_kept():
    assert "2 tokens (Joy)" in xling.score("He met Joy. Joy left.", dictionaries=SMALL).notes[0]
    kept = xling.score("He met Joy. Joy left.", dictionaries=SMALL, keep_names=True)
    assert kept.scores.matched[0] == 2 and "+names" in kept.signature


def test_many_texts_are_pooled_for_medians_and_bands(tmp_path):
    result = xling.score(pd.Series(["joy", "joy grief", "table"] * 100), dictionaries=SMALL)
    assert result.bias[["text", "positive_tokens", "negative_tokens"]].to_numpy().tolist() == [
        ["all texts", 200, 100]
    ]
    assert "300 texts" in result.save(tmp_path / "page.html").read_text(encoding="utf-8")


def test_a_difference_is_english_minus_russian_in_any_order():
    russian = xling.Dictionary(
        Citation("малый"), "ru", ["радость", "горе"], {"valence": np.array([0.8, 0.2])}
    )
    for texts in (["радость, радость, горе", TEXT], [TEXT, "радость, радость, горе"]):
        genres = xling.score(texts, dictionaries=[russian, SMALL]).genres.set_index("measure")
        assert genres.difference.tolist() == pytest.approx([4 / 6 - 0.6, 0.55 - 0.5, 2 / 4 - 1 / 2])
        assert genres.low.isna().all()


def test_genres_of_two_treebanks(run, data, full_home, tmp_path):
    banks = [data / "treebanks" / f"{name}-ud-dev.conllu" for name in ("ru_taiga", "en_gum")]
    pair = ["--by", "genre", "--against", "fiction-kids=fiction"]
    result = run("score", *banks, *pair, "--format", "json", "--report", tmp_path / "page.html").json
    assert len({(row["language"], row["text"]) for row in result["scores"]}) == 4 + 15
    token = result["genres"][0]
    assert (token["first"], token["second"]) == ("fiction", "fiction-kids")
    assert token["low"] < token["word_low"] < token["difference"] < token["word_high"] < token["high"]
    assert "Across languages" in (tmp_path / "page.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--neutral", "3", "7"], "0 to 1"),
        (["--by", "genre"], "needs a table"),
        (["--workers", "0"], "1 or more"),
        (["--against", "a"], "="),
        (["--against", "a=b"], "two languages"),
        (["--preset", "papers"], "paper"),
        (["missing.txt"], "missing.txt"),
    ],
)
def test_mistakes(run, options, message):
    failed = run("score", "-", *options, stdin=TEXT.encode())
    assert failed.status == 2 and message in failed.err


def test_a_story_is_scored_without_pandas():

    script = f"import sys, xling; xling.score({TEXT!r}, dictionaries='anew').to_json(); print('pandas' in sys.modules)"
    _, warm = (
        subprocess.run([sys.executable, "-c", script], capture_output=True, text=True) for _ in range(2)
    )
    assert warm.stdout == "False\n"


POSTS = """id,language,day,kind,post
007,x,04.03.2020,NEWS,Joy and calm
8,y,15.03.2020,news,Радость и горе
9,z,02.11.2019,blog,grief
"""


@pytest.fixture
def posts(tmp_path):
    (tmp_path / "posts.csv").write_text(POSTS, encoding="utf-8")
    return tmp_path / "posts.csv"


def test_rows_keep_their_columns_and_have_their_own_languages(run, posts):
    answer = run("score", posts, "--column", "post", "-d", "anew", "-d", "labmt-ru", "--format", "json").json
    assert [
        (row["text"], row["id"], row["input_language"], row["dictionary"]) for row in answer["scores"]
    ] == [
        ("1", "007", "x", "anew"),
        ("2", "8", "y", "labmt-ru"),
        ("3", "9", "z", "anew"),
    ]
    assert "xling sentiment" in answer["summary"]


def test_a_frame_keeps_its_types():
    frame = pd.DataFrame({"text": ["joy", "grief"], "stars": [5, 1]}, index=["a", "b"])
    scores = xling.score(frame, column="text", dictionaries=SMALL).scores
    assert (scores.text.tolist(), scores.stars.tolist()) == (["a", "b"], [5, 1])


def test_a_row_in_a_language_with_no_dictionary_has_no_score(posts):
    result = xling.score(posts, column="post", dictionaries=SMALL)
    assert result.scores.language.tolist() == ["en", "ru", "en"]
    assert result.scores.token_mean.tolist() == pytest.approx([0.8, np.nan, 0.1], nan_ok=True)
    assert "No Russian dictionary" in result.notes[0]


def test_groups_ignore_case_and_have_intervals():
    frame = pd.DataFrame({"text": ["joy", "calm table", "grief"], "kind": ["NEWS", "news ", "blog"]})
    scores = xling.score(frame, column="text", by="kind", dictionaries=SMALL).scores
    assert scores.text.tolist() == ["NEWS", "blog"]
    assert scores.low[0] == pytest.approx(0.7 - 4.3027 * 0.2 / 3**0.5, abs=1e-4)  # Student's t with 2 degrees


def test_dates_make_a_series(posts):
    result = xling.score(posts, column="post", by="day", per="month", dictionaries=["anew", "labmt-ru"])
    assert result.scores[["text", "language"]].to_numpy().tolist() == [
        ["2019-11", "en"],
        ["2020-03", "en"],
        ["2020-03", "ru"],
    ]
    assert len(result.plot().axes) == 2


def test_categories_are_counted(run, own_home, tmp_path):
    (tmp_path / "mini.dic").write_text("%\n1\tposemo\n2\tnegemo\n%\nhapp*\t1\nabandon*\t2\nworr*\t2\n")
    (tmp_path / "farm.txt").write_text("She was happy until they abandoned the farm and worried her.")
    run("add", tmp_path / "mini.dic", "--name", "mini", "--lang", "en")
    answer = run(
        "score", tmp_path / "farm.txt", "-d", "mini", "--format", "json", "--report", tmp_path / "a.html"
    ).json
    assert [(row["category"], row["count"], row["share"]) for row in answer["categories"]] == [
        ("posemo", 1, pytest.approx(1 / 11)),
        ("negemo", 2, pytest.approx(2 / 11)),
    ]


@pytest.mark.parametrize("block", [300, 2**20])
def test_a_few_rows_in_another_language_make_no_text_of_their_own(tmp_path, monkeypatch, block):
    monkeypatch.setattr("xling.formats.files.BLOCK_BYTES", block)
    monkeypatch.setattr("xling.formats.files.HEAD_BYTES", block)
    (tmp_path / "a.csv").write_text("text\n" + "это радость\n" * 950 + "it is joy\n" * 50, encoding="utf-8")
    counts = xling.count(tmp_path / "a.csv", column="text")
    assert (counts.language, counts.tokens) == ("ru", 2050)


def test_a_language_with_one_period_is_drawn_on_the_dates_of_all():
    texts = ["What a happy day", "I hate the war", "Какой счастливый день"]
    posts = pd.DataFrame({"text": texts, "day": ["2024-01-01", "2024-06-01", "2024-03-01"]})
    figure = xling.score(posts, column="text", by="day", per="month").plot("score_means")
    assert len({axes.get_xlim() for axes in figure.axes if axes.lines}) == 1
    with pytest.raises(xling.InputError, match="at least one text is in Russian"):
        xling.score(posts, column="text", by="day", dictionaries=["warriner"])
