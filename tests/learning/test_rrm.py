import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import minimize
from scipy.sparse import random_array

from analysis.training.rrm import fit, train
from timegraph.analyser.learning.rrm import Classifier, distribution, probability


def assert_optimal(matrix, signs, costs, penalty):
    def objective(weights):
        margins = signs * (matrix @ weights)
        losses = np.select([margins < -1, margins < 1], [-2 * margins, (1 - margins) ** 2 / 2])
        slopes = np.select([margins < -1, margins < 1], [-2, margins - 1])
        value = penalty / 2 * weights @ weights + costs @ losses
        return value, penalty * weights + matrix.T @ (costs * signs * slopes)

    best = minimize(objective, np.zeros(matrix.shape[1]), jac=True, method="L-BFGS-B", tol=1e-12)
    ours = fit(matrix, signs, costs, penalty, tolerance=1e-6)
    assert objective(ours.astype(float))[0] == pytest.approx(best.fun, rel=1e-4)
    assert ours == pytest.approx(best.x, abs=0.02)


@pytest.mark.parametrize("penalty", [0.1, 1.0, 30.0])
def test_dense_weighted_problem_with_wrong_labels_matches_a_general_optimiser(penalty):
    random = np.random.default_rng(0)
    matrix = random.normal(size=(400, 12)) * random.uniform(0.1, 10, 12)
    signs = np.sign(matrix @ random.normal(size=12)) * random.choice([1, -1], 400, p=[0.95, 0.05])
    assert_optimal(matrix, signs, random.uniform(0.1, 2, 400), penalty)


def test_the_working_set_reaches_the_optimum_of_the_whole_problem():
    random = np.random.default_rng(1)
    matrix = random_array((60_000, 200), density=0.04, rng=random, format="csr")
    signs = np.where(matrix @ random.normal(-0.7, 1, 200) > 0, 1, -1)
    assert_optimal(matrix, signs, np.ones(60_000), 5.0)


def test_confidences_are_calibrated():
    random = np.random.default_rng(2)
    truth = np.array([0.1, 0.35, 0.5, 0.8])
    kinds = random.integers(4, size=20_000)
    weights = fit(np.eye(4)[kinds], random.random(20_000) < truth[kinds])
    assert probability(weights) == pytest.approx(truth, abs=0.02)


def test_a_saved_classifier_reads_names_and_values_and_ignores_unknown_features(tmp_path):
    examples = [["red", "round"], ["yellow", "long"], {"green": 2.0, "round": 1.0}] * 20
    train(examples, ["cherry", "banana", "lime"] * 20, regularisation=1).save(tmp_path / "m.npz")
    model = Classifier.load(tmp_path / "m.npz")
    found = model.predict([["red", "new"], {"green": 2.0}, ["long", "yellow"]])
    assert [label for label, _ in found] == ["cherry", "lime", "banana"]
    assert found[2][1] > 0.9
    assert model.scores([["new"]]) == pytest.approx(model.scores([[]]))
    assert model.predict([]) == []


def test_two_labels_and_rare_features():
    model = train([["a"], ["a", "rare"], ["b"], ["b"]], ["x", "x", "y", "y"], min_count=2)
    assert "rare" not in model.features
    assert [label for label, _ in model.predict([["b"], ["a"]])] == ["y", "x"]


@given(st.lists(st.integers(-80, 80), min_size=2, max_size=8, unique=True))
def test_a_distribution_sums_to_one_and_keeps_the_order_of_the_scores(tenths):
    chances = distribution(np.float32(tenths) / 10)
    assert chances.sum() == pytest.approx(1, abs=1e-5)
    assert chances.argsort().tolist() == np.argsort(tenths).tolist()
