import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import pdist, squareform

import xling
from xling import InputError


def square(ratings, diagonal):
    words = sorted({*ratings["first"], *ratings["second"]})
    return pd.DataFrame(squareform(ratings["similarity"]) + np.diag([diagonal] * len(words)), words, words)


def test_the_command_gives_clusters_as_lists_of_concepts(run, tmp_path, ratings, groups):
    ratings.to_csv(tmp_path / "pairs.csv", index=False)
    result = run("network", tmp_path / "pairs.csv", "--threshold", 3.5, "--format", "json").json
    assert result["clusters"] == groups
    assert "values:similarities|scale:0,5|threshold:3.5|clique:3" in result["signature"]
    larger = run("network", tmp_path / "pairs.csv", "--threshold", 3.5, "--clique-size", 4, "--format", "csv")
    assert larger.out.split() == ["cluster,concept", "1,anger", "1,disgust", "1,fear", "1,hatred"]


def test_the_default_threshold_finds_the_groups_and_can_be_quoted(ratings, groups):
    result = xling.network(ratings.assign(similarity=ratings["similarity"] / 7))
    assert result.clusters == groups == result.clusters_at(float(f"{result.threshold:g}"))
    assert "In several clusters: love." in result.summary()


def test_the_order_of_rows_and_of_a_pair_changes_nothing(ratings):
    shuffled = ratings.sample(frac=1, random_state=0).rename(columns={"first": "second", "second": "first"})
    one, other = (xling.network(table).to_dict() for table in (ratings, shuffled))
    assert one | {"signature": ""} == other | {"signature": ""}


@pytest.mark.parametrize("threshold", [0, 3, 9])
def test_the_hierarchy_table_holds_the_clusters_of_every_threshold(ratings, groups, threshold):
    table = xling.network(ratings).hierarchy
    present = table[(table["threshold"] >= threshold) & ~(table["until"] >= threshold)]
    assert sorted(present["concepts"]) == {0: [sorted(set().union(*groups))], 3: groups, 9: []}[threshold]


@pytest.mark.parametrize("diagonal", [5, 0, np.nan])
def test_a_similarity_matrix_needs_no_options_whatever_its_diagonal(ratings, groups, diagonal):
    assert xling.network(square(ratings, diagonal), threshold=3).clusters == groups


def test_distances_are_thresholded_in_their_own_units(ratings, groups):
    distances = ratings.assign(similarity=5 - ratings["similarity"])
    for table in distances.rename(columns={"similarity": "Dissimilarity"}), square(distances, 0):
        result = xling.network(table, threshold=1.5)
        assert (result.values, result.clusters) == ("distances", groups)


def test_unnamed_numbers_that_could_be_distances_are_not_guessed(ratings, groups):
    unnamed = ratings.assign(value=5 - ratings.pop("similarity"))
    with pytest.raises(InputError, match="--values similarities or --values distances"):
        xling.network(unnamed)
    assert xling.network(unnamed, values="distances").clusters == groups


