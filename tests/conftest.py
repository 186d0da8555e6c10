import pytest
from hypothesis import settings

from analysis.corpora import CORPORA

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=100
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def corpora():
    """The folder of public corpora. A test that asks for it skips where there is none."""
    if not CORPORA.is_dir():
        pytest.skip("the corpora are not here")
    return CORPORA
