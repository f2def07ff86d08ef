import pytest

import xling
from xling import folders

SAMPLE = folders.shipped("texts") / "sample"
TEXTS = SAMPLE / "ru.txt", SAMPLE / "en-altered.txt", SAMPLE / "en.txt"
UGLY = "And your bridge is ugly."


@pytest.fixture(scope="module")
def result():
    return xling.fidelity(*TEXTS, quick=True)


@pytest.fixture
def flags(result):
    return result.flags[result.flags.translation == "en-altered.txt"]


@pytest.fixture
def page(result, open_page, tmp_path):
    return open_page(result.save(tmp_path / "page.html"))


def translated(page):
    return page.locator("article .sides > p:nth-child(2)").all_inner_texts()


def choose(page, name):
    page.get_by_role("button", name=name).first.click()


def keys(page, *names):
    for name in names:
        page.keyboard.press(name)


def downloaded(page, label, path):
    page.click("#files summary")
    with page.expect_download() as download:
        choose(page, label)
    download.value.save_as(path)
    return path


def test_the_top_has_the_books_name_and_the_worst_passages_in_plain_words(page, flags):
    assert page.inner_text("h1") == "Последний паром"
    assert translated(page) == flags.target.tolist()
    first = page.locator("article", has_text=UGLY)
    assert "Says the opposite\n“прекрасный” became “ugly”" in first.inner_text()
    assert first.locator("mark.responsible").all_inner_texts() == ["прекрасный", "ugly"]
    assert "Chapter III, passage 112" in first.inner_text()
    assert not any(jargon in page.inner_text("body") for jargon in ("drift", "∅", "r ="))


def test_ticks_and_comments_outlast_a_reload_and_the_summary_follows(page, flags):
    keys(page, "j", "d", "d", "d", "c")
    page.keyboard.type("Ask the author")
    page.reload()
    assert translated(page) == flags.target.tolist()[3:]
    assert page.inner_text("#verdict").startswith(f"{len(flags) - 3} of the 132 passages")
    assert "3 dismissed" in page.inner_text("#tally")
    assert page.locator("article").first.locator(".note p").inner_text() == "Ask the author"


def test_a_dismissal_can_be_undone_and_keys_work_under_a_russian_layout(page, flags):
    keys(page, "j")
    page.locator(".current").dispatch_event("keydown", {"key": "в", "code": "KeyD"})
    assert translated(page) == flags.target.tolist()[1:]
    keys(page, "u")
    assert translated(page) == flags.target.tolist()


def test_back_from_the_context_returns_to_the_same_list_place_and_focus(page, flags):
    page.set_viewport_size({"width": 1000, "height": 500})
    page.select_option("#kind", "reversed")
    reversed_ones = flags.target[flags.kind == "reversed"].tolist()
    last = page.locator("article", has_text=reversed_ones[-1])
    last.scroll_into_view_if_needed()
    height = last.bounding_box()["y"]
    last.get_by_role("button", name="In context").click()
    assert len(translated(page)) > len(flags) and reversed_ones[-1] in page.inner_text(":focus")
    page.go_back()
    assert translated(page) == reversed_ones and page.input_value("#kind") == "reversed"
    assert reversed_ones[-1] in page.inner_text(":focus")
    assert last.bounding_box()["y"] == pytest.approx(height, abs=2)


def test_switching_translation_stays_on_the_passage_and_shows_both_renderings(page):
    page.locator("article", has_text=UGLY).locator(".sides").click()
    choose(page, "en.txt")
    current = page.locator(".current")
    assert "And your bridge is beautiful." in current.inner_text() and UGLY in current.inner_text()
    assert 0 < current.bounding_box()["y"] < page.viewport_size["height"]


def test_search_finds_the_forms_of_a_word_and_no_other_word(open_page, tmp_path):
    ru = [
        "Это любовь.",
        "Он ждал любви.",
        "Она жила любовью.",
        "Он бушевал.",
        "Он любовался.",
        "Чёрная вода.",
    ]
    en = [
        "It is love.",
        "He awaited love.",
        "She lived by love.",
        "He raged.",
        "He had courage.",
        "Black water.",
    ]
    page = open_page(xling.fidelity(ru, en, aligned=True, quick=True).save(tmp_path / "page.html"))
    choose(page, "Whole text")
    searches = {
        "любовь": [0, 1, 2],
        "любви": [0, 1, 2],
        "rage": [3],
        "ЧЕРНУЮ воду": [5],
        "любо": [0, 1, 2, 4],
    }
    for query, found in searches.items():
        page.fill("#search", query)
        assert translated(page) == [en[number] for number in found], query
        assert page.locator(".hit").count() >= len(found)