@pytest.mark.parametrize("size", [3, 5, 7, 20])
@pytest.mark.parametrize("lowest", [0, -1, 0.6])
def test_random_similarities_with_a_zero_diagonal_are_similarities(size, lowest):
    random = np.random.default_rng(0)
    for _ in range(8):
        matrix = squareform(random.uniform(lowest, 1, size * (size - 1) // 2))
        assert xling.network(matrix).values == "similarities"


def test_chance_structure_among_a_few_concepts_does_not_make_distances():
    # With this seed, values fall with the likeness of rows at r < −0.5.
    values = squareform(np.random.default_rng(0).random(36))
    assert xling.network(values).values == "similarities"


@pytest.mark.parametrize("diagonal", [0, np.nan])
def test_a_two_valued_bipartite_network_has_no_triangles(diagonal):
    sides = np.arange(10) % 2
    matrix = np.where(sides[:, None] == sides, 0.1, 0.9)
    np.fill_diagonal(matrix, diagonal)
    assert xling.network(matrix, threshold=0.5).clusters == []


def test_distances_between_points_are_never_taken_for_similarities():
    points = np.random.default_rng(0).random((15, 3))
    assert xling.network(squareform(pdist(points))).values == "distances"


def test_the_configuration_model_hardly_depends_on_the_seed(ratings):
    scores = [xling.network(ratings, seed=seed).triangles_here["z_degrees"] for seed in range(12)]
    assert np.std(scores) < 0.04 * np.mean(scores)


def test_the_table_of_triangles_has_one_row_for_each_set_of_links(ratings):
    assert xling.network(ratings, threshold=3.65).triangles["links"].is_unique


def test_the_scale_moves_triplets_and_is_stated_when_it_was_not_given(ratings):
    assumed = xling.network(ratings)
    assert any("taken to be 0 to 5" in note for note in assumed.notes)
    assert assumed.triplets["centre"].tolist() == ["love"] * 4
    assert xling.network(ratings, scale=(0, 10)).triplet_count == 0


@pytest.fixture
def single_ratings(ratings):
    """Forty raters with noise of 0.3, who rate each pair twice. The last answers at random."""
    random = np.random.default_rng(0)
    table = pd.concat([ratings.assign(rater=f"r{number}") for number in range(40)] * 2, ignore_index=True)
    table["similarity"] += random.normal(0, 0.3, len(table))
    table.loc[table["rater"] == "r39", "similarity"] = random.uniform(1, 2, 72)
    return table


def test_standard_errors_and_consistency_recover_the_raters_noise(single_ratings, groups):
    result = xling.network(single_ratings.query("rater != 'r39'"))
    assert result.clusters == groups
    assert result.pairs["standard_error"].mean() == pytest.approx(0.3 / np.sqrt(2 * 39), rel=0.06)
    assert result.consistency["repeats"] == 39 * 36
    assert result.consistency["mean_shift"] == pytest.approx(2 * 0.3 / np.sqrt(np.pi), rel=0.06)


def test_a_careless_rater_stands_out_and_has_a_network_of_their_own(single_ratings, groups):
    raters = xling.network(single_ratings).raters.set_index("rater")
    assert raters.index[(raters["with_others"] < 0.9) & (raters["retest"] < 0.8)].tolist() == ["r39"]
    assert xling.network(single_ratings, only_rater="r39", threshold=2.5).clusters == []
    assert xling.network(single_ratings, only_rater="r1", threshold=2.5).clusters == groups


def test_a_rater_who_repeats_a_pair_counts_once():
    rows = [("a", "b", 1, "x"), ("b", "a", 1, "x"), ("a", "b", 4, "y"), ("a", "c", 0, "x")]
    result = xling.network(pd.DataFrame(rows, columns=["first", "second", "similarity", "who"]), rater="who")
    assert result.pairs.loc[0, ["value", "standard_error", "raters"]].tolist() == [2.5, 1.5, 2]
    assert result.consistency["identical"] == 1


def test_attributes_come_from_a_dictionary(ratings):
    result = xling.network(ratings.replace("pity", "zzyzx"), dictionaries="warriner")
    concepts, warriner = result.concepts.set_index("concept"), xling.load("warriner").table
    assert (
        concepts.loc["joy", ["valence", "intensity"]].tolist()
        == warriner.loc["joy", ["valence", "arousal"]].tolist()
    )
    assert np.isnan(concepts.loc["zzyzx", "valence"])
    assert result.distant_pairs.loc[0, ["first", "second"]].tolist() == ["grief", "love"]


def test_attributes_come_from_a_table(ratings):
    table = pd.DataFrame(
        {"word": ["love", "joy", "pity"], "valence (-3 to 3)": [3, 2, 0], "intensity (0 to 6)": [6, 5, 2]}
    )
    distant = xling.network(ratings, attributes=table).distant_pairs
    assert distant[["first", "second", "apart"]].to_numpy().tolist() == [
        ["love", "pity", pytest.approx(5 / 6)]
    ]


def test_a_list_of_words_gets_similarities_that_are_marked_as_model_made(needs):
    needs("sentence_transformers", extra="models")
    words = ["joy", "happiness", "delight", "fear", "terror", "panic"]
    result = xling.network(words, model="paraphrase-multilingual-MiniLM-L12-v2")
    assert result.clusters == [["delight", "happiness", "joy"], ["fear", "panic", "terror"]]
    assert result.model_made and "model-made" in result.notes[0]


def test_the_finnish_kinds_of_love_load_as_distances(data):
    result = xling.network(data / "similarity/love-sim-fi/sim_mds.mat")
    assert (result.values, len(result.concepts), round(result.pairs["value"].max(), 3)) == (
        "distances",
        27,
        0.638,
    )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"threshold": np.nan}, "must be a number"),
        ({"values": "closeness"}, "similarities, distances"),
        ({"scale": (5, 0)}, "lowest and then the highest"),
        ({"clique_size": 1}, "at least 2"),
        ({"only_rater": "x"}, "no column of raters"),
        ({"model": "LaBSE"}, "has its own"),
        ({"translator": "table"}, "second file"),
        ({"dictionaries": "labmt-ru"}, "Russian.*English"),
    ],
)
def test_a_mistaken_option_is_explained(ratings, options, message):
    with pytest.raises(InputError, match=message):
        xling.network(ratings, **options)
