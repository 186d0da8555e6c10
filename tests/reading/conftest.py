import pytest

from timegraph.reading.files import read_paths
from timegraph.reading.records import Options


@pytest.fixture
def read(tmp_path):
    """Save a file and give back what is read from it."""

    def save_and_read(name, content=None, **options):
        path = tmp_path / name
        if content is not None:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_paths([path], tmp_path, Options(**options)))

    return save_and_read