def test_the_download_has_the_listed_flags_with_numbers_as_numbers(page, flags, tmp_path):
    openpyxl = pytest.importorskip("openpyxl")
    page.select_option("#kind", "reversed")
    headings, *rows = openpyxl.load_workbook(
        downloaded(page, "listed now", tmp_path / "some.xlsx")
    ).active.values
    expected = flags[flags.kind == "reversed"]
    assert [row[headings.index("target")] for row in rows] == expected.target.tolist()
    assert [row[headings.index("drift")] for row in rows] == pytest.approx(expected.drift.tolist(), abs=1e-3)


def test_the_whole_review_is_accepted_back_by_the_command_line(page, flags, tmp_path):
    keys(page, "j", "d", "c")
    page.keyboard.type("=1+1")
    keys(page, "Enter")
    again = xling.fidelity(
        *TEXTS, quick=True, dismissed=downloaded(page, "whole review", tmp_path / "all.xlsx")
    )
    assert again.segments.target[again.segments.dismissed].tolist() == [flags.target.iloc[0]]
    assert again.flags.target[again.flags.comment == "=1+1"].tolist() == [flags.target.iloc[1]]


@pytest.mark.parametrize("name", ["flags.xlsx", "flags.csv"])
def test_an_exported_file_can_be_loaded(page, result, tmp_path, name):
    marked = result.flags[result.flags.target == UGLY].assign(dismissed="x", comment='- "Irony",\nsurely')
    page.set_input_files(
        "#sheet", xling.fidelity(*TEXTS[:2], quick=True, dismissed=marked).save_flags(tmp_path / name)
    )
    page.locator("#toast", has_text="Loaded 1 decision.").wait_for()
    choose(page, "Dismissed")
    assert translated(page) == [UGLY] and page.inner_text(".note p") == '- "Irony",\nsurely'


def test_the_flags_that_the_first_release_saved_can_be_loaded(page, request):
    page.set_input_files("#sheet", request.config.rootpath / "tests/stored/0.1.0/flags.csv")
    page.locator("#toast", has_text="Loaded 1 decision.").wait_for()
    assert UGLY not in translated(page)


def test_all_that_was_left_unaligned_is_listed_and_linked_to_the_text(open_page, tmp_path):
    lines = [f"Он шёл домой {number} дней." for number in range(70)]
    targets = [f"He walked home for {number} days." if number < 9 else "" for number in range(70)]
    page = open_page(xling.fidelity(lines, targets, aligned=True, quick=True).save(tmp_path / "page.html"))
    choose(page, "Whole text")
    choose(page, "Left unaligned")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert page.locator("article .sides > p:first-child").all_inner_texts() == lines[9:]
    page.locator("article").last.get_by_role("button", name="In context").click()
    assert lines[-1] in page.inner_text(".current") and "70 passages" in page.inner_text("#listed")


def test_a_click_on_the_arc_jumps_to_that_passage(page, result):
    choose(page, "Overview")
    chart = page.locator("#arcs svg")
    assert chart.locator("path.arc").count() == 3 and page.locator("table").first.is_visible()
    chart.click(position={"x": 0.9 * chart.bounding_box()["width"], "y": 100})
    current = page.locator(".current")
    segment = result.segments.iloc[int(current.locator(".address").inner_text().split()[-1]) - 1]
    assert segment.position / result.arcs.position.max() == pytest.approx(0.9, abs=0.03)
    assert 0 < current.bounding_box()["y"] < page.viewport_size["height"]


def test_on_a_phone_the_page_itself_scrolls_through_the_whole_text(page, result):
    page.set_viewport_size({"width": 390, "height": 800})
    choose(page, "Whole text")
    assert len(translated(page)) < 132
    page.wait_for_function("() => (scrollBy(0, 2000), document.querySelectorAll('article').length === 132)")
    assert translated(page) == result.segments.target[:132].tolist()
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_users_text_stays_text(open_page, tmp_path):
    line = "😀😀 =1 < 2 &lt; </script <!-- He was miserable."
    (tmp_path / "<b>.txt").write_text(line, encoding="utf-8")
    result = xling.fidelity(["Он был счастлив."], tmp_path / "<b>.txt", aligned=True, quick=True)
    page = open_page(result.save(tmp_path / "page.html"))
    assert translated(page) == result.segments.target.tolist()
    assert "miserable" in page.locator("article mark").all_inner_texts()
    assert "<b>.txt" in page.inner_text("#verdict")


def test_print_has_the_tables_and_methods_beside_the_findings(page):
    page.emulate_media(media="print")
    shown = page.inner_text("body")
    assert all(text in shown for text in (UGLY, "Table 2.", "Signature"))
