import pandas as pd
import pytest

import xling
from tests.formats.samples import written
from xling import InputError
from xling.dictionary import CategoryDictionary

pytestmark = pytest.mark.usefixtures("own_home")
EXPECTED = {"joy": ["feast", "gift"], "fear": ["gift", "grief"]}
EMOLEX = "feast\tjoy\t1\nfeast\tfear\t0\ngift\tjoy\t1\ngift\tfear\t1\ngrief\tjoy\t0\ngrief\tfear\t1\n"
LAYOUTS = {
    "EmoLex": EMOLEX,
    "EmoLex under a header": "term\tAffectCategory\tAssociationFlag\n" + EMOLEX,
    "a row for each category": "word,sentiment\nfeast,joy\ngift,joy\ngift,fear\ngrief,fear\n",
    "no header": "feast,joy\ngift,joy\ngift,fear\ngrief,FEAR\n",
    "the category first": "category;word\njoy;feast\njoy;gift\nfear;gift\nfear;grief\n",
    "parts of speech too": "Word,Emotion,PoS\nfeast,joy,S\ngift,joy,S\ngift,fear,V\ngrief,fear,S\n",
    "several in a cell": 'word,categories\nfeast,joy\ngift,"joy, fear"\ngrief,fear\n',
    "several columns": "feast,joy,\ngift,joy,fear\ngrief,fear,\n",
    "ones and zeros": "word,joy,fear\nfeast,1,0\ngift,1,1\ngrief,0,1\n",
    "translated": "Russian Word,joy,fear,English Word\nпир,1,0,feast\nдар,1,1,gift\nгоре,0,1,grief\n",
    "under a title": "My emotions\n\nword,joy,fear\nfeast,1,n/a\ngift,1,1\ngrief,0,1\n",
    "numbered rows": "id,word,joy,fear\n1,feast,1,0\n2,gift,1,1\n3,grief,0,1\n",
    "LIWC-22's crosses": "DicTerm,joy,fear\nfeast,X,\ngift,X,X\ngrief,,X\n",
    "booleans": "word,joy,fear\nfeast,TRUE,FALSE\ngift,TRUE,TRUE\ngrief,FALSE,TRUE\n",
    "the General Inquirer's": "Entry,Source,joy,fear\nFEAST,H4,joy,\nGIFT,Lvd,joy,fear\nGRIEF,H4,,fear\n",
    "lists": "joy,fear\nfeast,gift\ngift,grief\n",
    "dic": "%\n1\tjoy\n2\tfear\n%\nfeast\t1\ngift\t1\t2\ngrief\t2\n",
    "dic with spaces": "%\n01 joy (Joy)\n  02 fear (Fear)\n%\n\nfeast 01\ngift  1 02\ngrief 2\n",
    "dic with conditions": "%\t\n1\tjoy\n2\tfear\n%\t\nfeast\t(02 134)2/1\ngift\t1\t<of>1/2\ngrief\t2\t\n",
}


def members(dictionary):
    return {name: column.index[column > 0].tolist() for name, column in dictionary.table.items()}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_categories(layout, tmp_path):
    assert members(xling.load(written(tmp_path / "d.txt", LAYOUTS[layout]), lang="en")) == EXPECTED


@pytest.mark.parametrize("layout", ["EmoLex", "EmoLex under a header", "ones and zeros"])
def test_a_scale_does_not_turn_categories_into_valence(layout, tmp_path):
    dictionary = xling.load(written(tmp_path / "d.txt", LAYOUTS[layout]), lang="en", scale=(0, 1))
    assert members(dictionary) == EXPECTED


@pytest.mark.parametrize(
    "text",
    [
        "word,score\ngood,1\nbad,0\n",
        "word,pos,good\ngood,a,1\nbad,a,0\n",
        "word,rater,rating\ngood,Ann,1\ngood,Bob,1\nbad,Ann,0\nbad,Bob,0\n",
        "word,who,rating\ngood,r1,1\ngood,r2,1\nbad,r1,0\nbad,r2,0\n",
        "word,rater 1,rater 2\ngood,1,1\nbad,0,0\n",
    ],
)
def test_ratings_of_zero_and_one_stay_ratings(text, tmp_path):
    dictionary = xling.load(written(tmp_path / "d.csv", text), lang="en", scale=(0, 1))
    assert dictionary.scores.to_dict() == {"bad": 0, "good": 1}


