import csv
import json
from functools import partial

import pandas as pd
import pytest

from xling.analyses.compare.figures import forest
from xling.errors import InputError
from xling.provenance import Citation, sign
from xling.report.blocks import Plot, Section
from xling.report.result import Result
from xling.writing import write_whole

HOSTILE = [
    "=cmd|' /C calc'!A0",
    "{=1+1}",
    "@SUM(1)",
    "<b>bold</b>",
    "$x_{$",
    "</script><img src=x>",
    "\x1b[31mred",
]


class Words(Result):
    title = "Words"
    words: pd.DataFrame

    def summary(self):
        return [f"The first is {self.words.word[3]}."]

    def sections(self):
        printable = self.words[:-1].assign(word_low=0, word_high=0)
        return [
            *super().sections(),
            Section("Figure", [Plot("forest", partial(forest, printable, "word", "ΔM"), "<i>")]),
        ]


@pytest.fixture
def result(tmp_path):
    (source := tmp_path / "input.csv").write_text("precious")
    table = pd.DataFrame({"word": HOSTILE, "delta_m": [-0.25, None, 0, 0, 0, 0, 0]})
    return Words(
        provenance=sign(text=Citation("<u>.csv", "abc", "<s>credit</s>", path=source), seed=1), words=table
    )


def test_json_has_null_for_a_missing_value_and_a_signature(result):
    data = json.loads(result.to_json())
    assert [row["delta_m"] for row in data["words"][:2]] == [-0.25, None]
    assert data["signature"].endswith("|text:<u>.csv@abc|seed:1")


def test_text_stays_text_in_csv_and_numbers_stay_numbers(result, tmp_path):
    with result.save(tmp_path / "out.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.reader(file))
    assert rows[1] == ["'" + HOSTILE[0], "-0.25"]
    assert rows[3][0] == "'@SUM(1)"


def test_text_stays_text_in_a_spreadsheet(result, tmp_path):
    assert (
        pd.read_excel(result.save(tmp_path / "out.xlsx"), engine="calamine").word[:-1].tolist()
        == HOSTILE[:-1]
    )


def test_text_stays_text_in_a_page(result, tmp_path, open_page):
    page = open_page(result.save(tmp_path / "out.html"))
    assert page.locator("b, u, s, i, td img").count() == 0
    assert page.locator("td:first-child").all_text_contents()[:-1] == HOSTILE[:-1]


def test_text_stays_text_in_a_terminal_and_a_notebook(result):
    assert "\x1b" not in str(result)
    assert "&lt;b&gt;bold" in result._repr_html_() and "<b>" not in result._repr_html_()


@pytest.mark.parametrize(("suffix", "magic"), [("svg", b"<?xml"), ("pdf", b"%PDF"), ("png", b"\x89PNG")])
def test_figures_export_even_with_a_broken_formula_in_a_label(result, tmp_path, suffix, magic):
    assert result.save(tmp_path / f"out.{suffix}").read_bytes().startswith(magic)


def test_a_folder_holds_the_page_its_tables_and_its_figures(result, tmp_path):
    folder = result.save(tmp_path / "report")
    files = {path.relative_to(folder).as_posix() for path in folder.rglob("*.*")}
    assert files == {"index.html", "tables/words.csv", "figures/forest.svg"}


def test_an_input_is_never_overwritten_even_through_a_link(result, tmp_path):
    (tmp_path / "link.csv").symlink_to(tmp_path / "input.csv")
    for name in ("input.csv", "link.csv"):
        with pytest.raises(InputError, match="is an input"):
            result.save(tmp_path / name)
    assert (tmp_path / "input.csv").read_text() == "precious"


def test_an_interrupted_write_leaves_the_old_file_and_nothing_else(tmp_path):
    (target := tmp_path / "out.txt").write_text("old")
    with pytest.raises(KeyboardInterrupt), write_whole(target) as scratch:
        scratch.write_text("half")
        raise KeyboardInterrupt
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("out.txt", "old")]


def test_an_unknown_file_type_lists_the_known_ones(result, tmp_path):
    with pytest.raises(InputError, match=r"\.html"):
        result.save(tmp_path / "out.doc")
    assert not (tmp_path / "out.doc").exists()


def test_a_new_report_removes_the_old_ones_files_and_no_others(result, tmp_path, monkeypatch):
    folder = result.save(tmp_path / "report")
    (folder / "figures/mine.svg").write_text("mine")
    monkeypatch.setattr(Words, "sections", Result.sections)
    assert [path.name for path in (result.save(folder) / "figures").iterdir()] == ["mine.svg"]


def test_a_folder_that_holds_an_input_is_refused_before_anything_is_written(result, tmp_path):
    (tmp_path / "figures").mkdir()
    (tmp_path / "figures/forest.svg").symlink_to(tmp_path / "input.csv")
    with pytest.raises(InputError, match="is an input"):
        result.save(tmp_path)
    assert not (tmp_path / "tables").exists()
