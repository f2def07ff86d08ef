"""Neither the size of an input nor the size of a block changes a result."""

import csv
import io

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import xling
from tests.formats.samples import FAULTS, written
from xling.counting import blocks
from xling.formats import files
from xling.formats.documents import read_document
from xling.formats.tables.batches import stream_batches
from xling.formats.tables.table import read_table

PIECES = [
    *("she was so very happy with ", "Hope ", "Вера ", "любил её ", "unhappy ", "well-known ", "wellknown "),
    *("un-\nhappy ", "well-\r\n  known ", "сча\u00ad\nстье ", "\n", "\r\n", "\r", "\n\n", ". ", ", "),
    *('<span class="love">', "</span>", "<b>W</b>ar ", "<br>", "&amp;", "&nbsp;", "a < b "),
    "\nThe Project Gutenberg eBook of Joy\n*** START OF THE PROJECT GUTENBERG EBOOK ***\n",
    "\n*** END OF THE PROJECT GUTENBERG EBOOK ***\nNo liability. hear about new eBooks.\n",
]
several = settings(derandomize=True, deadline=None, max_examples=40, suppress_health_check=list(HealthCheck))


def table_batches(path, wanted):
    with files.Place.of(path).open() as stream:
        yield from stream_batches(stream, wanted)


def in_blocks_of(size, patch, context=blocks.CONTEXT):
    patch.setattr(files, "BLOCK_BYTES", size)
    patch.setattr(blocks, "CONTEXT", context)


