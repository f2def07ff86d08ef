import pytest

import xling
from tests.formats.samples import written
from xling import InputError

pytestmark = pytest.mark.usefixtures("own_home")
MEANS = {"bad": 0.125, "good": 0.875, "lamp": 0.5}
SHEETS = {
    "titled": "word,Rater A,Rater B\ngood,9,7\nbad,1,3\nlamp,5,\n",
    "numbered": "word,r1,r2,r3\ngood,9,7,8\nbad,1,3,NA\nlamp,5,5,5\n",
    "numbers alone": "word,1,2,3\ngood,9,7,8\nbad,1,3,2\nlamp,5,5,5\n",
    "under a title": "My study\n\nword,r1,r2\ngood,9,7\nbad,1,3\nlamp,5,5\n",
    "no header": "good,9,7,8\nbad,1,3,2\nlamp,5,5,5\n",
    "named": "No,Word,Anna,Max,Vera\n1,good,9,7,8\n2,bad,1,3,2\n3,lamp,5,4,6\n",
    "with statistics": "word,Anna,Boris,Vera,Mean,SD,Max\ngood,9,7,8,8,1,9\nbad,1,3,2,2,1,3\nlamp,5,5,5,5,0,5\n",
    "with means at the foot": "word,r1,r2,r3\ngood,9,7,8\nbad,1,3,2\nlamp,5,5,5\nmean,5,5,5\n",
    "two dimensions": "word,val_1,val_2,aro_1,aro_2\ngood,9,7,2,2\nbad,1,3,7,7\nlamp,5,5,1,1\n",
    "Russian": "Слово;Эксперт 1;Эксперт 2\ngood;8,5;7,5\nbad;1;3\nlamp;5;5\n",
    "a row for each rating": "word,rater,score\ngood,A,9\ngood,B,7\nbad,A,1\nbad,B,3\nlamp,A,5\n",
}


def read(tmp_path, text, **options):
    return xling.load(written(tmp_path / "d.csv", text), **{"lang": "en", "scale": (1, 9)} | options)


@pytest.mark.parametrize("sheet", SHEETS)
def test_a_word_gets_the_mean_of_its_raters(sheet, tmp_path):
    dictionary = read(tmp_path, SHEETS[sheet])
    assert dictionary.scores.to_dict() == MEANS
    assert dictionary.read_rows().rater.nunique() > 1


@pytest.mark.parametrize(
    "text",
    [
        "word,anger,fear,joy\ngood,1,1,9\nbad,7,6,1\n",
        "word,concreteness,familiarity,imageability\ngood,3,9,4\nbad,2,8,4\n",
        "word,men,women,children\ngood,8.1,7.9,8.4\nbad,2.2,1.9,2.5\n",
        "Name,good,bad,lamp\nAnna,9,1,5\nBoris,7,3,4\n",
        "good,5,1,1\nbad,1,5,1\n",
    ],
)
def test_columns_that_need_not_be_raters_are_not_averaged_unasked(text, tmp_path):
    with pytest.raises(InputError, match="--raters all"):
        read(tmp_path, text)


def test_raters_can_be_named_and_dropped(tmp_path):
    text = "word,Anna,Boris,Vera\ngood,8.5,7.5,1\nbad,1,3,9\nlamp,5,5,5\n"
    assert read(tmp_path, text, raters=["anna", 3]).scores.to_dict() == MEANS
    assert read(tmp_path, text, raters=["all"], drop_raters=["Vera"]).scores.to_dict() == MEANS
    with pytest.raises(InputError, match="Did you mean 'Vera'"):
        read(tmp_path, text, raters=["all"], drop_raters=["Vira"])


def test_a_slip_names_its_row_and_rater(tmp_path):
    with pytest.raises(InputError, match="row 3: '33' in column r2"):
        read(tmp_path, "word,r1,r2\ngood,9,7\nbad,1,33\n")


@pytest.mark.parametrize(
    ("entries", "options", "words"),
    [
        ("happ* abandon* worr* calm", {}, "abandon* calm happ* worr*"),
        ("happ* calm sad glad mad", {}, "calm glad happ* mad sad"),
        ("love* kill* calm", {}, "calm kill* love*"),
        ("happy* calm sad** glad† mad¹", {}, "calm glad happy mad sad"),
        ("*happy **calm** sad", {}, "calm happy sad"),
        ("happy* calm sad", {"asterisks": "wildcards"}, "calm happy* sad"),
        ("love* kill* calm", {"asterisks": "footnotes"}, "calm kill love"),
        ("радост* горе стол", {"lang": "ru"}, "горе радост* стол"),
        ("радость* горе стол", {"lang": "ru"}, "горе радость стол"),
        (":* f*** gr8 calm", {}, ":* calm f*** gr8"),
        ("😀 😢 :) :(", {}, ":( :) 😀 😢"),
    ],
)
def test_wildcards_stay_and_footnote_marks_go(entries, options, words):
    options = {"name": "mine", "lang": "en", "scale": (1, 9)} | options
    assert list(xling.add(dict.fromkeys(entries.split(), 7), **options).dictionary.words) == words.split()


def test_an_entry_that_can_never_match_is_reported():
    added = xling.add(
        {"good": 8, "@joy": 5, "sh*t": 1, "gr8": 8, ":)": 8, "happ*": 8}, name="mine", lang="en", scale=(1, 9)
    )
    assert added.unmatchable == ["@joy", "sh*t"]
    assert "2 entries can never match" in " ".join(added.notes)


def test_a_row_of_dashes_for_units_is_no_part_of_a_rater_s_name(tmp_path):
    rows = read(tmp_path, "word,Anna,Boris,Vera\n,-,-,-\ngood,9,7,8\nbad,1,3,2\nlamp,5,4,6\n").read_rows()
    assert set(rows.rater) == {"Anna", "Boris", "Vera"}
