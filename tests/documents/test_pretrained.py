import re

import pytest

from anchortrans import InputError, extract_lines
from anchortrans.documents.recognition import pretrained
from anchortrans.documents.recognition.spans import Span
from anchortrans.paper.recognisers import StanzaRecogniser

SENTENCE = "Ann Lee-Wong, a French pilot, left Lima for the U.S. Navy."


def test_labels_are_joined_into_names():
    words = list(re.finditer(r"\w+|\S", "Ann Lee-Wong Bob, French Lima."))
    labels = ["B-PER", "I-PER", "B-PER", "B-PER", "B-PER", "O", "B-MISC", "I-LOC", "I-LOC"]
    assert list(pretrained.joined(words, labels)) == [(0, 12, "PER"), (13, 16, "PER"), (25, 29, "LOC")]


def test_an_unlabelled_hyphen_does_not_part_a_name():
    words = list(pretrained._WORD.finditer("Lee-Wong Lima-Oslo"))
    labels = ["B-PER", "O", "I-PER", "B-LOC", "O", "B-LOC"]
    assert list(pretrained.joined(words, labels)) == [(0, 8, "PER"), (9, 13, "LOC"), (14, 18, "LOC")]


def test_any_object_with_spans_is_a_recogniser():
    class FirstWord:
        def spans(self, sentences):
            return [[Span(0, sentence.index(" "), None)] for sentence in sentences]

    assert extract_lines(["one two"], recogniser=FirstWord()) == [["one"]]


@pytest.mark.slow
def test_the_english_model():
    pytest.importorskip("transformers", reason="the extra [ner] is not installed")
    try:
        recogniser = pretrained.TransformerNames()
    except InputError as error:
        pytest.skip(str(error))
    long = "and so on " * 200 + "to Oslo"
    assert extract_lines([SENTENCE, "", long], recogniser=recogniser) == [
        ["Ann Lee-Wong", "Lima", "U.S. Navy"],
        [],
        ["Oslo"],
    ]


@pytest.mark.slow
@pytest.mark.parametrize(
    "tags",
    [
        pytest.param(("PERSON", "GPE", "ORG", "DATE"), id="en"),
        pytest.param(("persName", "placeName", "orgName", "date"), id="pl"),
        pytest.param(("pers", "loc", "org", None), id="fa"),
        pytest.param(("NEP", "NEL", "NEO", "NED"), id="mr"),
        pytest.param(("PERSON", "FACILITY", "ORGANISATION", "PERCENTAGE"), id="kk"),
        pytest.param(("PNAME", "LOC", "ORG", "NUM"), id="my"),
    ],
)
def test_stanza_spans_keep_names_and_drop_dates(monkeypatch, tags):
    stanza = pytest.importorskip("stanza", reason="the extra [ner] is not installed")
    sentence, marked = "Ann left Lima for Acme today", zip(("Ann", "Lima", "Acme", "today"), tags, strict=True)
    tokens = [(word, sentence.index(word), f"S-{tag}" if tag else "O") for word, tag in marked]

    class Pipeline:
        processors = ("tokenize", "ner")

        def __init__(self, code, download_method, **options):
            assert download_method is None

        def bulk_process(self, texts):
            words = [
                {"id": at, "text": text, "start_char": start, "end_char": start + len(text), "ner": tag}
                for at, (text, start, tag) in enumerate(tokens, 1)
            ]
            document = stanza.Document([words], text=texts[0])
            document.build_ents()
            return [document]

    monkeypatch.setattr(stanza, "Pipeline", Pipeline)
    assert extract_lines([sentence], recogniser="stanza") == [["Ann", "Lima", "Acme"]]
    assert [span.type for span in pretrained.StanzaNames("xx").spans([sentence])[0]] == ["PER", "LOC", "ORG"]
    assert StanzaRecogniser(Pipeline("xx", None)).entities([sentence]) == ["Ann", "Lima", "Acme"]
