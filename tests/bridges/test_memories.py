from xml.sax.saxutils import escape

import pytest

from anchortrans import Translator
from anchortrans.backends import Source
from anchortrans.errors import InputError
from anchortrans.records import Passage, Query

PAIRS = [
    ("Zentrix opened a factory last year.", "去年，晨曦开设了一家工厂。"),
    ("We bought two routers from Zentrix.", "我们从晨曦买了两台路由器。"),
    ("Zentrix's profit fell.", "晨曦的利润下降了。"),
    ("Yesterday Olga Berezina left for home.", "昨天奥尔加·别列济娜动身回家了。"),
    ("The team now uses Kubernetes for this.", "团队现在用 Kubernetes 做这件事。"),
    ("She ate an apple.", "她吃了一个苹果。"),
    ("We opened the door.", "我们开了门。"),
]


def tmx(pairs, target="zh-CN"):
    unit = '<tu><tuv xml:lang="EN-US"><seg>{}</seg></tuv><tuv xml:lang="{}"><seg>{}</seg></tuv></tu>\n'
    units = "".join(unit.format(escape(one), target, escape(other)) for one, other in pairs)
    return f'<?xml version="1.0"?>\n<tmx version="1.4"><header srclang="en-US"/><body>{units}</body></tmx>'


def lines(side):
    return "".join(pair[side] + "\n" for pair in PAIRS)


XLIFF_UNITS = "".join(f"<trans-unit><source>{a}</source><target>{b}</target></trans-unit>" for a, b in PAIRS)
FILES = {
    "tmx": {"export.xml": tmx(PAIRS + PAIRS)},
    "wide tmx": {"a.tmx": tmx(PAIRS).encode("utf-16")},
    "xliff": {"a.xlf": f'<xliff><file source-language="en" target-language="zh">{XLIFF_UNITS}</file></xliff>'},
    "po": {"a.po": "".join(f'msgid "{one}"\nmsgstr "{other}"\n\n' for one, other in PAIRS)},
    "lines": {"a.en": lines(0), "a.zh": lines(1) + "\n"},
    "folder": {"texts/a-en.txt": lines(0), "texts/a-zh_CN.txt": lines(1)},
    "table": {"a.tsv": "en\tzh\n" + "".join(f"{one}\t{other}\n" for one, other in PAIRS)},
}


@pytest.mark.slow
@pytest.mark.parametrize("kind", FILES)
def test_each_format_gives_the_same_segments(indexed, kind):
    backend = indexed(FILES[kind])
    query = Query("zentrix", "en", "zh")
    assert [(each.text, each.translation) for each in backend.segments(query)] == PAIRS[:3]
    assert backend.segment_counts(["", "晨曦", "曦晨", "我们", "?"], query) == [7, 3, 0, 2, 0]
    assert len(backend.segments(Query("晨曦", "zh", "en"))) == 3
    assert backend.segments(Query("Zentrix", "en", "pt")) == []


def test_files_of_different_lengths_are_not_aligned(indexed):
    with pytest.raises(InputError, match=r"a\.en has 7, .*a\.zh has 1"):
        indexed({"a.en": lines(0), "a.zh": "一行。\n"})


def test_a_cut_off_memory_keeps_its_whole_units(indexed):
    backend = indexed({"a.tmx": tmx(PAIRS)[:-40]})
    assert (backend.report.segments, len(backend.report.cut_off)) == (6, 1)
    assert backend.segments(Query("apple", "en", "zh")) == [Passage(PAIRS[5][0], "a.tmx#6", PAIRS[5][1])]


def test_a_memory_of_other_languages_is_refused(indexed, caplog):
    with pytest.raises(InputError):
        indexed({"a.tmx": tmx(PAIRS)}, "ja")
    assert "no translated segment with a side in ja" in caplog.text


@pytest.mark.slow
def test_real_memories(indexed, shared):
    folder = shared / "documents/samples"
    backend = indexed({"focus.xliff": (folder / "focus-ios-zh-CN.xliff").read_bytes()})
    assert any("Mozilla" in each.translation for each in backend.segments(Query("Mozilla", "en", "zh")))
    backend = indexed({"tico.tmx.zip": (folder / "tico19-en-fa.tmx.zip").read_bytes()}, "fa")
    assert any("ووهان" in each.translation for each in backend.segments(Query("Wuhan", "en", "fa")))


@pytest.fixture
def ask(indexed, tmp_path):
    def answer(name, pairs=PAIRS, target="zh", *, models=True, **settings):
        indexed({"a.tmx": tmx(pairs, target)}, target)
        source = Source(index=tmp_path / "index", builtin=False)
        with Translator(target, source, shipped_name_models=models, **settings) as translator:
            return translator.lookup(name)

    return answer


@pytest.mark.slow
def test_association_alone_finds_a_name_that_repeats(ask):
    result = ask("Zentrix", models=False)
    assert (result.translation, result.method) == ("晨曦", "memory")
    evidence = result.candidates[0].evidence
    assert [(each.original, each.quote) for each in evidence] == PAIRS[:3]
    assert (evidence[0].kind, evidence[0].source) == ("segment", "a.tmx#1")


@pytest.mark.slow
def test_the_name_model_finds_a_name_that_occurs_once(ask):
    result = ask("Olga Berezina")
    assert result.translation == "奥尔加·别列济娜"
    assert result.candidates[0].score == pytest.approx(sum(result.candidates[0].shares.values()), abs=0.002)


@pytest.mark.slow
def test_the_threshold_reaches_a_memorys_answer(ask):
    assert [ask("Zentrix", threshold=value).status for value in (0.3, 1)] == ["found", "ambiguous"]


@pytest.mark.slow
def test_a_kept_name(ask):
    result = ask("Kubernetes")
    assert (result.translation, result.status, result.kept) == ("Kubernetes", "found", True)


@pytest.mark.parametrize("name", ["Apple", "WE", "Lisbon"])
def test_a_common_word_is_not_the_name(ask, name):
    assert ask(name, models=False).status in ("guessed", "not_found")


@pytest.mark.slow
def test_a_name_that_the_translator_dropped_is_not_found(ask):
    result = ask("Hendrik Vos", [*PAIRS, ("Then Hendrik Vos closed the meeting.", "然后他结束了会议。")])
    assert result.status != "found"


@pytest.mark.slow
def test_inflected_forms_count_for_the_name(ask):
    pairs = [("We live in London.", "Мы живём в Лондоне."), ("He left London.", "Он уехал из Лондона.")]
    assert ask("London", pairs, "ru").translation == "Лондон"


@pytest.mark.slow
def test_an_article_that_recurs_is_no_part_of_the_name(ask):
    pairs = [
        ("Spain won the match.", "A Espanha venceu o jogo."),
        ("They left Spain behind.", "Eles deixaram a Espanha para trás."),
        ("Nobody doubted that Spain would agree.", "Ninguém duvidava que a Espanha concordaria."),
        ("It rained all day.", "Choveu o dia todo."),
    ]
    assert ask("Spain", pairs, "pt").translation == "Espanha"
