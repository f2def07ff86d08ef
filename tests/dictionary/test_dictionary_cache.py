import subprocess
import sys

from xling.dictionary import catalogue
from xling.dictionary.ratings import read_rows
from xling.dictionary.ratings_cache import cached_means, cached_rows


def means():
    entry = catalogue.entry("anew")
    return cached_means("checksum", entry.layout, lambda: read_rows(entry.file.path, entry.layout))


def test_a_second_load_reads_no_file(own_home):
    expected = means()
    again = cached_means("checksum", catalogue.entry("anew").layout, read_rows=None)
    assert again.words == expected.words
    assert again.ratings["dominance"].tolist() == expected.ratings["dominance"].tolist()


def test_the_rows_are_kept_with_the_list_of_those_left_out(own_home):
    entry = catalogue.entry("anew")
    parsed = read_rows(entry.file.path, entry.layout)
    parsed.attrs["malformed"] = (3, 7)
    cached_rows("checksum", entry.layout, lambda: parsed)
    again = cached_rows("checksum", entry.layout, read_rows=None)
    assert again.to_dict("list") == parsed.to_dict("list") and list(again.attrs["malformed"]) == [3, 7]


def test_a_home_that_cannot_be_written_to_only_costs_time(own_home):
    own_home.write_text("a file where the folder should be")
    assert len(means().words) == 1034


def test_a_warm_load_and_a_plain_text_import_no_parser(own_home, tmp_path):
    (tmp_path / "a.txt").write_text("Счастье", encoding="utf-8")
    script = (
        "import sys; from xling.resources.documents import read_document; from xling.dictionary import catalogue;"
        "catalogue.load('anew'); read_document('a.txt'); print(sorted({'pandas', 'lxml'} & set(sys.modules)))"
    )
    cold, warm = (
        subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True) for _ in range(2)
    )
    assert "pandas" in cold and warm.strip() == "[]"
