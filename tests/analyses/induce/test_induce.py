import itertools
import re
import string

import numpy as np
import pandas as pd
import pytest

import xling
from xling.dictionary import Dictionary
from xling.dictionary.weights import significance_weights
from xling.errors import InputError
from xling.models.encoder import Encoder
from xling.provenance import Citation

SMALL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
WORDS = ["".join(letters) for letters in itertools.product("abcdefgh", repeat=4)][::3]


class Letters(Encoder):
    """A word's vector counts its letters, so that tests know what can be learnt."""

    citation = Citation("letters", "1")

    def compute(self, texts):
        yield (
            texts,
            np.array([[text.count(letter) for letter in string.ascii_lowercase] for text in texts], float),
        )


def truth(words):
    return np.array([0.5 + 0.08 * (word.count("a") - word.count("b")) for word in words])


def rated(words, name="toy", noise=0.03, lang="en", flipped=()):
    values = truth(words) + np.random.default_rng(len(words)).normal(0, noise, len(words))
    values = np.where(np.isin(words, flipped), 1 - values, values)
    return Dictionary(Citation(name), lang, list(words), {"valence": values})


def induced(words, **options):
    return xling.induce(words, **{"lang": "en", "model": Letters()} | options)


def test_unseen_words_get_the_scores_that_the_ratings_imply():
    scores = induced(WORDS[::5], train=rated(WORDS[1::2])).words.valence
    assert np.abs(scores - truth(WORDS[::5])).mean() < 0.015


def test_there_is_a_row_for_each_line_in_order():
    lines = ["Aaab", "", "bbba", "aaab", "42"]
    words = induced(lines, train=rated(WORDS[:300:2] + WORDS[300::9])).words
    assert words.word.tolist() == lines
    assert words.valence.isna().tolist() == [False, True, False, False, True]
    assert words.valence[0] == words.valence[3] > words.valence[2]
    assert set(words.origin) == {"model-labelled"}


def test_no_rating_of_a_listed_word_reaches_the_model_from_any_dictionary():
    listed, words = WORDS[:400:10], WORDS[:400]
    results = [
        induced(listed, train=[rated(words, flipped=flipped), rated(words[::2], "second", flipped=flipped)])
        for flipped in ([], listed, WORDS[1:400:10])
    ]
    assert results[0].words.withheld.all()
    assert results[0].words.equals(results[1].words)
    assert not results[0].words.valence.equals(results[2].words.valence)


@pytest.mark.parametrize("method", ["kernel-ridge", "emo2val"])
def test_when_all_words_are_listed_each_is_predicted_out_of_fold(method, needs):
    words, options = WORDS[::6], {}
    if method == "emo2val":
        needs("sklearn", extra="models")
        options = {"emotion_seeds": pd.DataFrame({"word": ["aa", "bb"], "emotion": ["joy", "fear"]})}
    plain, altered = (
        induced(words, train=rated(words, flipped=flipped), **options) for flipped in ([], words[:1])
    )
    assert (plain.folds, plain.method) == (10, method)
    assert plain.words.iloc[0].equals(altered.words.iloc[0])
    assert not plain.words.valence.equals(altered.words.valence)


def test_the_same_spelling_in_another_language_is_another_word():
    result = induced(WORDS[:5], lang="it", train=rated(WORDS[:100]))
    assert not result.words.withheld.any()
    assert any("widened for this, not calibrated" in note for note in result.notes)


def test_intervals_hold_95_percent_of_unseen_ratings_and_are_no_wider_than_the_noise_needs():
    result = induced(WORDS[::2], train=rated(WORDS[1::2], noise=0.05), test=rated(WORDS, "all", noise=0.05))
    assert result.agreement.coverage.item() == pytest.approx(0.95, abs=0.025)
    assert result.validation.margin.item() == pytest.approx(1.96 * 0.05, rel=0.15)


def test_ratings_of_the_words_own_language_set_the_scale():
    shuffled = np.random.default_rng(0).permutation(WORDS).tolist()
    own, listed = rated(shuffled[:200], "own", lang="it"), shuffled[200:400]
    own.ratings["valence"][:] += 0.15
    result = induced(listed, lang="it", train=[rated(shuffled[400:900]), own])
    assert result.validation.dictionary.item() == "own"
    assert np.mean(result.words.valence - truth(listed)) == pytest.approx(0.15, abs=0.02)


def test_an_installed_or_saved_dictionary_stays_model_labelled_and_has_no_vote(own_home, tmp_path):
    result = induced(["aaab", "bbba"], train="anew", name="Mine")
    for dictionary in (xling.load("mine"), xling.load(result.save_dictionary(tmp_path / "saved.csv"))):
        assert dictionary.table.equals(result.dictionary.table)
        assert (dictionary.origin, dictionary.derived_from) == ("induced", ("anew",))
        assert "model-labelled" in dictionary.citation.caveat
        assert significance_weights([dictionary, xling.load("labmt-en")]).tolist() == [0, 1]
    with pytest.raises(InputError, match=r"own estimates.*anew"):
        induced(["good"], train="mine")
    with pytest.raises(InputError, match="--replace"):
        induced(["good"], train="anew", name="mine")
    induced(["good"], train="anew", name="mine", replace=True)
    assert xling.load("mine").words == ["good"]


def test_extending_adds_the_missing_lemmas_but_not_names_and_keeps_every_rating():
    text, anew = "Happy wombats met Quentin. Wombats love Quentin.", xling.load("anew")
    result = induced(text, extend="anew")
    assert result.words.word.tolist() == ["wombat", "meet"]
    assert result.dictionary.table.loc[anew.words].equals(anew.table)
    before, after = (xling.score(text, dictionaries=item).scores for item in (anew, result.dictionary))
    assert (before.matched.item(), after.matched.item()) == (2, 5)


