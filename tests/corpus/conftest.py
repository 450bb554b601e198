import pytest


@pytest.fixture
def saved(tmp_path):
    """Write bytes or text to a new file, and return its path."""

    def save(data, name="corpus"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        return path

    return save
