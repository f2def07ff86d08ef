"""Fit the model that weighs each word's evidence, and write its weights into the package.

python -m benchmarks.drift.fit

It needs XLING_MIRROR, the fetched books and dictionaries, WordNet and PyTorch.
"""

import json

import numpy as np
import pandas as pd
import torch

from benchmarks.drift import corpus
from benchmarks.drift.examples import SAMPLED, Examples, gathered, tuning_files
from xling.analyses.fidelity.drift import THRESHOLD
from xling.analyses.fidelity.drift.model import CHANGES, WEIGHTS, DriftModel
from xling.models.judge import Judge

HIDDEN, EPOCHS, BATCH, LEARNING_RATE, PENALTY = 32, 45, 512, 0.01, 1.2e-4
WEIGHT_OF_ORIGIN = {"sampled": 1 / SAMPLED, "labelled": 10.0, "written": 1.5, "rule": 0.7, "short": 1.5}
SAMPLED_IF_FREE = 0.3
"""Many unlabelled passages of a free translation are changed too, so they count for less as sound ones."""
SHORT_IF_SOUND = 3.0
"""Half of the short pairs are faulty, which is far more than in any real file."""
WEIGHT_OF_FAULT = {"slight": 0.0, "negation": 2.0}
WEIGHT_OF_MODE = {"judge": 1.0, "quick": 0.5, "other languages": 0.5}
SOUND_FOR_EACH_FAULTY = 5
"""The odds are given for such a mix, so that planting more faults does not move the threshold."""

_EITHER, _CHANGED, _INTACT = "either", "changed", "intact"
PLACES = {
    "antonym": (_EITHER, ["reversed"]),
    "negation": (_EITHER, ["reversed"]),
    "removed": (_INTACT, ["unrendered"]),
    "added": (_CHANGED, ["unrendered"]),
    "weakened": (_INTACT, ["stronger"]),
    "degree": (_INTACT, ["stronger"]),
    "strengthened": (_CHANGED, ["stronger"]),
    "removed sentence": (_INTACT, ["omitted"]),
    "reversed": (_EITHER, ["reversed"]),
    "feeling": (_EITHER, ["unrendered", "stronger"]),
    "omitted": (_EITHER, ["omitted"]),
}
"""For each planted fault and each verdict of a real one: the side where it shows, and as which changes."""


def weights_of(cases: pd.DataFrame) -> np.ndarray:
    weights = cases.origin.map(WEIGHT_OF_ORIGIN) * cases["mode"].map(WEIGHT_OF_MODE)
    weights[(cases.origin == "short") & (cases.fault == "sound")] *= SHORT_IF_SOUND
    weights[(cases.origin == "sampled") & cases.book.isin(corpus.FREE)] *= SAMPLED_IF_FREE
    return (weights * cases.fault.map(WEIGHT_OF_FAULT).fillna(1)).to_numpy()


def _right_answers(examples: Examples) -> np.ndarray:
    """Words × CHANGES: whether that change at that word would explain the passage's fault."""
    right = np.zeros((len(examples.case), len(CHANGES)), bool)
    is_changed = (examples.cases.lang == "en").to_numpy()[examples.case] == examples.side
    sides = {_EITHER: True, _CHANGED: is_changed, _INTACT: ~is_changed}
    for fault, (side, changes) in PLACES.items():
        words = (examples.cases.fault == fault).to_numpy()[examples.case] & sides[side]
        right[np.ix_(words, [CHANGES.index(change) for change in changes])] = True
    return right


def fit(examples: Examples, weights: np.ndarray, seed: int = 0) -> DriftModel:
    """By maximum likelihood, where a passage's odds of a fault are the sum of its words' odds.

    Nobody says which word is at fault: it is enough that the odds fall on the right side and change.
    """
    torch.manual_seed(seed)
    right, is_faulty = _right_answers(examples), examples.cases.fault.isin(PLACES).to_numpy()
    mean = examples.evidence.mean(axis=0)
    batch_of = np.random.default_rng(seed).permutation(len(weights)) % max(1, len(weights) // BATCH)
    batches = []
    for batch in range(batch_of.max() + 1):
        words = np.flatnonzero(((batch_of == batch) & (weights > 0))[examples.case])
        numbers, case = np.unique(examples.case[words], return_inverse=True)
        arrays = (
            examples.evidence[words] - mean,
            case,
            right[words],
            is_faulty[numbers],
            weights[numbers].astype(np.float32),
        )
        batches.append([torch.from_numpy(array) for array in arrays])

    hidden, output = torch.nn.Linear(len(examples.names), HIDDEN), torch.nn.Linear(HIDDEN, len(CHANGES))
    torch.nn.init.constant_(output.bias, -7)
    optimiser = torch.optim.Adam([*hidden.parameters(), *output.parameters()])
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, LEARNING_RATE, EPOCHS * len(batches), pct_start=0.1
    )
    for evidence, case, explains, faulty, weight in batches * EPOCHS:
        odds = output(torch.tanh(hidden(evidence))).exp()
        total, rightly = (
            torch.zeros(len(weight)).index_add(0, case, part.sum(1)) + 1e-9
            for part in (odds, odds * explains)
        )
        losses = torch.log1p(total) - faulty * (total.log() + rightly.log()) / 2
        penalty = PENALTY * (hidden.weight.square().sum() + output.weight.square().sum())
        optimiser.zero_grad()
        ((losses * weight).sum() * len(batches) / weights.sum() + penalty).backward()
        optimiser.step()
        schedule.step()
    first, second = (
        torch.vstack([layer.weight.T, layer.bias]).detach().numpy() for layer in (hidden, output)
    )
    first[-1] -= mean @ first[:-1]
    second[-1] += np.log(weights[~is_faulty].sum() / weights[is_faulty].sum() / SOUND_FOR_EACH_FAULTY)
    return DriftModel(examples.names, first, second)


def passage_odds(model: DriftModel, examples: Examples) -> np.ndarray:
    odds = model.odds(dict(zip(examples.names, examples.evidence.T, strict=True)))
    return np.bincount(examples.case, odds.sum(axis=1), len(examples.cases))


def write(model: DriftModel) -> None:
    """The odds are rescaled so that even odds give the threshold of drift."""
    output = model.output.copy()
    output[-1] += np.log(np.expm1(THRESHOLD))

    def lines(names: list[str], rows: np.ndarray) -> str:
        return ",\n".join(
            f'  "{name}": {json.dumps(row.astype(float).round(3).tolist())}'
            for name, row in zip(names, rows, strict=True)
        )

    parts = lines([*model.names, "bias"], model.hidden), lines(list(CHANGES), output.T)
    WEIGHTS.write_text('{{"hidden": {{\n{}\n}}, "output": {{\n{}\n}}}}\n'.format(*parts), "utf-8")


def main() -> None:
    books = {name: corpus.passages(*corpus.book(name)) for name in (*corpus.CLOSE, *corpus.FREE)}
    examples = gathered(tuning_files(books), Judge.load())
    model = fit(examples, weights_of(examples.cases))
    write(model)


if __name__ == "__main__":
    main()
