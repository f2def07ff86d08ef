"""One story gives the same chapters in every format. "Wretched" marks what must not be read."""

import gzip
import textwrap

import pytest

from tests.formats.samples import FAULTS, docx, epub, pdf, written, zipped
from xling import InputError
from xling.formats.documents import read_document, read_lines
from xling.formats.documents.document import Chapter
from xling.formats.documents.plain import plain_paragraphs

FIRST = "It was a happy day, and the well-known road ran on through the fields to the sea where Anna lived."
SECOND, THIRD = "She laughed.", "Then came the war."
STORY = (Chapter("Chapter 1", (FIRST, SECOND)), Chapter("Chapter 2", (THIRD,)))
PLAIN = f"Chapter 1\n\n{FIRST}\n\n{SECOND}\n\nChapter 2\n\n{THIRD}\n"
LICENCE = "*** END OF THE PROJECT GUTENBERG EBOOK A DAY ***\n\nWretched licence."
OPENING = "*** START OF THE PROJECT GUTENBERG EBOOK A DAY ***"
PAGES = [
    f"<h2>Chapter 1</h2><p>{FIRST.replace('happy', '<i>hap</i>py')}</p><p>She&#32;laughed."
    "<a epub:type='noteref'>1</a></p><aside epub:type='footnote'>Wretched note</aside>",
    f"<h2>Chapter 2</h2><!-- Wretched --><script>wretched()</script><div>{THIRD}</div>",
]
HTML = f"<!DOCTYPE html><html><head><title>Wretched</title></head><nav>Wretched</nav>{''.join(PAGES)}"
FB2 = f"""<?xml version="1.0" encoding="utf-8"?>
<FictionBook xmlns="http://www.gribuser.ru/xml/fictionbook/2.0"><description>Wretched</description><body>
<section><title><p>Chapter 1</p></title><p>{FIRST}<a type="note">1</a></p><p>{SECOND}</p></section>
<section><title><p>Chapter 2</p></title><p>{THIRD}</p></section></body>
<body name="notes"><p>Wretched</p></body><binary>V3JldGNoZWQ=</binary></FictionBook>"""


def word_paragraph(text, style="", more=""):
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr><w:r><w:t>{text}</w:t></w:r>{more}</w:p>'