def test_a_strength_for_each_emotion_gives_a_dimension_for_each():
    rows = [
        ("grief", "fear", 0.5),
        ("grief", "sadness", 0.9),
        ("dread", "fear", 0.8),
        ("sob", "sadness", 0.7),
    ]
    dictionary = xling.load(pd.DataFrame(rows, columns=["word", "emotion", "score"]), lang="en", scale=(0, 1))
    assert dictionary.scores.to_dict() == {"dread": 0.8, "grief": 0.5}
    assert list(dictionary.ratings) == ["fear", "sadness"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("%\n1\tjoy\n%\nfeast\t1\ngrief\t7\n", "line 5: 'grief.*not listed"),
        ("%\n1\tjoy\n1\tfear\n%\nfeast\t1\n", "line 3"),
        ("2\nfeast/S\ngrief\n", "not in LIWC's format"),
        ("%\n1\tjoy\n%\n", "no row"),
    ],
)
def test_a_damaged_dic_is_refused_with_its_line(text, message, tmp_path):
    with pytest.raises(InputError, match=message):
        xling.load(written(tmp_path / "d.dic", text), lang="en")


def test_a_slip_in_a_column_of_marks_does_not_hide_the_column(tmp_path):
    text = "word,joy,fear,anger\nfeast,1,0,0\ngift,l,1,0\ngrief,0,1,1\nlamp,0,0,0\n"
    with pytest.raises(InputError, match="row 3: 'l' in column joy"):
        xling.load(written(tmp_path / "d.csv", text), lang="en")


def test_an_added_category_dictionary_comes_back_whole(run, tmp_path):
    text = "%\n1\t=sum\n2\tword\n3\tunused\n%\nhapp*\t1\nkind of\t2\n:)\t1\t2\nlamp\nnull\t2\nodd\t9\n"
    file = written(tmp_path / "mini.dic", text)
    added = run("add", file, "--name", "mini", "--lang", "en", "--skip-malformed")
    assert "5 English words in 3 categories" in added.out and "malformed: 1 (row 11)" in added.err
    file.unlink()
    dictionary = xling.load("mini")
    assert isinstance(dictionary, CategoryDictionary) and "lamp" in dictionary.words
    assert members(dictionary) == {"=sum": [":)", "happ*"], "word": [":)", "kind of", "null"], "unused": []}
    assert members(xling.add(dictionary, name="copy").dictionary) == members(dictionary)


@pytest.mark.parametrize(
    "command",
    [
        ["compare", "-d", "emo"],
        ["shift", "texts/sample/en.txt", "texts/sample/en-altered.txt", "-d", "emo"],
        ["fidelity", "texts/sample/ru.txt", "texts/sample/en.txt", "-d", "emo"],
        ["arc", "texts/sample/en.txt", "-d", "emo"],
        ["induce", "-", "--lang", "en", "--train", "emo"],
        ["sentiment", "texts/sample/en.txt", "-d", "emo"],
        ["ousio", "axes", "-d", "emo"],
    ],
)
def test_a_command_that_needs_scores_says_so(command, run, tmp_path):
    xling.add(written(tmp_path / "emolex.txt", EMOLEX), name="emo", lang="en")
    result = run(*command, stdin=b"joy\n")
    assert result.status == 2 and "emo sorts words into categories (joy and fear)" in result.err


def test_spellings_of_a_category_that_look_alike_are_one():
    table = pd.DataFrame(
        {"word": ["smile", "laugh", "sing"], "category": ["gaiete\u0301", "gaieté.", "gaieté"]}
    )
    assert xling.load(table, lang="en").categories == ["gaieté"]


def test_a_total_under_columns_of_marks_is_named():
    words = ["smile", "laugh", "sing", "weep", "mourn", "Total"]
    table = pd.DataFrame({"word": words, "joy": [1, 1, 1, 0, 0, 3], "sadness": [0, 0, 0, 1, 1, 2]})
    with pytest.raises(xling.InputError, match="'3' in column joy is neither 1 nor 0"):
        xling.load(table, lang="en")


def test_each_emotion_keeps_the_words_that_have_no_other(tmp_path):
    file = tmp_path / "intensity.txt"
    file.write_text(
        "rage\tanger\t0.9\nhatred\tanger\t0.8\nbliss\tjoy\t0.7\nglad\tjoy\t0.5\nhatred\tfear\t0.6\n"
    )
    added = xling.add(file, name="intensity", lang="en", scale=(0, 1))
    assert added.words == 4
    assert added.dimensions["mean"].tolist() == pytest.approx([0.85, 0.6, 0.6])
    scores = xling.score("Bliss, and no rage.", dictionaries="intensity", dimension="joy", lang="en").scores
    assert scores.token_mean.tolist() == pytest.approx([0.7])
    assert list(added.dictionary.on("joy").on("anger").words) == ["hatred", "rage"]
