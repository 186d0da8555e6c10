"""Linear classifiers at run time. `analysis.training.rrm` trains them."""
