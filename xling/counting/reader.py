"""Reading one input, of whatever kind, as batches of counted words."""

import hashlib
import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from xling.counting import blocks, frequencies, streams
from xling.counting.batches import Batch, pooled
from xling.counting.blocks import ShortText
from xling.counting.counts import CASE_NAMES, FORMAT, SUFFIX, Counts
from xling.counting.merging import one_after_another
from xling.counting.rows import Rows
from xling.errors import InputError
from xling.formats import files, treebanks
from xling.formats.decoding import UTF8, detect_encoding
from xling.formats.documents import SUFFIXES as DOCUMENT_SUFFIXES
from xling.formats.documents import Document, is_plain, read_document
from xling.formats.files import Place, Stream, parsing
from xling.formats.tables import batches as tables
from xling.languages.arrays import Strings, strings, to_numpy
from xling.languages.detection import NO_WORDS, check_language, settled_languages
from xling.languages.sparse_counts import Bags
from xling.languages.tokeniser import tokenised
from xling.languages.workers import Outcome, on_threads
from xling.provenance import Citation, checksum_of

_WORDS_IN_A_BATCH = 2_000_000
"""Each batch's vocabulary is lemmatised and looked up afresh, so a few large batches are quickest."""


@dataclass
class Reader:
    lang: str | None
    encoding: str | None
    column: str | None
    by: str | None
    whole_tables: bool
    """Whether a table's rows make one text."""
    workers: int
    prefix_rows: bool = False
    """Whether rows are named with their table, to tell them from those of others."""
    client: Any = None
    bar: Any = None
    citations: list[Citation] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def file(self, place: Place, label: str) -> Iterator[Batch | ShortText]:
        citation, suffix = Citation(place.name, path=place.path), place.suffix
        with place.open(self.bar.update) as stream, blocks.naming(place.name):
            if suffix == SUFFIX:
                yield self.counts(_saved_counts(stream.file.read(), place.name, place.path), label)
            elif suffix in treebanks.SUFFIXES:
                sentences = treebanks.sentence_batches(stream, self.by, self.encoding)
                yield from self._rows(sentences, citation, label, whole=True)
            elif self.column and (suffix == ".txt" or suffix not in DOCUMENT_SUFFIXES):
                wanted, are_joined = (
                    [self.column, *filter(None, [self.by])],
                    bool(self.by or self.whole_tables),
                )
                rows = tables.stream_batches(stream, wanted, encoding=self.encoding, only_wanted=are_joined)
                yield from self._rows(rows, citation, label)
            elif suffix in tables.SUFFIXES:
                yield self._frequencies(frequencies.from_file(stream, self.encoding), citation, label)
            else:
                yield self._text(stream, citation, label)

    def document(self, document: Document, label: str) -> ShortText:
        return self._short(document.text, document.citation, label)

    def string(self, text: str, label: str) -> ShortText:
        return self._short(text, Citation("text", checksum_of([text.replace("\r\n", "\n")])), label)

    def _short(self, text: str, citation: Citation, label: str) -> ShortText:
        self._refuse_table_options(label)
        self.citations.append(citation)
        return ShortText(label, text.encode(errors="replace"))

    def counts(self, counts: Counts, label: str) -> Batch:
        self._refuse_table_options(label)
        check_language(label, counts.language, self.lang)
        self.citations.append(counts.citation)
        return Batch(strings([label]), np.array([counts.language or self.lang or NO_WORDS]), counts.bags)

    def pandas(self, table: Any, label: str) -> Iterator[Batch]:
        """A Series is a column of texts. A DataFrame is read like a file."""
        if table.ndim == 1 or self.column:
            column = self.column or "text"
            frame = table.to_frame(column) if table.ndim == 1 else table
            slices = tables.frame_batches(frame, label, [column, self.by] if self.by else [column])
            yield from self._rows(
                slices, Citation(label), label, index=tables.column_of(table.index.to_flat_index())
            )
            return
        yield self._frequencies(frequencies.from_table(table.astype(str), label), Citation(label), label)

    def together(self, texts: Iterable[ShortText]) -> Iterator[Batch]:
        lots = blocks.in_lots(texts, lambda text: len(text.data), files.BLOCK_BYTES // 2)
        counted = self._spread(partial(blocks.count_short_texts, lang=self.lang), lots)
        for lot in blocks.in_lots(counted, lambda own: len(own[1].word), _WORDS_IN_A_BATCH):
            names, words = zip(*lot, strict=True)
            batch = self._batch(pa.concat_arrays(names), one_after_another(words))
            lot.clear()
            del words
            yield batch

    def _spread(self, work: Callable[[Any], Outcome], items: Iterable[Any]) -> Iterator[Outcome]:
        return (
            streams.on_cluster(self.client, work, items)
            if self.client
            else on_threads(work, items, self.workers)
        )

    def _batch(self, names: Strings, words: Bags) -> Batch:
        return Batch(names, settled_languages(words, names, self.lang), words)

    def _single(self, words: Bags, citation: Citation, label: str) -> Batch:
        self._refuse_table_options(label)
        self.citations.append(replace(citation, checksum=words.checksum()))
        return self._batch(strings([label]), words)

    def _text(self, stream: Stream, citation: Citation, label: str) -> Batch | ShortText:
        self._refuse_table_options(label)
        if not is_plain(stream.place.address, stream.head):
            return self.document(read_document(stream.whole(self.encoding)), label)
        codec = detect_encoding(stream.head, stream.name, self.encoding)
        if frequencies.is_list(stream.head[:2000].decode(codec, errors="ignore")):
            self.notes.append(f"{stream.name} was read as a word-frequency list.")
            listed = frequencies.from_lines(stream.whole(codec).text(), stream.name)
            return self._frequencies(listed, citation, label)
        if len(stream.head) < files.HEAD_BYTES:
            self.citations.append(replace(citation, checksum=hashlib.sha256(stream.head).hexdigest()))
            return ShortText(label, b"".join(stream.chunks(codec)))
        words = streams.total_words(self._streamed(stream, codec), self.lang, self.workers)
        return self._single(words, citation, label)

    def _streamed(self, stream: Stream, codec: str) -> Iterator[Bags]:
        self.bar.total = stream.size and self.bar.n + stream.size
        if self.client and stream.size and codec == UTF8:
            return streams.count_file(self.client, stream.place, stream.size, self.bar.update)
        return self._spread(blocks.count_block, blocks.into_blocks(stream.chunks(codec)))

    def mapping(self, counts: Any, label: str) -> Batch:
        """Words and their counts, in a dict or a Series."""
        words, values = (
            (counts.index.tolist(), counts) if hasattr(counts, "iloc") else (counts, list(counts.values()))
        )
        return self._frequencies((list(map(str, words)), np.asarray(values, float)), Citation(label), label)

    def _frequencies(self, listed: frequencies.Listed, citation: Citation, label: str) -> Batch:
        pieces, were_relative = frequencies.as_bags(listed, citation.name)
        if were_relative:
            self.notes.append(
                f"{citation.name} has relative frequencies: means hold, but numbers of tokens are notional."
            )
        return self._single(tokenised(pieces, self.lang), citation, label)

    def _rows(
        self,
        slices: Iterable[tables.TableBatch],
        citation: Citation,
        label: str,
        *,
        whole: bool = False,
        index: Strings | None = None,
    ) -> Iterator[Batch]:
        prefix = f"{label}:" if self.prefix_rows else ""
        rows = Rows(citation.name, self.lang, label if whole or self.whole_tables else None, prefix, index)
        batches = rows.batches(slices, self._spread)
        # A treebank is one text, however many batches it is read in.
        yield from pooled(batches) if whole and not (self.by or self.whole_tables) else batches
        self.citations.append(replace(citation, checksum=rows.checksum))

    def _refuse_table_options(self, name: str) -> None:
        if self.by or self.column:
            option = f"--column {self.column}" if self.column else f"--by {self.by}"
            raise InputError(
                f"{option} needs a table or a CoNLL-U file, and {name} is neither. To group files, use --by folder."
            )


def _saved_counts(content: bytes, name: str, path: Path | None) -> Counts:
    import pyarrow.parquet as pq

    with parsing(name, "saved counts"):
        table = pq.ParquetFile(pa.BufferReader(content), page_checksum_verification=True).read()
        about = json.loads(table.schema.metadata[b"xling"])
        if about["format"] != FORMAT:
            raise InputError(
                f"{name} has format {about['format']}, and this release of xling reads format {FORMAT}."
            )
        words, *cases = (pa.concat_arrays(table[column].chunks) for column in ("word", *CASE_NAMES))
        by_case = np.column_stack([to_numpy(case) for case in cases])
        return Counts(Citation(name, about["checksum"], path=path), about["language"], words, by_case)
