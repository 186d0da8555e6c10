import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from analysis.training.hashed import train_hashed
from timegraph.analyser.learning.hashed import (
    Grid,
    HashedModel,
    Templates,
    find_rows,
    sentence_numbers,
    slot_table,
)
from timegraph.analyser.learning.rrm import pack_words
from timegraph.analyser.profiles import Profiles

CODES = st.integers(0, 2**32 - 1)


def grid_of(values, sentences):
    grid = Grid(1, sentence_numbers(sentences))
    grid.fill(0, np.array(values)[:, None])
    return grid


@given(st.lists(CODES, max_size=40, unique_by=lambda key: key >> 24), st.lists(CODES, max_size=20))
def test_a_slot_table_finds_its_keys_and_nothing_else(keys, others):
    keys = [0, *sorted(key for key in keys if key >> 24)]
    packed = np.array(keys, np.uint32)
    asked = keys + others + [key ^ 1 for key in keys]
    rows = find_rows(packed, slot_table(packed), np.array(asked, np.uint32))
    assert rows.tolist() == [keys.index(code) if code in keys else 0 for code in asked]


def test_a_template_tells_order_and_does_not_see_past_its_sentence():
    grid = grid_of([1, 2, 1, 2, 1], [(0, 3), (3, 5)])
    before, pair = Templates(["word"], "word-1, word word+1").codes(grid, np.arange(5))
    assert before[0] == before[3] != before[1]
    assert pair[0] != pair[1] == pair[3]
    assert pair[2] == pair[4] != pair[0]


def test_a_model_learns_from_neighbours_and_survives_saving():
    words = np.random.default_rng(0).integers(1, 7, 3000)
    classes = np.append(0, words[:-1] % 3)
    grid, tokens = grid_of(words, [(0, 3000)]), np.arange(3000)
    templates = Templates(["word"], "word, word-1")
    model, _ = train_hashed(
        templates.codes(grid, tokens), classes, 3, regularisation=1, min_count=1, min_weight=0.01
    )
    scores = model.scores(templates, grid, tokens)
    assert scores.argmax(axis=1)[1:].tolist() == classes[1:].tolist()
    loaded = HashedModel.from_arrays(model.to_arrays("m"), "m")
    assert loaded.scores(templates, grid, tokens) == pytest.approx(scores)


def test_searching_for_a_profile_agrees_with_the_index():
    words = ["", "the", "he", "there", "café"]
    known = Profiles(pack_words(words), np.zeros((len(words), 1), np.uint16))
    for _ in range(30):  # the first rounds search, and the later ones use the index
        assert [known.row(word) for word in (*words[1:], "her")] == [1, 2, 3, 4, 0]
