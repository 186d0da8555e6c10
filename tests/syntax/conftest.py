import pytest

from timegraph.analyser.syntax import parse
from timegraph.analyser.tagger import tag
from timegraph.analyser.times import times_in
from timegraph.analyser.tokens import tokenise


@pytest.fixture(scope="session")
def parsed():
    """Parses a text as the analyser does."""

    def run(text):
        tokens = tokenise(text)
        return parse(tokens, tag(tokens), times_in(tokens, None))

    return run


@pytest.fixture(scope="session")
def chunks_by_word(parsed):
    """The chunk under each word of a text; under its first use, if there are several."""

    def run(text):
        result = parsed(text)
        return dict(reversed(list(zip(result.tokens.words, result.chunk_at, strict=True))))

    return run
