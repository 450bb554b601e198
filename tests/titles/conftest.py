import pytest

from anchortrans.names.titles import TitleList

TITLES = [
    "!!!",
    "Albert Einstein",
    "Alberta",
    "Barack Obama",
    "Istanbul",
    "Izmir Province",
    "Lisbon",
    "Łódź",
    "Marie Curie",
    "Mercury (element)",
    "Mercury (planet)",
    "Michelle Obama",
    "Springfield",
    "Springfield, Illinois",
    "Springfield, Oregon",
    "University of Coimbra",
    "University of Porto",
]


@pytest.fixture(scope="session")
def title_list():
    return TitleList.of(TITLES)


@pytest.fixture
def titles_file(tmp_path, monkeypatch):
    """The same titles as a file, with an empty cache."""
    monkeypatch.setenv("ANCHORTRANS_CACHE", str(tmp_path / "cache"))
    path = tmp_path / "titles.txt"
    path.write_text("\n".join(TITLES) + "\n", encoding="utf-8")
    return path
