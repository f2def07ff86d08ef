"""The median time of one word shift from counts. Usage: shift_call.py dicts|counts|wordshift COUNTS.json"""

import json
import statistics
import sys
import time
from dataclasses import replace
from pathlib import Path


def with_xling(first, second):
    import xling

    return xling.shift(first, second, dictionaries="labmt-en", lang="en", lemmatiser="none").difference


def with_counts(first, second):
    """Copies, so that nothing is remembered from the last call."""
    return with_xling(replace(first), replace(second))


def with_wordshift(first, second):
    import wordshift

    shift = wordshift.weighted_avg_shift(first, second)
    return (shift["s_avg_2"] - shift["s_avg_1"]) / 8


if __name__ == "__main__":
    shift = {"dicts": with_xling, "counts": with_counts, "wordshift": with_wordshift}[sys.argv[1]]
    counts, times = json.loads(Path(sys.argv[2]).read_text()), []
    if shift is with_counts:
        import xling

        counts = [xling.count(words) for words in counts]
    for _ in range(15):
        start = time.perf_counter()
        difference = shift(*counts)
        times.append(time.perf_counter() - start)
    print(json.dumps({"seconds": statistics.median(times), "difference": difference}))
