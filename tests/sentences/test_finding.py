import docx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from anchortrans import InputError, Source, Translator, extract, extract_lines
from anchortrans.backends.local_bridges import LocalBridges
from anchortrans.index import Index, build_index
from anchortrans.index.entities.spotting import spots_in
from anchortrans.text.cues import Cue, cue_at, kind_in


@pytest.fixture
def names(index):
    return lambda line, *language, **options: extract_lines(
        [line], *language, index=index, recogniser="light", **options
    )[0]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Who wrote The Murders in the Rue Morgue?", ["The Murders in the Rue Morgue"]),
        ("Is History of the World, Part I a comedy?", ["History of the World, Part I"]),
        ("We saw Mamma Mia! in Paris.", ["Mamma Mia!", "Paris"]),
        ("Who wrote the book Make Room! Make Room!?", ["Make Room! Make Room!"]),
        ("She lost the Battle of Waterloo.", ["Battle of Waterloo"]),
        ("He wept at the film Up last night.", ["Up"]),
        ('He wept at "Up" last night.', ["Up"]),
        ("He wept at <i>Up</i> last night.", ["Up"]),
        ("Up the hill they went, and it was late.", []),
        ("It was a way of life.", []),
        ("Who directed the movie Summer in the Old Barn?", ["Summer in the Old Barn"]),
        ("Can neem oil go in mashed potatoes, as in the film?", ["neem oil", "mashed potatoes"]),
        ("Is there any Sichuan pepper in it?", ["Sichuan pepper"]),
        ("Who drew the coat of arms of Tuvalu?", ["coat of arms of Tuvalu"]),
        ("She met the mayor of Paris there.", ["Paris"]),
        ("How many seasons has the TV series had?", []),
        ("ANGELA MERKEL FLEW TO PARIS", ["ANGELA MERKEL", "PARIS"]),
        ("The wall was raised about 600 BC, when the river moved.", []),
        ("Mark the file as read.", []),
        ("Hope you are well.", []),
        ("Unused Tokens", []),
        ("Delete All Saved Passwords", []),
    ],
)
def test_what_is_a_name(names, line, expected):
    assert names(line) == expected


@pytest.mark.parametrize(
    ("line", "part"),
    [
        ("The Force Majeure clause lets either side withdraw.", "The Force"),
        ("Her club came last in the Rugby Championship, as usual.", "Rugby"),
        ("Nobody here has read the Paris Agreement since it was signed.", "Paris"),
    ],
)
def test_a_known_name_is_not_cut_out_of_a_longer_one(names, line, part):
    assert part not in names(line)


def test_a_place_whose_title_starts_in_lower_case_is_no_thing(names):
    line = "They sailed from Paris up the river Tay at night."
    assert (names(line, types="PRODUCT"), names(line)) == ([], ["Paris", "Tay"])


def test_a_headline_needs_no_index():
    lines = ["ANGELA MERKEL FLEW TO PARIS", "Merkel Wins Fourth Term", "Unused Tokens"]
    found = [extract_lines([line], recogniser="light")[0] for line in lines]
    assert found == [["ANGELA MERKEL", "PARIS"], ["Merkel"], []]


def test_speech_and_stress_make_no_work(tmp_path):
    (path := tmp_path / "a.md").write_text('"Elizabeth," he said.\n\nThen *Mr Darcy* came. She cried, "Wickham."')
    assert "WORK" not in {one.type for one in extract(path, recogniser="light")}


def test_title_marks_enclose_a_work():
    assert extract_lines(["他读了《百年孤独》。"], "zh", recogniser="light", types="WORK") == [["百年孤独"]]


def test_types_choose_the_kinds(names):
    line = "Edgar Allan Poe set The Murders in the Rue Morgue in Paris, after the Battle of Waterloo."
    assert names(line, types="PER,LOC,ORG") == ["Edgar Allan Poe", "Paris"]
    assert names(line, types=["work", "Event"]) == ["The Murders in the Rue Morgue", "Battle of Waterloo"]
    with pytest.raises(InputError, match="Unknown type 'FILM'"):
        names(line, types="PER,FILM")


def test_the_commands_take_types(cli, index, tmp_path):
    (text := tmp_path / "a.txt").write_text("In the film Tom Hanks reads the novel Dune.\n")
    listed = cli("extract", text, "--index", index, "--recogniser", "light", "--types", "WORK").out
    assert [line.split("\t")[:2] for line in listed.splitlines()[1:]] == [["Dune", "WORK"]]
    made = cli("glossary", text, "--to", "ja", "--index", index, "--recogniser", "light", "-o", "-", "--format", "tsv")
    rows = [line.split("\t")[:3] for line in made.out.splitlines()[1:]]
    assert rows == [["Tom Hanks", "トム・ハンクス", "found"], ["Dune", "デューン砂の惑星", "found"]]


