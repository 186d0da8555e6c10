"""Readers for the public corpora, which live outside the repository."""

import os
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SHARED = Path(os.environ.get("TIMEGRAPH_DATA", ROOT.parent / "shared"))
CORPORA = SHARED / "corpora"
CACHE = ROOT / ".cache"  # derived data that can be made again; not tracked
