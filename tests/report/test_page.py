"""A page as a researcher uses it, in Chromium."""

import csv
import io
import re

import numpy as np
import pandas as pd
import pytest

from xling.provenance import Citation, sign
from xling.report.blocks import Plot, Section, Table
from xling.report.references import known
from xling.report.result import Result
from xling.report.style import canvas

WORDS = [
    "=1+1",
    "</script><b>",
    'a "b", c',
    "ёлка",
    "_x0041_\x07",
    *(f"word{number}" for number in range(895)),
]
GAPS = np.random.default_rng(0).normal(0, 0.05, len(WORDS))
WIDE = pd.DataFrame({f"column{number}": [1000.5 + number] for number in range(24)})


class Gaps(Result):
    title = "Gaps"
    signed_columns = ("delta_m",)
    words: pd.DataFrame

    def summary(self):
        return ["Words differ."]

    def sections(self):
        def draw():
            figure = canvas(2)
            figure.subplots().plot(GAPS)
            return figure

        blocks = [
            Table("words", self.words, "Words", rows=15),
            Plot("line", draw, "A line"),
            Table("wide", WIDE, "Many columns", folded=True),
        ]
        return [Section("Results", blocks)]


@pytest.fixture(scope="module")
def result():
    words = pd.DataFrame({"word": WORDS, "delta_m": GAPS, "tokens": np.arange(len(WORDS)) + 12_000})
    words.loc[20, "delta_m"] = np.nan
    rated = Citation("ratings", "abc", references=("russell1980", "unknown"))
    return Gaps(provenance=sign(dictionaries=[rated], neutral=(0.3, 0.7), exclude=None), words=words)


@pytest.fixture
def page(result, tmp_path, open_page):
    return open_page(result.save(tmp_path / "page.html"))


def downloaded(page, selector):
    with page.expect_download() as download:
        page.locator(selector).first.click()
    return download.value.path().read_bytes()


def copied(page):
    text = page.evaluate(
        "() => { getSelection().selectAllChildren(document.querySelector('tbody')); return `${getSelection()}`; }"
    )
    return [line.split("\t") for line in text.strip("\n").split("\n")]


def test_copied_numbers_are_numbers(page):
    rows = copied(page)
    assert [float(row[1]) for row in rows] == pytest.approx(GAPS[:15], abs=5e-5) and GAPS[:15].min() < 0
    assert int(rows[0][2]) == 12_000


def test_further_rows_are_written_like_the_first(page):
    first = copied(page)
    for _ in range(2):
        page.get_by_text("Show more").click()
    rows = copied(page)
    assert rows[:15] == first and len(rows) == 900 and rows[20][1] == "–"


def test_the_search_reaches_every_row(page):
    for query, word in ("WORD894", "word894"), ("елк", "ёлка"):
        page.get_by_role("searchbox").fill(query)
        assert [row[0] for row in copied(page)] == [word]


def test_downloads_hold_every_row_and_text_stays_text(page, result):
    sheet = pd.read_excel(io.BytesIO(downloaded(page, "[data-save=xlsx]")), engine="calamine")
    assert sheet["word"].tolist() == WORDS
    assert sheet["ΔM"].tolist() == pytest.approx(result.words.delta_m.tolist(), nan_ok=True)
    rows = list(csv.reader(io.StringIO(downloaded(page, "[data-save=csv]").decode("utf-8-sig"))))
    assert [row[0] for row in rows[1:]] == ["'=1+1", *WORDS[1:]] and float(rows[2][1]) == pytest.approx(
        GAPS[1]
    )


def test_a_figure_can_be_taken_away(page):
    from matplotlib.image import imread

    assert b"<svg" in downloaded(page, "[data-save=svg]")
    image = imread(io.BytesIO(downloaded(page, "[data-save=png]")))
    assert image.shape[1] == pytest.approx(8.4 * 300, abs=3) and image[..., :3].std() > 0.05


def test_print_has_folded_and_wide_tables_whole(page):
    from pypdf import PdfReader

    text = " ".join(sheet.extract_text() for sheet in PdfReader(io.BytesIO(page.pdf(format="A4"))).pages)
    assert "Table 2." in text and "Figure 1." in text
    assert all(f"{value}" in text for value in WIDE.iloc[0])
    page.emulate_media(media="print")
    page.set_viewport_size({"width": 700, "height": 900})
    assert page.evaluate("document.documentElement.scrollWidth") <= 700


def test_a_phone_gets_readable_figures_and_a_hint(page):
    hint = page.locator("figure .hint")
    assert not hint.is_visible()
    page.set_viewport_size({"width": 390, "height": 800})
    hint.wait_for()
    label_pixels = 7 * page.locator("img").bounding_box()["width"] / (8.4 * 72)
    assert label_pixels >= 8 and page.evaluate("document.documentElement.scrollWidth") <= 390


def test_methods_and_references_come_from_the_signature(page):
    methods = page.inner_text("#methods")
    assert "ratings (Russell 1980)" in methods and "between 0.3 and 0.7" in methods and "none" not in methods
    assert (
        "Russell, J. A. (1980). A circumplex model of affect. "
        "Journal of Personality and Social Psychology, 39(6), 1161–1178."
    ) in page.inner_text("#references")
    assert re.findall(r"@\w+\{(\w+)", downloaded(page, "[data-bibtex]").decode()) == ["russell1980", "xling"]


def test_a_workbook_has_the_tables_that_only_the_page_shows(result, tmp_path):
    assert list(pd.read_excel(result.save(tmp_path / "all.xlsx"), None, engine="calamine")) == [
        "words",
        "wide",
    ]


def test_every_reference_is_whole():
    for key, reference in known().items():
        assert reference.field("author") and reference.field("title"), key
        assert reference.bibtex.count("{") == reference.bibtex.count("}"), key


def test_rows_under_show_more_are_rounded_when_the_first_rows_are_missing(tmp_path, open_page):
    missing = [None] * 15
    words = pd.DataFrame(
        {"word": [*missing, "late"], "delta_m": [*missing, 1 / 3], "mean": [*missing, 2 / 3]}
    )
    page = open_page(Gaps(provenance=sign(), words=words).save(tmp_path / "page.html"))
    page.locator("[data-more]").first.click()
    assert copied(page)[-1] == ["late", "+0.3333", "0.667"]


def test_a_tap_shows_a_whole_figure_on_a_phone(page):
    page.set_viewport_size({"width": 390, "height": 800})
    image = page.locator("figure img")
    assert image.bounding_box()["width"] > 700
    image.click(position={"x": 20, "y": 20})
    assert image.bounding_box()["width"] < 390
