import pandas as pd
import pytest
from lxml import etree

import xling
from xling import folders
from xling.analyses.fidelity.texts import LONGEST_SENTENCE

SAMPLE = folders.shipped("texts") / "sample"
RU = ["Шёл сильный дождь.", "Собака спала под столом.", "Старик читал письмо от сына."]
EN = ["It was raining hard, and the dog slept under the table.", "The old man read a letter from his son."]


@pytest.fixture
def files(tmp_path):
    for name, lines in (("ru.txt", RU), ("en.txt", EN)):
        (tmp_path / name).write_text("\n".join(lines) + "\n", encoding="utf-8")
    return tmp_path / "ru.txt", tmp_path / "en.txt"


def test_json_lists_sentence_numbers_from_zero(run, files):
    output = run("align", *files, "--sentences", "--format", "json").json
    assert [(link["source"], link["target"]) for link in output["links"]] == [([0, 1], [0]), ([2], [1])]
    assert output["source_sentences"] == RU and "table@" in output["signature"]


def test_other_languages_are_detected():
    german = ["Der Hund ist nicht in der Küche, und die Katze schläft unter dem Tisch."]
    assert xling.align(["The dog is not in the kitchen, and the cat is asleep."], german).languages == (
        "en",
        "de",
    )


def test_languages_may_be_given_in_either_order():
    assert xling.align(RU, EN, languages=("en", "ru")).languages == ("ru", "en")


def test_omitted_passages_are_listed():
    paragraphs = (SAMPLE / "en.txt").read_text(encoding="utf-8").split("\n\n")
    result = xling.align(SAMPLE / "ru.txt", "\n\n".join(paragraphs[:3] + paragraphs[5:]))
    (passage,) = result.unaligned.itertuples()
    assert passage.side == "source" and passage.chapter == "I"
    assert passage.text.startswith("Работа была тяжёлая") and passage.text.endswith("горькую обиду.")
    assert "Found only in ru.txt" in str(result)


@pytest.mark.parametrize("suffix", [".tsv", ".tmx", ".xlsx", ".csv"])
def test_exports_are_read_back_as_aligned_text(tmp_path, suffix):
    path = xling.align(RU, EN).save(tmp_path / f"links{suffix}")
    links = xling.align(path).links
    assert links.source_text.tolist() == [f"{RU[0]} {RU[1]}", RU[2]]
    assert links.target_text.tolist() == EN


def test_tmx_keeps_text_as_text(tmp_path):
    path = xling.align(["Если 1 < 2 & \x01 да"], ["If 1 < 2 & so"], aligned=True).save(tmp_path / "a.tmx")
    assert [" ".join(seg.text.split()) for seg in etree.parse(path).iter("seg")] == [
        "Если 1 < 2 & да",
        "If 1 < 2 & so",
    ]


def test_a_corrected_link_holds_for_a_revised_text():
    correction = pd.DataFrame({"en": ["", EN[0]], "ru": RU[:2]})
    result = xling.align(RU, [EN[0], "The old fellow was reading his son's letter."], alignment=correction)
    assert list(zip(result.links.source, result.links.target, strict=True)) == [
        ([0], []),
        ([1], [0]),
        ([2], [1]),
    ]
    assert "2 of the 2 links" in result.notes[0]


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        ((RU, EN), {"aligned": True}, "3 lines and the translation has 2"),
        ((RU, [SAMPLE / "en.txt"]), {}, "argument of its own"),
        ((RU, ""), {}, "has no words"),
        ((RU[0],), {}, "Give the original and its translation"),
        ((RU, ["Ωμέγα"]), {}, "--languages de en"),
        ((RU, RU), {"languages": ("ru", "en")}, "is in Russian, not English"),
        ((RU, ["word " * LONGEST_SENTENCE]), {}, "limit"),
        ((RU, EN), {"alignment": pd.DataFrame({"ru": ["Иное."], "en": ["Other."]})}, "No row"),
    ],
)
def test_mistakes_are_explained(arguments, options, message):
    with pytest.raises(xling.InputError, match=message):
        xling.align(*arguments, **options)


def test_an_export_never_replaces_an_input(run, files, tmp_path):
    assert run("align", *files, "--save", tmp_path / "a.tsv").status == 0
    refused = run("align", *files, "--alignment", tmp_path / "a.tsv", "--save", tmp_path / "a.tsv")
    assert refused.status == 2 and "is an input" in refused.err


def book(data, name, translation):
    folder = data / "texts" / "parallel" / name
    return xling.align(folder / "ru.txt", folder / translation)


def test_the_extra_chapter_of_the_captains_daughter_is_left_out(data):
    result = book(data, "captains-daughter", "en-milne-home.txt")
    start = next(n for n, text in enumerate(result.source_sentences) if "ПРОПУЩЕННАЯ ГЛАВА" in text)
    linked = [n for link in result.links.itertuples() if link.target for n in link.source]
    assert max(linked) < start and len(linked) > 0.93 * start


def test_the_reordered_parts_of_a_hero_of_our_time_are_matched(data):
    result = book(data, "hero-of-our-time", "en-wisdom-murray.txt")
    parts = result.parts[result.parts.source_last - result.parts.source_first > 10]
    # A few footnotes, which the English gathers at its end, may cut a part in two.
    parts = parts[parts.target_first != parts.target_last.shift() + 1]
    # Preface, Bela to Taman, Princess Mary, The Fatalist: the English has them as 4, 1, 3, 2.
    assert parts.target_first.rank().tolist() == [4, 1, 3, 2]
    assert sum(len(link.source) for link in result.links.itertuples() if link.target) > 0.97 * len(
        result.source_sentences
    )
    assert "another order" in str(result)
