from itertools import combinations

import pandas as pd
import pytest
from matplotlib.text import Text

import xling


@pytest.mark.parametrize("figure", ["network", "map"])
def test_every_concept_is_named_and_no_names_overlap(ratings, russian, figure):
    drawn = xling.network(ratings.replace({word: f"{name} и {name}" for word, name in russian.items()})).plot(
        figure
    )
    drawn.draw_without_rendering()
    boxes = [Text.get_window_extent(text) for text in drawn.axes[0].texts]
    assert len(boxes) == 9
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))


def test_the_dendrogram_ends_in_the_tightest_clusters(ratings):
    names = [
        label.get_text() for label in xling.network(ratings).plot("dendrogram").axes[0].get_yticklabels()
    ]
    assert {"grief, love, pity", "hope, joy, love"} < set(names)


def test_raters_and_attributes_add_their_figures(ratings, tmp_path):
    table = pd.concat([ratings.assign(rater=name) for name in "aab"], ignore_index=True)
    xling.network(table, dictionaries="warriner").save(tmp_path / "report")
    expected = "dendrogram map network network-2 plane raters reliability triangles triplets"
    assert sorted(path.stem for path in (tmp_path / "report/figures").iterdir()) == expected.split()


@pytest.mark.parametrize(
    "rows", [[("a", "b", 1), ("b", "c", 2)], [("a", "b", 0), ("b", "c", 0), ("a", "c", 0)]]
)
def test_a_network_with_no_triangle_or_no_spread_still_has_a_page(rows):
    assert "the 3 concepts" in xling.network(rows, threshold=1).page().html()


def test_the_slider_shows_the_clusters_of_each_threshold_as_plain_text(ratings, open_page, tmp_path):
    hostile = "</script><b>$x$"
    result = xling.network(ratings.replace("love", hostile), threshold=3)
    page = open_page(result.save(tmp_path / "page.html"))
    box = page.locator(".network-slider")
    assert box.locator("output").inner_text() == "3, with 12 links and 3 clusters"
    assert hostile in box.locator("text").all_text_contents()
    assert page.locator("b").count() == 0
    for step, threshold in list(enumerate(sorted({3, *ratings["similarity"]})))[::3]:
        box.locator("input").fill(str(step))
        assert box.locator("li").all_inner_texts() == [
            ", ".join(names) for names in result.clusters_at(threshold)
        ]
        assert box.locator("line").count() == (ratings["similarity"] >= threshold).sum()
