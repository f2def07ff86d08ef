"""The time to embed sentences with LaBSE, from loading it and embedding every twentieth. Usage: labse.py SENTENCES"""

import json
import sys
import time
from pathlib import Path

if __name__ == "__main__":
    start = time.perf_counter()
    from sentence_transformers import SentenceTransformer

    sentences = Path(sys.argv[1]).read_text(encoding="utf-8").splitlines()
    model, sample = SentenceTransformer("sentence-transformers/LaBSE"), sentences[::20]
    loaded = time.perf_counter()
    model.encode(sample)
    seconds = loaded - start + (time.perf_counter() - loaded) * len(sentences) / len(sample)
    print(json.dumps({"seconds": seconds}))
