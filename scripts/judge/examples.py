"""Write the examples that the judge is trained on: python -m scripts.judge.examples OUT.jsonl"""

import argparse
import json
from itertools import cycle, islice
from pathlib import Path

import numpy as np
import pandas as pd

from scripts.judge.contrast import contrasts
from scripts.judge.corpus import training_pairs
from scripts.judge.draft import UNREVERSED, Draft, Labelled
from scripts.judge.negation import is_negation
from scripts.judge.planter import Planter
from xling.models.judge import Judge, base

_SHARES = {
    ("fiction", True): 0.595,
    ("free", True): 0.14,
    ("news", True): 0.035,
    ("interface", True): 0.065,
    ("speech", True): 0.02,
    ("news", False): 0.06,
    ("interface", False): 0.085,
}
"""By genre, and by whether the pair is Russian and English."""
_USUAL_CHARACTERS, _MOST_CHARACTERS = 220, 900
_UNFAULTED = 0.2
_WORDS_PER_EDIT, _MOST_EDITS = 8, 4
_MINED_NEGATIONS, _MINED_OTHERS, _ACCUSED, _MINED_REPEATS = 4500, 1500, 0.3, 3


def draft_of(pair: pd.Series) -> Draft:
    return Draft(pair.text, pair.lang, pair.en, zip(pair.starts, pair.en_starts, strict=True))


def has_reworded_negation(draft: Draft) -> bool:
    first, second = (any(map(is_negation, side.words)) for side in draft.sides)
    return first != second


def worth(draft: Draft, planter: Planter) -> float:
    """How much a pair can teach: most where it looks faulty and is not."""
    feelings = [word for side in draft.sides for word in side.words if planter.is_feeling(word)]
    paraphrased_feeling = any(not word.partner for word in feelings)
    return 2 ** sum(map(bool, (feelings, has_reworded_negation(draft), paraphrased_feeling)))


def example(draft: Draft, planter: Planter, is_free: bool) -> list[Labelled]:
    """The two sides after some edits, in either order."""
    random = planter.random
    most = min(1 + len(draft.sides[1].words) // _WORDS_PER_EDIT, _MOST_EDITS)
    faults = 0 if random.random() < _UNFAULTED else random.randint(1, most)
    reworded = [word for side in draft.sides for word in side.words if is_negation(word)]
    reworded = reworded if has_reworded_negation(draft) else []
    for edits in [planter.faults] * faults + [planter.controls] * random.randint(0, (most + 1) // 2):
        planter.plant(draft, edits)
    if is_free:
        # A free translator drops and adds words, and still seldom turns the meaning round.
        for word in (word for side in draft.sides for word in side.words if not word.partner):
            word.label = word.label or UNREVERSED
    # A label makes a word count for more, and these are the words that the judge accuses most.
    for word in reworded:
        word.label = word.label or "sound"
    return random.sample([side.labelled() for side in draft.sides], 2)


def wrongly_accused(pairs: pd.DataFrame, adapter: Path) -> list[int]:
    """The sound pairs in which an earlier adapter sees a reversal."""
    judgements = Judge(base.files(), adapter).read(pairs["text"].tolist(), pairs["en"].tolist())
    chances = [max(side.of("reversed").max(initial=0) for side in sides) for sides in judgements]
    return pairs.index[np.array(chances) > _ACCUSED].tolist()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--count", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--mine", type=Path, metavar="ADAPTER", help="add the sound pairs that it accuses")
    parser.add_argument("--contrasts", type=int, default=0, help="add so many examples from contrasts/")
    options = parser.parse_args()

    pairs = training_pairs()
    pairs = pairs.assign(length=pairs["text"].str.len() + pairs["en"].str.len())
    pairs = pairs[pairs["length"] <= _MOST_CHARACTERS]
    drafts = list(map(draft_of, pairs.itertuples()))
    planter = Planter(drafts, options.seed)
    # A long pair costs more to learn from, and its word links are less sure.
    brevity = np.minimum(_USUAL_CHARACTERS / pairs["length"], 1) ** 1.5
    pairs = pairs.assign(odds=brevity * [worth(draft, planter) for draft in drafts])
    rng = np.random.default_rng(options.seed)
    drawn = []
    for key, group in pairs.groupby(["genre", pairs["lang"] == "ru"]):
        # Systematic sampling repeats a pair no more often than its odds demand.
        wanted = group["odds"].cumsum() / group["odds"].sum() * _SHARES[key] * options.count
        drawn += list(group.index.repeat(np.diff(np.floor(wanted + rng.random()), prepend=0).astype(int)))
    if options.mine:
        shuffled = pairs.assign(is_reworded=list(map(has_reworded_negation, drafts)))
        shuffled = shuffled[shuffled["length"] <= 2 * _USUAL_CHARACTERS].sample(
            frac=1, random_state=options.seed
        )
        mined = pd.concat(
            [
                shuffled[shuffled["is_reworded"]][:_MINED_NEGATIONS],
                shuffled[~shuffled["is_reworded"]][:_MINED_OTHERS],
            ]
        )
        accused = wrongly_accused(mined, options.mine)
        print(f"{len(accused)} of {len(mined)} sound pairs were accused")
        drawn += accused * _MINED_REPEATS

    examples = [
        example(draft_of(pair), planter, pair.genre == "free")
        for pair in pairs.loc[rng.permutation(drawn)].itertuples()
    ]
    written = contrasts()
    planter.random.shuffle(written)
    examples += [pair.example(planter.random) for pair in islice(cycle(written), options.contrasts)]
    planter.random.shuffle(examples)
    options.out.write_text(
        "".join(f"{json.dumps(sides, ensure_ascii=False)}\n" for sides in examples), "utf-8"
    )
    print(dict(planter.made.most_common()))


if __name__ == "__main__":
    main()