EDITIONS = {
    "story.txt": PLAIN,
    "one-line-each.txt": PLAIN.replace("\n\n", "\n"),
    "wrapped.txt": PLAIN.replace(FIRST, textwrap.fill(FIRST, 34)).replace("\n", "\r\n"),
    "indented.txt": f"Chapter 1\n\n{textwrap.fill(FIRST, 40, initial_indent='   ')}\n   {SECOND}\n\nChapter 2\n{THIRD}",
    "utf-16.txt": PLAIN.encode("utf-16"),
    "gutenberg.txt": f"Wretched header\n\n{OPENING}\n\nProduced by Wretched\n\n{PLAIN}\n{LICENCE}",
    "tagged.txt": f"<h1>Chapter 1</h1>\n{FIRST}\n<img1>\n<i>She</i> laughed.\n<h1>Chapter 2</h1>\n{THIRD}",
    "story.txt.gz": gzip.compress(PLAIN.encode()),
    "story.md": f"---\ntitle: Wretched\n---\n# Chapter 1\n\n{FIRST}[^1]\n\n[She](wretched.html) **laughed**.\n\n"
    f"```\nwretched()\n```\n\nChapter 2\n---\n\n> {THIRD}\n\n[^1]: Wretched note",
    "story.html": HTML,
    "no-suffix": HTML,
    "gutenberg.html": f"<p>Wretched</p><p>{OPENING}</p>{''.join(PAGES)}<pre>{LICENCE}</pre>",
    "story.xml": f"""<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader>Wretched</teiHeader><text><body>
        <div><head>Chapter 1</head><p>{FIRST}<note>Wretched</note></p>
        <p>She <choice><sic>wretched</sic><corr>laughed</corr></choice>.</p></div>
        <div><head>Chapter 2</head><p>Then ca<lb break="no"/>me the<lb/>war.</p></div></body></text></TEI>""",
    "story.fb2": FB2,
    "story.fb2.zip": zipped({"story.fb2": FB2}),
    "story.epub": epub(PAGES),
    "story.docx": docx(
        word_paragraph("Chapter 1", "1")
        + word_paragraph(FIRST, more="<w:del><w:r><w:delText>Wretched</w:delText></w:r></w:del>")
        + word_paragraph("She lau", more="\n <w:ins><w:r><w:t>ghed.</w:t></w:r></w:ins>")
        + word_paragraph("Chapter 2", "1")
        + word_paragraph(THIRD)
    ),
    "unstyled.docx": docx("".join(map(word_paragraph, PLAIN.split("\n\n")))),
    "linked-notes.epub": epub(
        [
            f'<h2><a href="toc.html#c1">Chapter 1</a></h2><p>{FIRST}<a href="notes.html#n1">[1]</a></p>'
            '<p>She laughed.<a href="#fn2">2</a></p>',
            PAGES[1],
        ]
    ),
    "dropped-capital.docx": docx(
        word_paragraph("Chapter 1", "1")
        + '<w:p><w:pPr><w:framePr w:dropCap="drop" w:lines="3"/></w:pPr><w:r><w:t>I</w:t></w:r></w:p>'
        + word_paragraph(FIRST[1:])
        + word_paragraph("She", more="<w:r><w:ptab/><w:t>laughed.</w:t></w:r>")
        + word_paragraph("Chapter 2", "1")
        + word_paragraph(THIRD)
    ),
    "two-pages.pdf": pdf(
        [
            ["Wretched head", "Chapter 1", *textwrap.wrap(FIRST, 40), SECOND, "i"],
            ["Wretched head", "Chapter 2", THIRD, "2 / 2"],
        ]
    ),
    "story.pdf": pdf(
        [
            [
                "Wretched running head",
                "Chapter 1",
                "It was a happy day, and the well-known",
                "road ran on through the fields to the",
                "1",
            ],
            ["Wretched running head", "sea where Anna lived.", SECOND, "2"],
            ["Wretched running head", "Chapter 2", THIRD, "3"],
        ]
    ),
}


@pytest.mark.parametrize("name", EDITIONS)
def test_every_edition_gives_the_same_chapters(name, tmp_path):
    assert read_document(written(tmp_path / name, EDITIONS[name])).chapters == STORY