@pytest.mark.parametrize("suffix", ["html", "md", "docx"])
def test_italics_mark_a_title(index, tmp_path, suffix):
    path = tmp_path / f"a.{suffix}"
    if suffix == "docx":
        document = docx.Document()
        paragraph = document.add_paragraph()
        paragraph.add_run("Up").italic = True
        paragraph.add_run(" made him weep.")
        document.save(path)
    else:
        path.write_text({"html": "<p><i>Up</i> made him weep.", "md": "*Up* made him weep."}[suffix])
    assert [(one.name, one.type) for one in extract(path, index=index, recogniser="light")] == [("Up", "WORK")]


def test_anchors_say_how_often_a_phrase_is_a_link(tmp_path):
    for number in range(8):
        link = "<a href='https://films.example/up'>Up</a>" if number < 1 else "up"
        page = f"<html lang=en><p>On day {number} they went {link} and saw "
        page += "<a href='https://films.example/b'>Blue Velvet</a>."
        (tmp_path / f"{number}.html").write_text(page)
    build_index(sorted(tmp_path.glob("*.html")), tmp_path / "index", "en", workers=1)
    shares = Index(tmp_path / "index").link_shares(["Up", "Blue Velvet", "They went"])
    assert shares == [pytest.approx(1 / 9, abs=1e-3), pytest.approx(8 / 9, abs=1e-3), None]


@given(st.lists(st.sampled_from(["a", "b", "ab", ","]), max_size=8), st.sets(st.text("ab", min_size=1, max_size=5)))
def test_spots_are_the_stored_stretches_without_punctuation_at_their_ends(words, keys):
    places = [(first, last) for first in range(len(words)) for last in range(first, len(words))]
    stored = [(a, b) for a, b in places if "".join(words[a : b + 1]).replace(",", "") in keys]
    spotted = spots_in(words, lambda sought: [key in keys for key in sought])
    assert list(spotted) == [(a, b) for a, b in stored if "," not in (words[a], words[b])]


@pytest.mark.parametrize(
    ("text", "code", "cue"),
    [
        ('the 1984 horror movie, "Dune"', "en", Cue("film")),
        ("Herbert’s novel Dune", "en", Cue("book")),
        ("the Dune TV series", "en", Cue("series", follows=True)),
        ("they play Dune", "en", None),
        ("im Roman Dune", "de", Cue("book")),
        ("the novel Dune", "fi", None),
    ],
)
def test_cues(text, code, cue):
    start = text.index("Dune")
    assert cue_at(text, start, start + 4, code) == cue


def test_a_qualifier_has_its_kind_at_the_end():
    assert [kind_in(text, "en") for text in ("1984 film", "film director", "U.S. TV series")] == ["film", "", "series"]


@pytest.mark.parametrize(
    ("name", "to", "expected"),
    [("Permanent Record", "ja", "パーマネント・レコード"), ("Mikhail Speransky", "de", "Michail Speranski")],
)
def test_an_untyped_title_keeps_what_spells_the_name(index, name, to, expected):
    with Translator(to, Source(index=index)) as translator:
        assert translator.lookup(name).translation == expected


def test_a_document_is_cut_into_sentences_as_a_line_is(index, tmp_path):
    (path := tmp_path / "a.txt").write_text("Who wrote the book Make Room! Make Room!?")
    assert [one.name for one in extract(path, index=index, recogniser="light")] == ["Make Room! Make Room!"]


def test_an_address_is_two_names_though_it_is_a_title(tmp_path):
    (table := tmp_path / "t.tsv").write_text("en\ttype\tlanguages\tde\nPlano, Texas\tLOC\t60\tPlano\n")
    build_index([table], tmp_path / "index", "de", workers=1)
    found = extract_lines(["The firm moved to Plano, Texas in May."], index=tmp_path / "index", recogniser="light")
    assert found == [["Plano", "Texas"]]


def test_names_are_spotted_among_many_that_begin_alike(tmp_path):
    names = [f"Saint {first}{second}" for first in "ABCDEFGHIJKLMNOPQRSTUVWXYZ" for second in "abcdefghijklmnopqrst"]
    (table := tmp_path / "t.tsv").write_text("en\tde\n" + "".join(f"{name}\t{name}\n" for name in ["Saint", *names]))
    build_index([table], tmp_path / "index", "de", workers=1)
    spots = LocalBridges(tmp_path / "index").spotted(["Saint", "Zt", "Saint", "Zz", "Saint", "Aa"], "en")
    assert [(one.first, one.last) for one in spots] == [(0, 0), (0, 1), (2, 2), (4, 4), (4, 5)]
