"""A dictionary gives the same words and scores however it was saved, or a message with the cause."""

import gzip
import json

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import xling
from tests.formats.samples import ods, written, xlsx, zipped
from xling import InputError
from xling.formats.tables.table import numbers, read_table

RATED = {"счастье": 8.5, "горе": 1.5, "добрый день": 7, "стол": 5, "война": 1.25}
EXPECTED = {"счастье": 0.9375, "горе": 0.0625, "добрый день": 0.75, "стол": 0.5, "война": 0.03125}
ROWS = [["word", "score"], *map(list, RATED.items())]
RECORDS = [{"word": word, "score": score} for word, score in RATED.items()]


def lines(template="{},{}", header="word,score\n", mark="."):
    return header + "".join(template.format(w, str(s).replace(".", mark)) + "\n" for w, s in RATED.items())


def scores(table, lang="ru", scale=(1, 9), **options):
    return xling.load(table, lang=lang, scale=scale, entries="lemmas", **options).scores.to_dict()


LAYOUTS = {
    "clean": lines(),
    "semicolons and decimal commas": lines("{};{}", "слово;оценка\n", ","),
    "the same with no header": lines("{};{}", "", ","),
    "tabs": lines("{}\t{}", "word\tscore\n"),
    "quoted decimal commas": lines('"{}","{}"', mark=","),
    "Excel's hint": lines("{};{}", "sep=;\nword;score\n"),
    "no header": lines(header=""),
    "a title": lines(header="My ratings\n\nword,score\n"),
    "a padded title": lines(header="My ratings,\n,\nword,score\n"),
    "a title with a comma": lines(header="Ratings, 2020\n\nword,score\n"),
    "a title and no header": lines(header="My ratings\n"),
    "comments": lines(header="# rated in May, by students\n# scale: 1-9\nword,score\n"),
    "two header rows": lines("{},{},1.1", "word,valence,\n,mean,sd\n"),
    "a header in two languages": lines(header="word,score\nслово,оценка\n"),
    "a row of units": lines(header="word,score\n(lemma),(1-9)\n"),
    "a repeated header": lines() + lines(),
    "empty rows and columns": lines(",{},,{},\n", ",word,,score,\n"),
    "case and spaces": lines(" {} , {}\u00a0", " WORD , Score \n").upper(),
    "CRLF": lines().replace("\n", "\r\n"),
    "CR": lines().replace("\n", "\r"),
    "scores first": lines("{1},{0}", "score,word\n"),
    "a note at the foot": lines() + "\nSource: our survey\n",
    "a word that R left unrated": lines() + "окно,NA\n",
    "typed with spaces and decimal commas": lines("{} {}", "слово оценка\n", ","),
    "typed with dashes": lines("{} - {}", "", ","),
    "typed with colons": lines("{}: {}", "Оценки моих студентов\n"),
    "typed in a numbered list": lines("1. {} — {}", ""),
    "lined up with tabs": lines("{}\t{}", "").replace("горе\t", "горе\t\t"),
    "each line in one cell": lines('"{},{}"', '"word,score"\n'),
    "words in quotation marks": lines("«{}»,{}"),
    "the scale as a heading": lines(header="word,1-9\n"),
    "Russian abbreviations": lines("{};{};1,2", "Стимул;Ср. балл;Ст. откл.\n", ","),
    "a mean and a deviation at the foot": lines() + "\nMean,4.65\nSD,3.24\n",
    "a total at the foot": lines() + "Итого:,23.25\n",
    "scores marked as missing": lines() + "окно,-\nдверь,n/a\nпол,#DIV/0!\n",
    "a word merged over its raters": lines("{0},1,{1}\n,2,{1}", "word,rater,score\n"),
    "an index from pandas": pd.DataFrame(RECORDS).to_csv(),
    "default headings from pandas": pd.DataFrame(ROWS[1:]).to_csv(index=False),
    "row names from R": lines("{}\t{}", "valence\n"),
    "a header one field short": lines("{}\t700\t{}\t0.5", "Word\tHavg\tStDev\n"),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts_of_text(layout, tmp_path):
    assert scores(written(tmp_path / "d.csv", LAYOUTS[layout])) == EXPECTED


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1251", "koi8-r"])
def test_encodings(encoding, tmp_path):
    assert scores(written(tmp_path / "d.csv", lines(), encoding)) == EXPECTED


def test_latin_1(tmp_path):
    file = written(tmp_path / "d.csv", "word,score\nglücklich,9\nschön,7\nböse,1\ngrößer,5\n", "latin-1")
    assert scores(file, "de") == {"glücklich": 1, "schön": 0.75, "böse": 0, "größer": 0.5}


FORMATS = {
    "d.xlsx": xlsx(Ratings=ROWS),
    "offset.xlsx": xlsx((3, 2), Notes=[["Rated in May"]], Ratings=[["My ratings"], [], *ROWS]),
    "d.ods": ods(ROWS),
    "text.xls": lines("{}\t{}", "word\tscore\n"),
    "d.csv.gz": gzip.compress(lines().encode()),
    "d.zip": zipped({"d.csv": lines()}),
    "mapping.json": json.dumps(RATED),
    "records.json": json.dumps(RECORDS),
    "wrapped.json": json.dumps({"title": "Mine", "notes": ["a"], "words": RECORDS}),
    "rows.json": json.dumps(ROWS),
    "columns.json": json.dumps({"word": list(RATED), "score": list(RATED.values())}),
    "nested.json": json.dumps({word: {"valence": score} for word, score in RATED.items()}),
    "pandas.json": pd.DataFrame(RECORDS).to_json(),
    "split.json": pd.DataFrame(RECORDS).to_json(orient="split"),
    "d.jsonl": "\n".join(map(json.dumps, RECORDS)),
    "d.parquet": pd.DataFrame(RECORDS).to_parquet(),
}


@pytest.mark.parametrize("name", FORMATS)
def test_formats(name, tmp_path):
    assert scores(written(tmp_path / name, FORMATS[name])) == EXPECTED


@pytest.mark.parametrize(
    "table", [RATED, pd.Series(RATED), pd.DataFrame(RECORDS), pd.DataFrame(RECORDS).set_index("word")]
)
def test_tables_in_memory(table):
    assert scores(table) == EXPECTED


@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
def test_entries_that_look_like_something_else_are_words(delimiter, tmp_path):
    entries = ["null", '"', "nan", "NA", "TRUE", ":)", "=cmd", "#tag", "None"]
    text = f"word{delimiter}score\n" + "".join(f"{entry}{delimiter}9\n" for entry in [*entries, '"'])
    assert scores(written(tmp_path / "d.csv", text), "en") == {entry.lower(): 1 for entry in entries}


def test_a_word_that_excel_made_a_boolean(tmp_path):
    file = written(tmp_path / "d.xlsx", xlsx(One=[["word", "score"], [True, 9], ["bad", 1]]))
    assert scores(file, "en") == {"true": 1, "bad": 0}


def test_a_row_for_each_rater_gives_the_mean_and_keeps_the_rows(tmp_path):
    file = written(tmp_path / "d.csv", "rater,word,rating\n1,good,9\n2,Good,7\n1,bad,1\n")
    dictionary = xling.load(file, lang="en", scale=(1, 9))
    assert dictionary.scores.to_dict() == {"bad": 0, "good": 0.875}
    assert dictionary.read_rows()[["row", "entry", "rater"]].values.tolist() == [
        [2, "good", "1"],
        [3, "Good", "2"],
        [4, "bad", "1"],
    ]


def test_a_merged_word_takes_the_mean_of_all_its_raters(tmp_path):
    file = written(tmp_path / "d.csv", "word,rater,rating\ngood,1,9\n,2,7\nbad,1,1\n,2,3\n")
    assert scores(file, "en") == {"bad": 0.125, "good": 0.875}


def test_an_entry_that_ends_in_a_number_does_not_make_a_typed_list(tmp_path):
    file = written(tmp_path / "d.csv", "word,label\ngood,positive\ncatch 22,\nbad,negative\n")
    assert scores(file, "en", labels={"positive": 9, "negative": 1}) == {"good": 1, "bad": 0}


def test_a_last_word_that_names_a_statistic_and_does_not_hold_it_is_a_word():
    assert scores({"good": 9, "bad": 1, "mean": 3}, "en") == {"good": 1, "bad": 0, "mean": 0.25}


@pytest.mark.parametrize("text", ["good 3\nbad -3\n", "good - 3\nbad - -3\n", "good 3\nbad - 3\n"])
def test_a_typed_minus_is_told_from_a_dash(text, tmp_path):
    assert scores(written(tmp_path / "d.txt", text), "en", (-3, 3)) == {"good": 1, "bad": 0}


def test_a_key_listed_twice_in_json_is_averaged(tmp_path):
    assert scores(written(tmp_path / "d.json", '{"good": 9, "good": 7, "bad": 1}'), "en")["good"] == 0.875


def test_labels_in_place_of_numbers(tmp_path):
    file = written(tmp_path / "d.csv", "word,label\ngood,Positive\nbad,negative\nodd,postive\n")
    options = {"scale": (-1, 1), "labels": {"positive": 1, "negative": -1}}
    with pytest.raises(InputError, match="row 4: 'postive'"):
        scores(file, "en", **options)
    assert scores(file, "en", skip_malformed=True, **options) == {"good": 1, "bad": 0}


def test_dimensions_are_kept_apart():
    table = pd.DataFrame({"word": ["good", "bad"], "dominance": [5, 3], "arousal": [3, 7], "valence": [9, 1]})
    dictionary = xling.load(table, lang="en", scale=(1, 9))
    assert dictionary.dimension == "valence"
    assert dictionary.table.loc["good"].to_dict() == {"valence": 1, "arousal": 0.25, "dominance": 0.5}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("word,score\ngood,7\nbad,12\n", r"d\.csv, row 3: '12' .* outside the scale"),
        ("word,score\ngood,high\nbad,2\nsad,1\n", r"d\.csv, row 2: 'high' .* not a number"),
        ("word,score\n\ngood,7\nbad,?\nsad,1\n", r"row 4: '\?'"),
        ("word,M (SD)\ngood,7 (1.2)\nbad,2 (0.9)\n", r"row 2 has '7 \(1\.2\)'.*one number"),
        ("good,bad,sad\n7,2,1\n8,1,2\n", "words are rows"),
        ("good,7,5\nbad,2,5\n", "--score.*decimal points"),
        ("good,7..5\nbad,2\nsad,1\n", r"row 1: '7\.\.5'"),
        ("word,score\ngood,7\nbad,inf\n", r"row 3: 'inf'"),
        ("word,score\ngood,7,5\nbad,2\n", r"row 2, has more cells .* 7,5"),
        ("word,score\ngood,positive\nbad,negative\n", "row 2 has 'positive'.*--labels"),
        ("word,x,y\ngood,7,6\nbad,2,3\n", "'x'.*'y'.*--score"),
        ("word,M,F\ngood,7,6\nbad,2,3\n", "'M'.*'F'"),
        ("word,pleasantness,familiarity mean\ngood,7,6\nbad,2,3\n", "'pleasantness'.*--score"),
        ("word,arousal\ngood,7\nbad,2\n", "--score: 'arousal'"),
        ("ru,en,score\nдом,house,6\nгоре,grief,2\n", "'ru'.*'en'.*--word"),
        ("word,score\nдом,6\nгоре,2\n", "not English"),
        ("word,score\n;8,5\n;1,5\n", "not words"),
        ("good\nbad\n", "one column"),
        ("word,score\n", "no rows"),
        ("\n", "empty"),
        ("word,score\ngo\0od,7\n" + "bad,2\n" * 50, "zero byte|not a text file"),
    ],
)
def test_a_doubtful_table_is_refused_with_the_cause(text, message, tmp_path):
    with pytest.raises(InputError, match=message):
        scores(written(tmp_path / "d.csv", text), "en")


