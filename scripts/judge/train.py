"""Train the adapter: torchrun --nproc-per-node CORES -m scripts.judge.train EXAMPLES.jsonl CHECKPOINT.pt

A run goes on from its checkpoint, if there is one, and from its place among the examples if they are the same.
"""

import argparse
import json
import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file
from tokenizers import Encoding, Tokenizer
from torch import Tensor, distributed
from torch.nn.parallel import DistributedDataParallel
from torch.nn.utils.rnn import pad_sequence

from scripts.judge.draft import UNKNOWN, UNREVERSED, Labelled
from scripts.judge.network import Network
from xling.models.judge import base
from xling.models.judge.words import LABELS, WORD
from xling.provenance import file_checksum
from xling.writing import write_whole

_BATCH_TOKENS = 800
_SORTED_TOGETHER = 1000
_RATE, _REFINING_RATE, _WARM_UP, _DECAY_FROM = 8e-4, 5e-4, 60, 0.4
_EDITED_WEIGHT = 3.0
_SAVE_EVERY = 100
_ALLOWED = {label: [label] for label in LABELS} | {
    UNKNOWN: list(LABELS),
    UNREVERSED: [label for label in LABELS if label != "reversed"],
}
_IS_ALLOWED = torch.tensor([[label in allowed for label in LABELS] for allowed in _ALLOWED.values()])
"""For each label of the planter's, the answers that count as right."""

Example = tuple[Tensor, Tensor, Tensor]
"""Tokens, the label of each, and its weight in the loss."""


def encoded(sides: list[Labelled], encoding: Encoding) -> Example:
    marks = []
    for text, labels in sides:
        label, weight = np.zeros(len(text) + 1, np.int64), np.zeros(len(text) + 1, np.float32)
        for word in WORD.finditer(text):
            weight[slice(*word.span())] = 1
        for start, end, name in labels:
            label[start:end] = list(_ALLOWED).index(name)
            weight[start:end] *= _EDITED_WEIGHT
        marks.append((label, weight))
    # A token belongs to the word of its last character, since its first may be a space.
    found = [
        (0, 0.0) if side is None else (marks[side][0][end - 1], marks[side][1][end - 1])
        for side, (_, end) in zip(encoding.sequence_ids, encoding.offsets, strict=True)
    ]
    targets, weights = zip(*found, strict=True)
    return torch.tensor(encoding.ids), torch.tensor(targets), torch.tensor(weights, dtype=torch.float32)


def batches(lines: list[str], tokenizer: Tokenizer) -> Iterator[list[Example]]:
    """Batches of examples of like length, in a random order."""
    for first in range(0, len(lines), _SORTED_TOGETHER):
        pairs = [
            [Labelled(*side) for side in json.loads(line)] for line in lines[first : first + _SORTED_TOGETHER]
        ]
        examples = [encoded(sides, tokenizer.encode(sides[0].text, sides[1].text)) for sides in pairs]
        groups: list[list[Example]] = [[]]
        for example in sorted(examples, key=lambda example: len(example[0])):
            if (len(groups[-1]) + 1) * len(example[0]) > _BATCH_TOKENS:
                groups.append([])
            groups[-1].append(example)
        yield from (groups[number] for number in np.random.default_rng(first).permutation(len(groups)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("examples", type=Path)
    parser.add_argument("checkpoint", type=Path)
    parser.add_argument(
        "--of", type=int, help="the examples of all stages together, which set the learning rate"
    )
    parser.add_argument(
        "--refine", type=Path, metavar="ADAPTER", help="start from it, at a lower learning rate"
    )
    options = parser.parse_args()

    # A process for each core is quicker than threads, on batches as small as these.
    distributed.init_process_group("gloo")
    core, cores = distributed.get_rank(), distributed.get_world_size()
    torch.manual_seed(0)
    folder = base.files()
    network = Network(folder / base.WEIGHTS)
    if options.refine:
        network.load_state_dict(load_file(options.refine), strict=False)
    rate = _REFINING_RATE if options.refine else _RATE
    optimiser = torch.optim.AdamW(network.parameters(), rate, betas=(0.9, 0.98), fused=True)
    seen = steps = 0
    starts: dict[str, tuple[int, int]] = {}
    if options.checkpoint.exists():
        saved = torch.load(options.checkpoint)
        network.load_state_dict(saved["adapter"])
        optimiser.load_state_dict(saved["optimiser"])
        seen, steps = saved["seen"], saved["steps"]
        starts = saved["starts"]
    seen_before, steps_before = starts.setdefault(file_checksum(options.examples), (seen, steps))

    def save() -> None:
        if core:
            return
        print(f"{time.strftime('%X')} {seen} examples, loss {np.mean(losses[-_SAVE_EVERY:]):.4f}", flush=True)
        state = {
            "adapter": network.state_dict(),
            "optimiser": optimiser.state_dict(),
            "seen": seen,
            "steps": steps,
            "starts": starts,
        }
        with write_whole(options.checkpoint) as scratch:
            torch.save(state, scratch)

    lines = options.examples.read_text("utf-8").split("\n")[:-1]
    total = options.of or seen_before + len(lines)
    losses: list[float] = []
    shared = DistributedDataParallel(network)
    tokenizer = Tokenizer.from_file(str(folder / base.TOKENIZER))
    waiting = islice(batches(lines, tokenizer), steps - steps_before, None)
    for together in zip(*[waiting] * cores, strict=False):
        tokens, targets, weights = (
            pad_sequence(list(part), batch_first=True) for part in zip(*together[core], strict=True)
        )
        steps += cores
        optimiser.param_groups[0]["lr"] = rate * min(
            steps / _WARM_UP, 1, (1 - seen / total) / (1 - _DECAY_FROM)
        )
        right = shared(tokens).log_softmax(-1).masked_fill(~_IS_ALLOWED[targets], -torch.inf).logsumexp(-1)
        loss = -(right * weights).sum() / _BATCH_TOKENS
        optimiser.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()
        seen += sum(map(len, together))
        losses.append(loss.item())
        if len(losses) % _SAVE_EVERY == 0:
            save()
    save()


if __name__ == "__main__":
    main()