@pytest.mark.parametrize(
    "name", [name for name in EDITIONS if name.endswith(("gz", "zip", "epub", "docx", "pdf", "fb2", "xml"))]
)
def test_a_truncated_file_is_refused(name, tmp_path):
    with pytest.raises(InputError, match=f"{name}.* cannot be read"):
        read_document(written(tmp_path / name, EDITIONS[name][: len(EDITIONS[name]) // 2]))


@pytest.mark.parametrize("encoding", ["cp1251", "koi8-r", "cp866", "utf-16-le", "utf-8-sig"])
def test_russian_encodings(encoding, tmp_path):
    text = "Счастье пришло в наш дом, и горе ушло."
    assert read_document(written(tmp_path / "ru.txt", text, encoding)).text == text


def test_one_accent_in_english_is_read_as_windows_wrote_it(tmp_path):
    text = "They sat all day at the window of a small café and talked of the war. " + FIRST * 5
    assert read_document(written(tmp_path / "windows.txt", text, "cp1252")).text == text
    assert read_document(written(tmp_path / "mac.txt", text, "mac-roman"), encoding="mac-roman").text == text


def test_the_encoding_is_found_after_a_long_ascii_opening(tmp_path):
    text = "So it went on. " * 20_000 + "Счастье пришло в наш дом, и горе ушло далеко за реку."
    assert read_document(written(tmp_path / "late.txt", text, "cp1251")).text == text


def test_verse_keeps_its_lines():
    stanza = "The rain is on the river,\nThe wind is in the tree,\nAnd no one comes to me."
    assert read_document(f"{stanza}\n\n{stanza}").paragraphs == [stanza, stanza]


@pytest.mark.parametrize(
    ("broken", "whole"),
    [
        ("snow-\ncovered", "snow-covered"),
        ("grand-\ndaughter", "granddaughter"),
        ("Mat-\nvei", "Matvei"),
        ("мес-\nто", "место"),
        ("когда-\nто", "когда-то"),
        ("из-\nза", "из-за"),
        ("красно-\nбелый", "красно-белый"),
    ],
)
def test_a_typeset_word_that_occurs_once_is_spelt_as_in_a_dictionary(broken, whole):
    assert list(plain_paragraphs(broken, typeset=True)) == [whole]


def test_a_pdf_may_call_all_its_hyphens_soft(tmp_path):
    page = [r"His daughter\255in\255law was all his hap\255 ", "piness."]
    content = pdf([page], encoding="/Encoding<</Differences[173/sfthyphen]>>")
    assert (
        read_document(written(tmp_path / "a.pdf", content)).text
        == "His daughter-in-law was all his happiness."
    )


def test_chapters_of_one_page_keep_their_headings(tmp_path):
    pages = [[f"Chapter {number}", line] for number, line in enumerate([SECOND, THIRD, "It ended."], 1)]
    chapters = read_document(written(tmp_path / "a.pdf", pdf(pages))).chapters
    assert [chapter.title for chapter in chapters] == ["Chapter 1", "Chapter 2", "Chapter 3"]


def test_a_text_box_follows_the_sentence_that_it_is_anchored_in(tmp_path):
    box = f"<w:txbxContent>{word_paragraph(THIRD)}</w:txbxContent>"
    more = f"<w:r><w:drawing>{box}</w:drawing><w:Fallback>{box}</w:Fallback><w:t>ghed.</w:t></w:r>"
    path = written(tmp_path / "a.docx", docx(word_paragraph("She lau", more=more)))
    assert read_document(path).paragraphs == [SECOND, THIRD]


def test_a_linked_number_that_is_part_of_the_sentence_stays(tmp_path):
    path = written(tmp_path / "a.html", '<p>See page <a href="#p12">12</a> again.</p>')
    assert read_document(path).text == "See page 12 again."


def test_a_typeset_hyphen_is_closed_and_a_word_s_own_is_kept(tmp_path):
    page = ["Her well-being was the whole of his hap-", "piness, and he spoke of her well-", "being all day."]
    text = read_document(written(tmp_path / "a.pdf", pdf([page]))).text
    assert text == "Her well-being was the whole of his happiness, and he spoke of her well-being all day."


@pytest.mark.parametrize(
    "heading",
    ["Глава I", "ГЛАВА 12", "Часть первая", "CHAPTER 1. The Road", "Chapter Twenty-One", "XIV", "IV."],
)
def test_headings(heading):
    assert read_document(f"Before.\n\n{heading}\n\nAfter.").chapters[1] == Chapter(heading, ("After.",))


@pytest.mark.parametrize("line", ["Part of me died.", "Chapter 3 was dull.", "Глава семьи ушёл.", "I went."])
def test_sentences_are_not_headings(line):
    assert len(read_document(f"Before.\n\n{line}\n\nAfter.").chapters) == 1


def test_a_table_of_contents_makes_no_chapters():
    document = read_document("I\n\nII\n\nIII\n\nIV\n\nI\n\nThe story.")
    assert [chapter.title for chapter in document.chapters] == ["", "I"]


def test_markers_cut_the_work_out_of_its_edition():
    edition = "Preface.\nI \nThe story.[1]\nNotes\nA note."
    assert read_document(edition, start="^I$", end="^Notes$", drop=r"\[\d\]").text == "I\n\nThe story."
    with pytest.raises(InputError, match="marker"):
        read_document(edition, start="^II$")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (
            "a.srt",
            "1\n00:00:01,000 --> 00:00:02,000\n{\\an8}<i>I am\nhappy</i>\n\n"
            "2\n00:00:03,000 --> 00:00:04,000\nand glad.\n\n3\n00:00:05,000 --> 00:00:06,000\n42\n",
        ),
        (
            "a.vtt",
            "WEBVTT Wretched\n\nNOTE wretched\n\nwretched\n"
            "00:01.000 --> 00:02.000 align:left\n<v Wretched>I am <00:01.500>happy\n\nNOTE wretched\n\n"
            "00:03.000 --> 00:04.000\nand&nbsp;glad.\n\n00:05.000 --> 00:06.000\n42",
        ),
    ],
)
def test_subtitles_give_only_what_is_said(name, content, tmp_path):
    assert read_document(written(tmp_path / name, content)).paragraphs == ["I am happy and glad.", "42"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("scan.pdf", pdf([[]]), "no text layer"),
        ("scan.docx", docx("<w:p><w:r><w:drawing/></w:r></w:p>"), "no text layer"),
        ("scan.epub", epub(['<img src="1.png"/>']), "no text layer"),
        ("locked.docx", b"\xd0\xcf\x11\xe0", "locked with a password"),
        ("renamed.docx", r"{\rtf1 Hello}", r"\.rtf file, despite its name"),
        ("download.pdf", "<!doctype html><p>Sign in", r"\.html file, despite its name"),
        ("writer.docx", zipped({"content.xml": "<a/>"}), r"is no \.docx file"),
        ("old.doc", b"\xd0\xcf\x11\xe0", "Save it as .docx"),
        ("rich.txt", r"{\rtf1 Hello}", r"\.rtf file"),
        ("picture.txt", b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not a text file"),
        ("other.xml", "<catalog/>", "root <catalog>"),
        ("two.zip", zipped({"a.txt": "A", "b.txt": "B"}), "holds 2 files"),
        ("bad.srt", "1\n00:00:01,000 --> 00:00:02,000\nA\n\n2\n00:00:0x --> 5\nB", "line 6"),
        (
            "locked.epub",
            epub(["x"], **{"META-INF/encryption.xml": '<e><CipherReference URI="OPS/page%200.xhtml"/></e>'}),
            "DRM",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_what_cannot_be_read_is_refused_with_the_cause(name, content, message, tmp_path):
    with pytest.raises(InputError, match=message):
        read_document(written(tmp_path / name, content))


def test_a_mistyped_file_name_is_not_scored_as_a_text():
    with pytest.raises(InputError, match=r"Cannot read happy\.txt"):
        read_document("happy.txt")
    assert read_document("happy/sad " * 60).text.startswith("happy/sad")


def test_lines_keep_their_numbers(tmp_path):
    file = written(tmp_path / "a.txt", "\ufeff<h1>One</h1>\r\n\r\nTwo<delimiter>lines\u2028here\r\n")
    assert read_lines(file) == ["One", "", "Two lines here"]
    assert read_lines(["nan", None, float("nan")]) == ["nan", "", ""]


def test_every_gutenberg_book_loses_its_licence(data):
    books = [path for path in (data / "texts").rglob("*.txt") if b"*** START: FULL" in path.read_bytes()]
    assert len(books) > 10
    for book in books:
        text = read_document(book).text
        assert "License" not in text and "eBook" not in text, book


@pytest.mark.parametrize(
    ("name", "words"), [("romeo-and-juliet.en.epub", 25675), ("fbsample-war-and-peace.ru.fb2", 1242)]
)
def test_real_books_keep_their_words_and_chapters(name, words, data):
    """The counts are of the whole file, notes and all."""
    document = read_document(data / "formats" / name)
    assert len(document.text.split()) == pytest.approx(words, rel=0.12)
    assert len(document.chapters) > 10


def test_real_word_files(data):
    assert read_document(data / "formats/dedoc-english.en.docx").paragraphs[0] == "THE GREAT ENGLISH DOCUMENT"
    assert "Сидорович" in read_document(data / "formats/dedoc-footnotes.ru.docx").paragraphs


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("meta-charset.html", "Он был счастлив, а она плакала от горя."),
        ("vanish-off.docx", "He was not happy."),
        ("deleted-mark.docx", "He was not happy."),
        ("guide-fragment.epub", "He was happy."),
        ("book.epub", "Unhappy days came first.\n\nThe mill burned down. The town wept. Nobody came."),
        ("aes-no-password.pdf", "He was happy and she wept with grief."),
    ],
)
def test_a_file_is_read_as_its_own_program_shows_it(name, text):
    assert read_document(FAULTS / name).text == text


@pytest.mark.parametrize(
    "opening",
    [
        '<meta http-equiv="Content-Type" content="text/html; charset=ISO-8859-5">',
        '<?xml version="1.0" encoding="iso-8859-5"?><html>',
    ],
)
def test_a_declared_charset_wins_over_detection_but_not_over_the_user(opening, tmp_path):
    assert read_document(written(tmp_path / "a.html", f"{opening}<p>Ура</p>", "iso-8859-5")).text == "Ура"
    wrongly_declared = written(tmp_path / "b.html", f"{opening}<p>Ура</p>", "koi8-r")
    assert read_document(wrongly_declared, encoding="koi8-r").text == "Ура"


def test_text_that_a_style_hides_and_a_deleted_row_are_left_out(tmp_path):
    styles = """<styles><style styleId="Note"><rPr><vanish/></rPr></style>
        <style styleId="Aside"><basedOn val="Note"/></style></styles>"""
    body = """<p><r><t>Joy</t></r><r><rPr><rStyle val="Aside"/></rPr><t>less</t></r></p>
        <p><pPr><pStyle val="Note"/></pPr><r><t>Wretched</t></r><r><rPr><vanish val="false"/></rPr><t>Hope</t></r></p>
        <tbl><tr><trPr><del/></trPr><tc><p><r><t>Wretched</t></r></p></tc></tr></tbl>"""
    parts = {"word/document.xml": f"<document><body>{body}</body></document>", "word/styles.xml": styles}
    file = written(tmp_path / "a.docx", zipped({"_rels/.rels": "<Relationships/>", **parts}))
    assert read_document(file).paragraphs == ["Joy", "Hope"]


def test_contents_inside_a_page_of_the_text_end_at_the_next_heading(tmp_path):
    package = """<package><manifest><item id="a" href="page%200.xhtml"/></manifest><spine><itemref idref="a"/></spine>
        <guide><reference type="toc" href="page%200.xhtml#toc"/></guide></package>"""
    page = (
        '<p>Joy.</p><h2><a id="toc"></a>Contents</h2><p>Wretched</p><h2>I</h2><p>5 m<sup>2</sup> of hope.</p>'
    )
    file = written(tmp_path / "a.epub", epub([page], **{"OPS/book.opf": package}))
    assert read_document(file).text == "Joy.\n\nI\n\n5 m2 of hope."


def test_chapters_know_their_part_and_may_be_numbered_in_cyrillic_letters():
    headings = ["Том 1", "Часть первая", "IХ", "Да.", "Глава Х", "Да.", "Том 2", "Да.", "ХІ", "Да."]
    assert [(chapter.part, chapter.title) for chapter in read_document("\n\n".join(headings)).chapters] == [
        ("", "Том 1 — Часть первая — IХ"),
        ("Том 1 — Часть первая", "Глава Х"),
        ("", "Том 2"),
        ("Том 2", "ХІ"),
    ]