@several
@given(st.lists(st.sampled_from(PIECES[:-2]), min_size=150, max_size=300), st.integers(40, 900))
def test_the_block_size_changes_no_count(tmp_path, cells, pieces, size):
    path = written(tmp_path / "a.txt", "and it was " * 99 + "".join(pieces))
    whole = cells(xling.count(path, lang="en"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(files, "HEAD_BYTES", 64)
        in_blocks_of(size, patch, context=400)
        assert cells(xling.count(path, lang="en", workers=1)) == whole


@settings(several, max_examples=8)
@given(st.lists(st.sampled_from(PIECES), min_size=20, max_size=40), st.integers(30_000, 90_000))
def test_the_block_size_moves_no_boilerplate(tmp_path, cells, pieces, size):
    path = written(
        tmp_path / "a.txt", "".join(piece + "joy and grief " * 99 * len(piece) for piece in pieces)
    )
    whole = cells(xling.count(path, lang="en"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(files, "HEAD_BYTES", 64)
        in_blocks_of(size, patch)
        assert cells(xling.count(path, lang="en", workers=1)) == whole


@pytest.mark.parametrize("copies", [1, 800])
def test_a_wrapped_text_with_markup_has_the_words_that_a_reader_sees(tmp_path, streamed, copies):
    path = written(tmp_path / "a.txt", (FAULTS / "wrap-paragraph.txt").read_bytes() * copies)
    seen = (
        "She was a very unhappy woman and he was a dishonest man who lived by the river and so they went on "
    )
    seen += "together along the road until the evening came down upon the town."
    expected, table = xling.count(seen).table, xling.count(path).table
    assert table.word.equals(expected.word) and table["count"].equals(copies * expected["count"])
    assert read_document(path).paragraphs[0] == seen


@pytest.mark.parametrize("line_end", ["\n", "\r\n", " \r\n   "])
def test_a_name_that_opens_a_wrapped_line_is_inside_its_sentence_and_a_line_of_verse_is_not(line_end):
    prose = [
        "It was late in the year when he first met",
        "Hope by the river, and he did not speak to",
        "her.",
    ]
    verse = ["The winter wind is blowing from the sea", "Hope is the only coat that covers me", "Tonight."]
    inside = [
        xling.count(line_end.join(lines)).table.set_index("word").inside["hope"] for lines in (prose, verse)
    ]
    assert inside == [1, 0]


def test_a_broken_word_follows_its_own_text_alone():
    texts = {"closed": "The fire-\nside, the fireside.", "hyphenated": "The fire-\nside, the well."}
    scores = xling.score(texts, dictionaries="labmt-en").scores
    assert scores.tokens.tolist() == [4, 5]


CELL = st.text('aя ,;\t"\n', max_size=6).map(
    lambda text: f"x{text}x".replace("\n", "\n" if "\t" not in text else "")
)


@several
@given(
    st.lists(
        st.lists(CELL | st.sampled_from(["", '"', '""']), min_size=2, max_size=2), min_size=1, max_size=30
    ),
    st.sampled_from(",;\t"),
    st.sampled_from(["\n", "\r\n"]),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.integers(1, 200),
)
def test_a_table_reads_back_as_the_csv_module_wrote_it_in_blocks_of_any_size(
    tmp_path, rows, delimiter, line_end, quoting, size
):
    text = io.StringIO(newline="")
    rows = [[str(number), *row] for number, row in enumerate(rows)]
    writer = csv.writer(text, delimiter=delimiter, lineterminator=line_end, quoting=quoting)
    writer.writerows([["My posts"], ["id", "text", "remark"], *rows])
    with pytest.MonkeyPatch.context() as patch:
        in_blocks_of(size, patch)
        batches = list(table_batches(written(tmp_path / "a.csv", text.getvalue()), ["Text"]))
    columns = [
        [cell for batch in batches for cell in batch.columns[name].to_pylist()] for name in batches[0].names
    ]
    assert [list(row) for row in zip(*columns, strict=True)] == rows


@several
@given(st.text('a,,"""\n ', max_size=60), st.integers(1, 20))
def test_stray_quotation_marks_are_read_alike_in_blocks_of_any_size(tmp_path, body, size):
    path = written(tmp_path / "a.csv", "text" + ",b" * 60 + f"\n{body}")

    def rows():
        batches = table_batches(path, ["text"])
        return [row for batch in batches for row in zip(batch.rows, batch.wanted[0].to_pylist(), strict=True)]

    whole = rows()
    with pytest.MonkeyPatch.context() as patch:
        in_blocks_of(size, patch)
        assert rows() == whole


@pytest.mark.parametrize(
    "table",
    [
        (FAULTS / "users.csv").read_text("utf-8"),
        "My posts, 2024\n\nuser|text\nu1|What a happy day\nu2|I hate waiting\n",
        "sep=;\nkto;Text\n1;What a happy day\n;\nkto;Text\n2;I hate waiting",
        "text\nWhat, a happy, day\nI hate, waiting\n",
        '"text","stars"\n"1","What a happy day",5\n"2","I hate waiting",1\n',
        "2023,text,2024\n1,What a happy day,2\n3,I hate waiting,4\n",
        'user\ttext\nu1\t"What a happy day\nu2\tI hate waiting"\n',
    ],
)
def test_a_named_column_is_found_whatever_the_header_looks_like(tmp_path, table):
    path = written(tmp_path / "a.csv", table)
    assert xling.score(path, column="text", dictionaries="anew").scores.tokens.tolist() == [4, 3]


def test_a_named_column_is_found_in_a_table_that_is_read_whole():
    assert read_table(FAULTS / "users.csv", wanted=["text"]).text.tolist() == [
        "What a happy day",
        "I hate waiting",
    ]


def test_a_text_that_an_unquoted_comma_cuts_is_refused(tmp_path):
    with pytest.raises(xling.InputError, match="row 3, has more cells than the header"):
        xling.count(written(tmp_path / "a.csv", "id,text\n1,Joy\n2,Not sad, happy\n"), column="text")


def test_a_damaged_byte_is_reported_by_line(tmp_path):
    with pytest.raises(xling.InputError, match="line 2: the bytes are not valid utf-8"):
        xling.count(written(tmp_path / "a.txt", "счастье и горе\n".encode() + b"\xd0 " + "радость".encode()))


@pytest.mark.parametrize("size", [3, 1000])
def test_in_a_table_of_one_column_a_blank_line_is_a_row_unless_it_ends_the_file(tmp_path, monkeypatch, size):
    in_blocks_of(size, monkeypatch)
    batches = table_batches(written(tmp_path / "a.csv", "\ntext\nJoy\n\n\nGrief\n\n\n"), ["text"])
    assert [cell for batch in batches for cell in batch.wanted[0].to_pylist()] == ["Joy", "", "", "Grief"]


def test_json_lines_whose_types_vary_are_read_and_a_bad_line_is_named(tmp_path, monkeypatch):
    in_blocks_of(500, monkeypatch)
    lines = '{"id": 1, "text": "joy"}\n' * 300 + '\n{"id": "a", "text": null}\n'
    last = list(table_batches(written(tmp_path / "a.jsonl", lines), ["text"]))[-1]
    assert [column[-1].as_py() for column in last.columns.values()] == ["a", ""]
    with pytest.raises(xling.InputError, match="line 303, is not one JSON object"):
        list(table_batches(written(tmp_path / "a.jsonl", lines + "// The end"), ["text"]))


@pytest.mark.parametrize("size", [200, 10**6])
def test_a_few_rows_in_another_script_join_the_rest_wherever_they_stand(tmp_path, monkeypatch, size):
    in_blocks_of(size, monkeypatch)
    path = written(tmp_path / "a.csv", "text\n" + "он был рад\n" * 400 + "the best of it\n" * 30)
    counts = xling.count(path, column="text")
    assert (counts.language, counts.tokens) == ("ru", 3 * 400 + 4 * 30)


def test_a_long_treebank_is_one_text(tmp_path, monkeypatch):
    monkeypatch.setattr("xling.formats.treebanks._SENTENCES_AT_ONCE", 2)
    path = written(tmp_path / "a.conllu", "# text = Good news.\n\n" * 5)
    assert xling.score(path, dictionaries="anew").scores.tokens.tolist() == [10]


def test_many_texts_score_alike_in_batches_of_any_size(monkeypatch):
    texts = ["A happy day", "", "Горе и радость", "We met Hope, and Hope was sad", "1984", "joy joy"] * 5
    together = xling.score(texts).scores
    in_blocks_of(40, monkeypatch)
    monkeypatch.setattr("xling.counting.reader._WORDS_IN_A_BATCH", 12)
    assert xling.score(texts, workers=2).scores.equals(together)