def test_the_first_key_of_a_mapping_is_no_header():
    with pytest.raises(InputError, match="row 1: 'high'"):
        scores({"good": "high", "bad": 1, "sad": 2}, "en")


def test_the_scale_is_never_guessed():
    with pytest.raises(InputError, match="--scale LO HI"):
        xling.load(RATED, lang="ru")


def test_a_workbook_of_several_tables_needs_a_sheet(tmp_path):
    file = written(tmp_path / "d.xlsx", xlsx(Pilot=[["word", "score"], ["дом", 5]], Final=ROWS))
    with pytest.raises(InputError, match="'Pilot', 'Final'"):
        scores(file)
    assert scores(file, sheet="final") == EXPECTED


def test_a_damaged_byte_in_utf8_is_reported_and_not_read_as_another_encoding(tmp_path):
    with pytest.raises(InputError, match="line 5: the bytes are not valid utf-8"):
        scores(written(tmp_path / "d.csv", lines().encode().replace("стол".encode(), b"\xff")))


def test_the_encoding_can_be_overruled(tmp_path):
    file = written(tmp_path / "d.csv", lines(), "mac-cyrillic")
    assert scores(file, encoding="mac-cyrillic") == EXPECTED
    assert scores(written(tmp_path / "marked.csv", lines(), "utf-8-sig"), encoding="cp1251") == EXPECTED
    with pytest.raises(InputError, match="Unknown encoding 'rot13'"):
        scores(file, encoding="rot13")


