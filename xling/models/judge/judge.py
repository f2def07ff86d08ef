"""Judging passages: cutting them to size, running them in batches, and keeping what was found."""

from collections import Counter, deque
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

import joblib
import numpy as np

from xling.cache import Cache, code_checksum
from xling.models.hub import Progress
from xling.models.judge import base
from xling.models.judge.network import ADAPTER, GRAPH, RoundedNetwork
from xling.models.judge.windows import Side, Window, windows
from xling.models.judge.words import ROW, JudgedWords
from xling.provenance import Citation, checksum_of, file_checksum

if TYPE_CHECKING:
    from tokenizers import Tokenizer

_BATCH_TOKENS = 384
_STORED_TOGETHER = 32
_MOST_THREADS = 8
_COUNT_BYTES = 4

Judgement = tuple[JudgedWords, JudgedWords]


class Judge:
    """Labels each word of a passage and of its translation, in any two of `LANGUAGES`. README.md is its model card."""

    def __init__(self, folder: Path, adapter: Path = ADAPTER) -> None:
        self._folder, self._adapter = folder, adapter
        checksum = checksum_of([base.REVISION, file_checksum(GRAPH), file_checksum(adapter)])
        self._cache = Cache("judgements", checksum, code_checksum(sorted(GRAPH.parent.glob("*.py"))))
        self.citation = Citation(
            "judge",
            checksum,
            credit=f"xling's adapter on {base.NAME} (Laurer and others 2024)",
            terms="CC BY-SA 4.0 (the adapter); MIT (the base model)",
            references=("laurer2024", "he2023"),
        )

    @classmethod
    def load(cls, folder: str | Path | None = None, progress: Progress | None = None) -> "Judge":
        """The judge, with its base model from a folder or else from the hub. Progress is in bytes downloaded.

        Raises `ModelUnavailable` if the model is neither on this computer nor to be had from the hub.
        """
        return cls(base.files(folder, progress))

    def read(
        self, sources: Sequence[str], targets: Sequence[str], progress: Progress | None = None
    ) -> list[Judgement]:
        """The words of both sides of each passage. Progress is in passages, of those not judged before."""
        pairs = list(zip(sources, targets, strict=True))
        keys = [checksum_of([str(len(source)), source, target]) for source, target in pairs]
        found = {key: _unpacked(value) for key, value in self._cache.get(set(keys)).items()}
        missing = {key: pair for key, pair in zip(keys, pairs, strict=True) if key not in found}
        if missing:
            with base.reporting(progress, "Judging", unit=" passages") as report:
                report(0, len(missing))
                found |= self._judged(missing, report)
        return [found[key] for key in keys]

    def _judged(self, pairs: dict[str, tuple[str, str]], report: Progress) -> dict[str, Judgement]:
        sides = {key: [Side.of(text, self._tokenizer) for text in pair] for key, pair in pairs.items()}
        judged = {key: (source.words, target.words) for key, (source, target) in sides.items()}
        queue = [(key, window) for key, pair in sides.items() for window in windows(*pair)]
        waiting = Counter(key for key, _ in queue)
        ready = [key for key in pairs if key not in waiting]
        try:
            for key in self._recorded(queue):
                waiting[key] -= 1
                if not waiting[key]:
                    del waiting[key]
                    ready.append(key)
                if len(ready) >= _STORED_TOGETHER:
                    self._cache.put({key: _packed(judged[key]) for key in ready})
                    ready.clear()
                report(len(pairs) - len(waiting), len(pairs))
        finally:
            self._cache.put({key: _packed(judged[key]) for key in ready})
        return judged

    def _recorded(self, queue: list[tuple[str, Window]]) -> Iterator[str]:
        """The key of each window, as soon as the network's output has been written into its words."""
        network, batches = self._network, _batches(queue)
        threads = min(joblib.cpu_count(), _MOST_THREADS)
        with ThreadPoolExecutor(threads) as pool:
            # Few batches are under way at a time, so that outputs never pile up and a cancelled run soon stops.
            running = (
                (batch, pool.submit(network.run, np.stack([window.tokens for _, window in batch])))
                for batch in batches
            )
            ahead = deque(islice(running, 2 * threads))
            while ahead:
                batch, outputs = ahead.popleft()
                for (key, window), logits, vectors in zip(batch, *outputs.result(), strict=True):
                    window.record(logits, vectors)
                    yield key
                ahead.extend(islice(running, 1))

    @cached_property
    def _tokenizer(self) -> "Tokenizer":
        from tokenizers import Tokenizer

        tokenizer = Tokenizer.from_file(str(self._folder / base.TOKENIZER))
        tokenizer.no_truncation()
        # A "[SEP]" in a user's text is text.
        tokenizer.encode_special_tokens = True
        return tokenizer

    @cached_property
    def _network(self) -> RoundedNetwork:
        return RoundedNetwork(self._folder, self._adapter)


def _batches(queue: list[tuple[str, Window]]) -> list[list[tuple[str, Window]]]:
    """Windows of one length, which need no padding. Long and short batches mix, so that progress is even."""
    filling: dict[int, list[tuple[str, Window]]] = {}
    batches = []
    for key, window in queue:
        length = len(window.tokens)
        if length not in filling or (len(filling[length]) + 1) * length > _BATCH_TOKENS:
            filling[length] = []
            batches.append(filling[length])
        filling[length].append((key, window))
    return batches


def _packed(judgement: Judgement) -> bytes:
    source, target = judgement
    return len(source).to_bytes(_COUNT_BYTES) + source.rows.tobytes() + target.rows.tobytes()


def _unpacked(value: bytes) -> Judgement:
    count, rows = int.from_bytes(value[:_COUNT_BYTES]), np.frombuffer(value, ROW, offset=_COUNT_BYTES)
    return JudgedWords(rows[:count]), JudgedWords(rows[count:])
