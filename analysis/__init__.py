"""Training, evaluation and benchmarks. Not installed; run from a checkout."""