def test_emo2val_reads_a_table_of_emotions_and_leaves_out_the_words_that_it_lacks(needs):
    needs("sklearn", extra="models")
    words = WORDS[::8]
    counts = {name: [word.count(letter) for word in words] for name, letter in (("JOY", "a"), ("SAD", "b"))}
    table = pd.DataFrame({"Lemma#PoS": [f"{word}#n" for word in words], **counts})
    result = xling.induce([words[0], "absent"], lang="en", train=rated(words, noise=0), emotion_scores=table)
    assert result.words.valence.tolist() == pytest.approx([0.82, np.nan], abs=1e-3, nan_ok=True)


@pytest.mark.parametrize(
    ("words", "options", "message"),
    [
        (["", "12"], {}, "no words"),
        (["good,0.9", "bad,0.1", "ill,0.2"], {}, "rows of a table"),
        (["word " * 30], {}, "Line 1 of the list is too long"),
        (["счастье", "горе"], {}, "is Russian, not English"),
        (["gioia", "tristezza", "tavolo"], {"lang": None}, "not clear from its words"),
        (None, {"lang": None}, "Give a file of words"),
        (None, {"top": 0}, "--top"),
        (None, {"extend": "anew"}, "Give the text"),
        ("happy love", {"extend": "anew"}, "no word that anew lacks"),
        (["good"], {"test": "labmt-ru"}, "dictionary of Russian"),
        (["good"], {"train": rated(WORDS[:10])}, "10 words to learn from"),
        (["good"], {"train": rated(WORDS), "name": "toy"}, "is an input"),
        (["good"], {"name": "warriner"}, "built in"),
        (["good"], {"emotion_scores": "table.csv"}, "one or the other"),
    ],
)
def test_bad_input_is_explained(words, options, message):
    with pytest.raises(InputError, match=re.escape(message)):
        induced(words, **options)


def test_one_command_gives_a_russian_dictionary_for_score_and_arc(run, needs, own_home, tmp_path):
    needs("sentence_transformers", extra="models")
    page = tmp_path / "page.html"
    options = ["--lang", "ru", "--train", "anew", "--model", SMALL, "--format", "json"]
    words = run("induce", *options, "--top", 500, "--name", "ru-vad", "--report", page).json["words"]
    valence = {row["word"]: row["valence"] for row in words}
    assert len(valence) == 500
    assert max(valence["война"], valence["смерть"]) < 0.4 < 0.6 < min(valence["любовь"], valence["хороший"])
    assert "model-labelled" in page.read_text(encoding="utf-8")

    text = tmp_path / "text.txt"
    text.write_text("Была война и смерть. " * 60 + "Пришла хорошая любовь. " * 60, encoding="utf-8")
    for command, dimension in itertools.product(("score", "arc"), ("valence", "arousal", "dominance")):
        notes = run(command, text, "-d", "ru-vad", "--dimension", dimension, "--format", "json").json["notes"]
        assert any("model-labelled" in note for note in notes)


def test_the_command_tests_a_list_against_ratings_that_it_withholds(run, needs, tmp_path):
    needs("sentence_transformers", extra="models")
    listed = xling.load("anew").words[::8]
    options = ["--train", "anew", "--test", "anew", "--model", SMALL, "--save", tmp_path / "report"]
    result = run("induce", "-", *options, "--format", "json", stdin="\n".join(listed).encode()).json
    assert [row["word"] for row in result["words"]] == listed
    assert 0.7 < result["agreement"][0]["pearson"] < 0.97
    assert (tmp_path / "report/figures/agreement.svg").exists()


class Bilingual(Encoder):
    """Knows English words by their letters, and gives every Russian word one vector."""

    citation = Citation("bilingual", "1")

    def compute(self, texts):
        counts = [[text.count(letter) for letter in string.ascii_lowercase] for text in texts]
        yield texts, np.array([[*row, not any(row)] for row in counts], float)


def test_a_word_that_the_encoder_does_not_know_is_scored_by_its_translations():
    english = ["banana", "cabbage", "bob", "baba", "bomb", "nana", "mom", "non", *WORDS[::4]]
    result = induced(["бананами", "бомба", "ыыыы"], lang="ru", train=rated(english), model=Bilingual())
    banana, bomb, unknown = result.words.valence
    assert bomb < 0.42 < unknown < 0.58 < banana
    assert "translator:table@" in result.provenance.signature


def test_a_translation_counts_whether_it_is_rated_or_not():
    def bomb(*english, flipped=()):
        train = rated([*english, "bob", "baba", "nana", "mom", "non", *WORDS[::4]], flipped=flipped)
        return induced(["бомба"], lang="ru", train=train, model=Bilingual()).words.valence[0]

    # By its letters "bomb" is .34, and its flipped rating is .66.
    assert bomb() == pytest.approx(0.34, abs=0.06)
    assert bomb("bomb", flipped=["bomb"]) > bomb("bomb") + 0.1


def test_a_word_that_the_table_lacks_takes_after_its_relatives_but_not_their_opposites():
    english = ["banana", "cabbage", "bob", "baba", "bomb", "nana", "mom", "non", *WORDS[::4]]
    words = ["бананчик", "бомбанутый", "безбанановый", "ыыыы"]
    banana, bomb, opposite, unknown = induced(
        words, lang="ru", train=rated(english), model=Bilingual()
    ).words.valence
    assert bomb < unknown - 0.05 < unknown + 0.05 < banana
    assert opposite == pytest.approx(unknown)
