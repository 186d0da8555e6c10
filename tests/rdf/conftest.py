import pytest

from tests.store.samples import filled
from timegraph.rdf import run_query


@pytest.fixture
def store():
    with filled() as store:
        yield store


@pytest.fixture
def column(store):
    """The first column of a query's result, as strings."""

    def run(query, **bindings):
        return [str(row[0]) for row in run_query(store, query, bindings)]

    return run
