"""Rebuilds every shipped model, each after those that it reads."""

import subprocess
import sys

ORDER = "lexicon vectors times profiles tagger events signals context links ranker".split()

for name in ORDER:
    print(f"training {name}", flush=True)
    # A process each, since a model is loaded once and the next one must see the new weights.
    subprocess.run([sys.executable, "-m", f"analysis.training.{name}"], check=True)
