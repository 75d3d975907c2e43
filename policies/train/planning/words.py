"""Word vectors from all-MiniLM-L6-v2 (Sentence-Transformers, Apache-2.0): python words.py OUT.pt < EXAMPLES

The encoder reads each word alone, once. The planner then needs a table, and no second network.
"""

import itertools
import json
import sys

import torch
from transformers import AutoModel, AutoTokenizer

ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
DIMENSIONS = 160
EXAMPLES = 30_000
# A word that training says less often than this in 1,000 gets no learned vector beside the encoder's.
COMMON = 0.02


def main(out: str) -> None:
    tokenizer, encoder = AutoTokenizer.from_pretrained(ENCODER), AutoModel.from_pretrained(ENCODER).eval()
    lines = itertools.islice(sys.stdin, EXAMPLES)
    said = [word for line in lines for word in json.loads(line)["words"] if word not in ("", "#")]
    counts = dict.fromkeys(said, 0)
    for word in said:
        counts[word] += 1
    common = sorted(word for word, count in counts.items() if count >= COMMON * len(said) / 1000)
    known = {word for word in tokenizer.get_vocab() if word.isascii() and word.isalpha()} | set(counts)
    words = [*common, *sorted(known - set(common))]
    parts = []
    with torch.no_grad():
        for start in range(0, len(words), 256):
            batch = tokenizer(words[start : start + 256], padding=True, return_tensors="pt")
            mask = batch["attention_mask"][..., None]
            parts.append((encoder(**batch).last_hidden_state * mask).sum(1) / mask.sum(1))
    vectors = torch.nn.functional.normalize(torch.cat(parts))
    # The axes are those along which the common words differ, as well as all words do.
    vectors = vectors - vectors.mean(0)
    sample = torch.cat([vectors, vectors[: len(common)].repeat(len(words) // len(common), 1)])
    axes = torch.linalg.svd(sample, full_matrices=False).Vh[:DIMENSIONS]
    vectors = torch.nn.functional.normalize(vectors @ axes.T) * DIMENSIONS**0.5
    torch.save({"words": words, "common": len(common), "vectors": vectors}, out)


if __name__ == "__main__":
    main(*sys.argv[1:])
