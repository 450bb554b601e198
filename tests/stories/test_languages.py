"""Source texts that are not in English, and native names."""

import pytest

from anchortrans import Source, Translator, extract, extract_lines
from anchortrans.index import build_index
from anchortrans.text import sudachi
from anchortrans.text.languages import knowledge
from anchortrans.text.native import chinese, romanisations
from anchortrans.text.native.chinese import is_pinyin_name, is_read_as

CHINESE = """宝玉笑道：“你来了！”贾母笑道：“快坐下。”宝玉道：“我不累。”
黛玉听了，低头不语。宝玉问道：“妹妹可好？”黛玉道：“都好。”黛玉笑道：“你呢？”众人都看着宝玉。"""
JAPANESE = (
    "星野は窓を開けた。「寒いよ！」と星野が言った。さくらちゃんは笑った。星野は頷いた。さくらは星野の隣に座った。"
)


def rows_of(folder, text, language):
    (path := folder / "text.txt").write_text(text, encoding="utf-8")
    return {row.name: row for row in extract(path, language, recogniser="light")}


@pytest.mark.parametrize(
    ("code", "name", "reading", "latin"),
    [
        ("zh", "单田芳", "", "Shan Tianfang"),
        ("zh", "曾國藩", "", "Zeng Guofan"),
        ("zh", "欧阳修", "", "Ouyang Xiu"),
        ("zh", "吕西安", "", "Lü Xi'an"),
        ("zh", "宝玉", "", "Baoyu"),
        ("ja", "井上太郎", "", "Taro Inoue"),
        ("ja", "大野優子", "", "Yuko Ono"),
        ("ja", "小鳥遊六花", "たかなしりっか", "Rikka Takanashi"),
        ("ja", "月", "ライト", "Raito"),
        ("ko", "박지원", "", "Park Ji-won"),
        ("ko", "이혁", "", "Lee Hyeok"),
    ],
)
def test_a_native_name_is_romanised(code, name, reading, latin):
    assert romanisations(name, code, reading)[0].text == latin


@pytest.mark.parametrize(
    ("code", "name"), [("zh", "贝拉克·奥巴马"), ("ja", "メルケル"), ("ko", "버락 오바마"), ("ru", "Иван")]
)
def test_a_plainly_foreign_name_is_not(code, name):
    assert romanisations(name, code) == ()


def test_pinyin_is_told_from_other_names():
    assert all(is_pinyin_name(name, False) for name in ("Xi Jinping", "Jinping Xi", "Zhang Wei"))
    assert not any(is_pinyin_name(name, True) for name in ("Anna Long", "Han Solo", "Ban Ki-moon", "Lou Reed"))
    assert (is_read_as("曾国藩", "Zeng Guofan"), is_read_as("曾国荃", "Zeng Guofan")) == (True, False)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("source", "name", "latin"),
    [
        ("zh", "单田芳", "Shan Tianfang"),
        ("zh", "贾母", "Jia"),
        ("zh", "罗斯福", "Roosevelt"),
        ("ja", "星野", "Hoshino"),
        ("ko", "김민수", "Kim Min-su"),
    ],
)
def test_the_judge_tells_a_native_name_from_a_foreign_one(source, name, latin):
    with Translator("en", Source(offline=True), source_language=source) as translator:
        result = translator.lookup(name, "PER")
    assert (result.translation, result.status) == (latin, "guessed")


@pytest.mark.slow
def test_several_readings_are_shown():
    with Translator("en", Source(offline=True), source_language="ja") as translator:
        result = translator.lookup("羽田美智子", "PER")
    assert {"Michiko Hata", "Michiko Haneda"} <= {one.text for one in result.candidates}
    assert "can also be read" in result.notes[-1]


@pytest.mark.slow
def test_pinyin_is_sought_by_its_reading_and_never_respelled(tmp_path):
    links = "".join(f'<a href="https://zh.example/wiki/{name}">{name}</a>，' for name in ("曾国荃", "曾国藩", "习仲勋"))
    (tmp_path / "page.html").write_text(f'<html lang="zh"><meta charset="utf-8"><p>{links}', encoding="utf-8")
    build_index([tmp_path / "page.html"], tmp_path / "index", "zh", workers=1)
    with Translator("zh", Source(index=[tmp_path / "index"])) as translator:
        known, unknown = (translator.lookup(name) for name in ("Zeng Guofan", "Xi Jinping"))
    assert (known.translation, unknown.status) == ("曾国藩", "not_found")
    assert "characters" in unknown.notes[0]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("language", "text", "counts"),
    [("zh", CHINESE, {"宝玉": 4, "贾母": 1, "黛玉": 3}), ("ja", JAPANESE, {"星野": 4, "さくら": 2})],
)
def test_what_recurs_where_people_stand_is_a_person(tmp_path, language, text, counts):
    rows = rows_of(tmp_path, text, language)
    assert {name: row.count for name, row in rows.items()} == counts
    assert all(row.type == "PER" and row.fiction for row in rows.values())


@pytest.mark.slow
def test_without_the_extra_japanese_still_works_and_names_it(cli, monkeypatch):
    monkeypatch.setattr(sudachi, "is_installed", lambda: False)
    outcome = cli("extract", "--from", "ja", "--recogniser", "light", stdin=JAPANESE)
    assert "星野" in outcome.out
    assert "[ja]" in outcome.err


def test_a_german_noun_is_no_name():
    lines = ["Die Stadt gab dem Bürgermeister das Geld.", "Gestern sprach Anna Koch mit der Europäischen Union."]
    assert extract_lines(lines, "de", recogniser="light") == [[], ["Anna Koch", "Europäischen Union"]]


def test_a_russian_name_is_listed_once_in_its_dictionary_form(tmp_path):
    text = (
        "Визит президента России Владимира Путина начался в Лондоне. С Владимиром Путиным говорила Ангела Меркель. "
        "Потом Ангеле Меркель представили Анну Иванову и Петра Иванова."
    )
    assert {name: row.forms for name, row in rows_of(tmp_path, text, "ru").items()} == {
        "Россия": ("России",),
        "Владимир Путин": ("Владимира Путина", "Владимиром Путиным"),
        "Лондон": ("Лондоне",),
        "Ангела Меркель": ("Ангеле Меркель",),
        "Анна Иванова": ("Анну Иванову",),
        "Петр Иванов": ("Петра Иванова",),
    }


def test_the_family_names_that_tell_pinyin_are_those_that_we_write():
    written = (next(chinese.romanisations(one + "明", "")) for one in knowledge("native")["zh"]["surnames"].split())
    assert [one.text for one in written if not chinese.is_pinyin_name(one.text, is_person=True)] == []
