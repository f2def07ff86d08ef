import pytest

from xling.counting import blocks, reader, rows


@pytest.fixture
def streamed(monkeypatch):
    """Files of over 3 KB take the path of large ones, in blocks of 50 KB."""
    monkeypatch.setattr(blocks, "BLOCK_BYTES", 50_000)
    for module in (reader, rows):
        monkeypatch.setattr(module, "READ_WHOLE", 3_000)


@pytest.fixture
def cells():
    """Counts as a plain dictionary, for comparing."""
    return lambda counts: dict(zip(counts.words.to_pylist(), counts.by_case.tolist(), strict=True))
