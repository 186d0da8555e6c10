"""Distils static word vectors from MiniLM: each word is encoded alone, then compressed by PCA."""

import re
from collections import Counter
from itertools import chain

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

from analysis.corpora.texts import brown, reuters, timeml
from timegraph.analyser.lexicon import event_share, verb_class
from timegraph.analyser.vectors import VECTORS_FILE

TEACHER = "sentence-transformers/all-MiniLM-L6-v2"
DIMENSIONS = 128
BATCH = 512


def vocabulary(teacher_words: list[str]) -> list[str]:
    """The teacher's whole words, which it lists by frequency, then rarer verbs and events."""
    common = [word for word in teacher_words if re.fullmatch("[a-z]{2,}", word)]
    texts = [one.text for one in chain(brown(), reuters())]
    texts += [document.text for document in timeml("tempeval3/silver.tar.xz")]
    counts = Counter(word for text in texts for word in re.findall("[a-z]{3,}", text.lower()))
    rare = [
        word
        for word, count in counts.most_common()
        if count >= 12 or verb_class(word) or event_share(word) >= 0.3
    ]
    return list(dict.fromkeys(common + rare))


def main() -> None:
    tokenizer, model = AutoTokenizer.from_pretrained(TEACHER), AutoModel.from_pretrained(TEACHER)
    words = vocabulary(sorted(tokenizer.vocab, key=tokenizer.vocab.get))
    batches = []
    with torch.inference_mode():
        for first in range(0, len(words), BATCH):
            batch = tokenizer(words[first : first + BATCH], padding=True, return_tensors="pt")
            states = model(**batch).last_hidden_state * batch["attention_mask"][..., None]
            batches.append(torch.nn.functional.normalize(states.sum(1)).numpy())
    vectors = np.concatenate(batches)
    vectors -= vectors.mean(0)
    axes = np.linalg.eigh(vectors.T @ vectors)[1][:, ::-1][:, :DIMENSIONS]
    vectors = vectors @ axes
    vectors = np.round(vectors * 127 / np.abs(vectors).max(1, keepdims=True))
    np.savez(
        VECTORS_FILE,
        words=np.frombuffer("\n".join(["", *words]).encode(), np.uint8),
        vectors=np.vstack([np.zeros(DIMENSIONS), vectors]).astype(np.int8),
    )


if __name__ == "__main__":
    main()