@pytest.mark.parametrize("header", ["ru,en\n", "Title\nRussian,English\n", "mine,theirs\n", ""])
def test_the_header_of_a_table_of_words(header, tmp_path):
    table = read_table(written(tmp_path / "p.csv", header + "горе,grief\nдом,house\n"))
    assert table.values.tolist() == [["горе", "grief"], ["дом", "house"]]


def test_a_mark_that_could_part_thousands_is_refused_among_whole_numbers():
    assert numbers(pd.Series(["420", "1\u00a0100", "−2,5"]), "a.csv").tolist() == [420, 1100, -2.5]
    with pytest.raises(InputError, match="row 1: '1,100'"):
        numbers(pd.Series(["420", "1,100"]), "a.csv")


@settings(derandomize=True, max_examples=25, deadline=None, database=None)
@given(st.floats(-1000, 1000), st.floats(0.01, 1000), st.sampled_from([1, -1]))
def test_rescaling_a_dictionary_changes_nothing(offset, size, sign):
    def moved(score):
        return offset + sign * size * score

    rescaled = {word: moved(score) for word, score in RATED.items()}
    assert scores(rescaled, scale=(moved(1), moved(9))) == pytest.approx(EXPECTED, abs=1e-9)


def test_a_total_at_the_foot_hides_no_dimension():
    table = pd.DataFrame(
        {"word": ["joy", "grief", "calm", "Total"], "valence": [9, 1, 7, 17], "arousal": [7, 5, 1, 13]}
    )
    assert xling.load(table, lang="en", scale=(1, 9)).table.arousal.to_dict() == {
        "calm": 0,
        "grief": 0.5,
        "joy": 0.75,
    }
