import numpy as np
import pytest

import xling


def test_the_cube_lists_the_words_that_the_paper_names(full_home):
    words = xling.ousio.cube().words
    lists = words.groupby("pole")["word"].agg(set)
    assert (len(lists), len(words)) == (26, 520)
    assert words["word"].is_unique
    assert words["angle"].max() < 17.64
    assert {"success", "almighty", "triumphant"} <= lists["powerful"]
    assert {"void", "nothingness", "empty"} <= lists["weak"]
    assert {"murderer", "homicide"} <= lists["dangerous"]
    assert {"serenity", "softness"} <= lists["safe"]


def test_neighbours_agree_with_a_search_of_the_raw_ratings():
    ratings = xling.load("anew").table
    centred = ratings - ratings.mean()
    found = xling.ousio.neighbours("Murderers", dictionaries="anew", top=5).words.groupby("relation")["word"]
    for relation, sign in (("nearest", 1), ("opposite", -1)):
        distances = ((centred - sign * centred.loc["murderer"]) ** 2).sum(axis=1).drop("murderer")
        assert found.get_group(relation).tolist() == distances.nsmallest(5).index.tolist()


def test_a_russian_word_gets_russian_neighbours_and_a_note(run):
    result = run("ousio", "neighbours", "войны", "--format", "json").json
    assert (result["word"], result["dictionary"]) == ("война", "warriner-to-ru")
    assert any("transferred from warriner" in note for note in result["notes"])


def test_an_unknown_word_is_refused_with_near_spellings(run):
    outcome = run("ousio", "neighbours", "wisdoom")
    assert outcome.status == 2
    assert "wisdom" in outcome.err


def test_russells_words_lie_where_the_paper_finds_them(full_home):
    words = xling.ousio.circumplex().words.set_index("word")
    assert words["entry"].count() == 27
    assert words["direction"][["sleepy", "tired", "excited", "miserable"]].tolist() == [
        "gentle",
        "weak",
        "powerful",
        "bad",
    ]
    assert set(words["radius"].nsmallest(3).index) == {"tense", "astonished", "droopy"}


def test_a_file_of_words_keeps_its_order_and_its_unknown_words(run, tmp_path):
    (path := tmp_path / "words.txt").write_text("Terror\nqwzx\n\nsuccess\n")
    words = run("ousio", "circumplex", path, "--format", "json").json["words"]
    assert [(row["word"], row["direction"]) for row in words][1:] == [("qwzx", None), ("success", "powerful")]
    assert 45 < words[0]["angle"] < 135
    assert run("ousio", "circumplex", path, "--save", path).status == 2


def test_no_known_word_gives_no_place_and_still_a_page(tmp_path):
    result = xling.ousio.circumplex(["qwzx"])
    assert np.isnan(result.words["radius"]).all()
    assert "places 0 of 1 word" in result.save(tmp_path / "page.html").read_text()


@pytest.mark.parametrize("command", [["cube"], ["neighbours", "joy"]])
def test_lists_of_no_words_are_refused(run, command):
    assert "at least 1" in run("ousio", *command, "--top", 0).err


@pytest.mark.parametrize(
    "command", [["axes"], ["cube"], ["neighbours", "joy"], ["circumplex"], ["ousiogram", "--spacing", 3]]
)
def test_each_command_writes_a_page_with_a_figure(run, tmp_path, command):
    assert run("ousio", *command, "-d", "anew", "--report", tmp_path / "page.html").status == 0
    page = (tmp_path / "page.html").read_text()
    assert "data:image/svg+xml" in page
    assert "do not resemble the published ones" in page


def test_the_circumplex_names_the_words_that_it_cannot_place():
    assert "It lacks zzyzx." in xling.ousio.circumplex(["angry", "zzyzx"]).summary()[0]


def test_a_table_given_as_a_text_is_pointed_to_its_option():
    with pytest.raises(xling.InputError, match="--table"):
        xling.ousio.ousiogram("ratings.csv", x="price", y="share")


def test_results_say_which_end_of_structure_is_high():
    assert "above 0 means unstructured" in str(xling.ousio.neighbours("wisdom")).replace("\n", " ")
    scores = xling.score("A calm and gentle sleep.", dimension="structure", dictionaries="warriner")
    assert "from structured (0) to unstructured (1)" in " ".join(scores.notes)
