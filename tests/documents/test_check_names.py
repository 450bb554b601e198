"""What `check` takes for a name: not a piece of another, but a part of a person's."""

import pytest

from anchortrans import check
from anchortrans.limits import MAX_CONTEXT_CHARS
from tests.documents.test_check import files
from tests.documents.test_layout import srt

pytestmark = pytest.mark.slow

MERKEL = "Angela Merkel\tАнгела Меркель\n"


@pytest.fixture
def reported(tmp_path):
    def run(source, translation, terms, to, **options):
        *texts, glossary = files(tmp_path, source, translation, terms)
        found = check(*texts, glossary=glossary, to=to, **options).problems
        return [(one.line, one.name, one.expected, one.problem, one.found) for one in found]

    return run


@pytest.mark.parametrize(
    ("to", "name", "expected", "translation", "others"),
    [
        ("zh", "India", "印度", "他去了印度尼西亚。", ""),
        ("zh", "Kyoto", "京都", "他去了东京都。", ""),
        ("zh-TW", "Rome", "羅馬", "他去了羅馬尼亞。", ""),
        ("zh", "Sudan", "苏丹", "他去了南苏丹。", ""),
        ("zh", "Mali", "马里", "他去了马里兰州。", ""),
        ("zh", "John", "约翰", "他见了约翰逊。", ""),
        ("zh", "China", "中国", "他去了中国银行。", "Bank of China\t中国银行\n"),
        ("zh", "Velm", "维尔姆", "他去了维尔姆塔。", "Tarn\t维尔姆塔\n"),
        ("ja", "Kyoto", "京都", "彼は東京都に行った。", ""),
        ("ja", "India", "インド", "彼はインドネシアに行った。", ""),
        ("ja", "John", "ジョン", "彼はジョンソンに会った。", ""),
        ("ko", "India", "인도", "그는 인도네시아에 갔다.", ""),
        ("ru", "Sudan", "Судан", "Он был в Южном Судане.", ""),
        ("ru", "Niger", "Нигер", "Он был в Нигерии.", ""),
        ("ru", "York", "Йорк", "Он был в Нью-Йорке.", ""),
        ("pt", "Guinea", "Guiné", "Ele viu a Guiné-Bissau.", ""),
        ("es", "Virginia", "Virginia", "Vio Virginia Occidental.", ""),
        ("ar", "Sudan", "السودان", "سافر إلى جنوب السودان.", ""),
    ],
)
def test_a_name_inside_another_is_no_use_of_it(reported, to, name, expected, translation, others):
    found = reported(f"He saw {name} there.", translation, f"{name}\t{expected}\n{others}", to)
    assert found == [(1, name, expected, "missing", "")]


@pytest.mark.parametrize(
    ("to", "source", "terms", "translation"),
    [
        ("zh", "India and Indonesia met.", "India\t印度", "印度和印度尼西亚会面。"),
        ("zh", "The government of India met.", "India\t印度", "印度政府开会。"),
        ("zh", "He saw London.", "London\t伦敦", "他去了英国伦敦。"),
        ("zh", "He saw Tokyo.", "Tokyo\t东京", "他去了东京都。"),
        ("zh", "He saw Kyoto.", "Kyoto\t京都", "他去了京都府。"),
        ("zh", "He saw Beijing.", "Beijing\t北京", "他去了北京市。"),
        ("zh", "He read of ancient Rome.", "Rome\t罗马", "他读到古罗马。"),
        ("zh", "He crossed the Jordan.", "Jordan\t约旦", "他渡过约旦河。"),
        ("zh", "He saw South Sudan.", "Sudan\t苏丹", "他去了南苏丹。"),
        ("zh", "He saw the Democratic Republic of the Congo.", "Congo\t刚果", "他去了刚果民主共和国。"),
        ("zh", "He saw Harvard.", "Harvard\t哈佛\nHarvard University\t哈佛大学", "他去了哈佛大学。"),
        ("zh", "He saw Apple.", "Apple\t苹果\nApple Inc.\t苹果公司", "他去了苹果公司。"),
        ("ja", "Open your Google account.", "Google\tグーグル", "グーグルアカウントを開く。"),
        ("ja", "He is a fan of Chelsea.", "Chelsea\tチェルシー", "彼はチェルシーファンだ。"),
        ("ko", "He saw Seoul.", "Seoul\t서울", "그는 서울특별시에 갔다."),
        ("ru", "He was in Niger.", "Niger\tНигер", "Он был в Нигере."),
        ("ru", "He was in southern Sudan.", "Sudan\tСудан", "Он был в южном Судане."),
        ("ru", "He saw Ivanov.", "Ivanov\tИванов\nIvanova\tИванова", "Он видел Иванова."),
        ("ru", "He saw Merkel.", f"{MERKEL}Merkel\tМеркель", "Он видел Ангелу Меркель."),
        ("pt", "He saw America.", "America\tAmérica", "Ele viu os Estados Unidos da América."),
        ("pt", "He saw Guinea, Bissau and more.", "Guinea\tGuiné", "Ele viu a Guiné, Bissau e mais."),
    ],
)
def test_more_words_for_the_same_thing_are_a_use(reported, to, source, terms, translation):
    assert reported(source, translation, terms, to) == []


def test_a_name_inside_another_is_no_mention_either(reported):
    source, translation = "他去了东京都。\n他见了约翰逊。\n他去了京都。", "He saw Tokyo.\nHe met him.\nHe went there."
    found = reported(source, translation, "京都\tKyoto\n约翰\tJohn\n", "en", source_language="zh")
    assert found == [(3, "京都", "Kyoto", "missing", "")]


@pytest.mark.parametrize(
    ("source", "translation", "expected"),
    [
        ("Then Merkel left.", "Затем Merkel ушла.", [("Merkel", "Меркель", "untranslated", "Merkel")]),
        ("Merkel's car left.", "Машина Меркл уехала.", [("Merkel", "Меркель", "variant", "Меркл")]),
        ("Then Chancellor Merkel left.", "Затем канцлер ушла.", [("Merkel", "Меркель", "missing", "")]),
        ("Then Angela left.", "Затем Angela ушла.", [("Angela", "Ангела", "untranslated", "Angela")]),
        ("Then Merkel left.", "Затем Меркель ушла.", []),
        ("Then Merkel left.", "Затем Ангела ушла.", []),
        ("They saw Angela.", "Они видели Ангелу.", []),
        ("They saw Angela Davis.", "Они видели Анджелу Дэвис.", []),
        ("They read the Merkel Report.", "Они читали доклад.", []),
    ],
)
def test_a_part_of_a_named_person_is_checked(reported, source, translation, expected):
    found = reported(f"Angela Merkel came.\n{source}", f"Ангела Меркель пришла.\n{translation}", MERKEL, "ru")
    assert found == [(2, *one) for one in expected]


def test_a_part_is_not_checked_before_the_person_is_named(reported):
    source, translation = "Then Merkel left.\nAngela Merkel came.", "Затем Merkel ушла.\nАнгела Меркель пришла."
    assert reported(source, translation, MERKEL, "ru") == []


@pytest.mark.parametrize("terms", [MERKEL, f"{MERKEL}Merkel\tМеркель\n"])
def test_the_full_name_in_the_same_line_does_not_cover_for_a_part(reported, terms):
    source = "Angela Merkel came. Then Merkel left."
    found = reported(source, "Ангела Меркель пришла. Затем Merkel ушла.", terms, "ru")
    assert found == [(1, "Merkel", "Меркель", "untranslated", "Merkel")]
    found = reported(source, "Angela Merkel пришла. Затем Меркель ушла.", terms, "ru")
    assert found == [(1, "Angela Merkel", "Ангела Меркель", "untranslated", "Angela Merkel")]


@pytest.mark.parametrize(
    ("to", "name", "whole", "right", "wrong", "problem"),
    [
        ("zh", "Barack Obama", "贝拉克·奥巴马", "奥巴马走了。", "欧巴马走了。", "variant"),
        ("zh", "Barack Obama", "奥巴马", "奥巴马走了。", "欧巴马走了。", "variant"),
        ("zh", "Thutmose Menkheperre", "图特摩斯蒙赫佩雷", "蒙赫佩雷走了。", "Menkheperre走了。", "untranslated"),
        ("ko", "Modern Family", "모던 패밀리", "가족이 떠났다.", "Family가 떠났다.", "untranslated"),
        ("ja", "Shinzo Abe", "安倍晋三", "安倍は去った。", "Abeは去った。", "untranslated"),
        ("ru", "Angela Merkel", "Меркель, Ангела", "Меркель ушла.", "Меркл ушла.", "variant"),
        ("hu", "Viktor Orban", "Orbán Viktor", "Orbán elment.", "Orban elment.", "untranslated"),
        ("pt", "Blue Dock", "Cais Azul", "O porto fechou.", "O Dock fechou.", "untranslated"),
    ],
)
def test_a_part_is_found_in_the_translated_name(reported, to, name, whole, right, wrong, problem):
    source = f"{name} came.\n" + f"Then {name.split()[-1]} left.\n" * 2
    found = reported(source, f"{whole}.\n{right}\n{wrong}", f"{name}\t{whole}\n", to)
    assert [(line, kind) for line, _, _, kind, _ in found] == [(3, problem)]


def test_a_long_line_is_checked_by_its_sentences(tmp_path):
    source = [f"In {year} he saw London again." for year in range(1500, 1900)]
    translation = [f"В {year} он видел {'Ландон' if year == 1700 else 'Лондон'}." for year in range(1500, 1900)]
    *texts, glossary = files(tmp_path, " ".join(source), " ".join(translation), "London\tЛондон\n")
    report = check(*texts, glossary=glossary, to="ru")
    assert [(one.line, one.source, one.found) for one in report.problems] == [(1, source[200], "Ландон")]
    assert report.checked == 400


def test_a_line_without_sentences_is_checked_in_pieces(tmp_path):
    *texts, glossary = files(tmp_path, "to London and " * 900, "в London и " * 900, "London\tЛондон\n")
    report = check(*texts, glossary=glossary, to="ru")
    assert report.checked == 900 and {one.problem for one in report.problems} == {"untranslated"}
    assert all(len(one.source) <= MAX_CONTEXT_CHARS for one in report.problems)


PO = """msgid ""
msgstr "Language: ru\\nContent-Type: text/plain; charset=UTF-8\\n"

msgid "Angela Merkel"
msgstr ""

msgid "%d day in Lisbon"
msgid_plural "%d days in Lisbon"
msgstr[0] "%d день в Лиссабоне"
msgstr[1] "%d дня в Lisbon"
msgstr[2] "%d дней в Лисабоне"

msgid "Go to Lis&bon"
msgstr "В Лисса&бон"

msgid "Leave Lis_bon"
msgstr "Покинуть Lis_bon"

msgid "Call Merkel"
msgstr "Позвонить Merkel"
"""


def test_every_plural_form_is_checked_and_access_keys_are_no_letters(tmp_path):
    (tmp_path / "ru.po").write_text(PO, encoding="utf-8")
    *_, glossary = files(tmp_path, "", "", f"{MERKEL}Lisbon\tЛиссабон\n")
    found = check(tmp_path / "ru.po", glossary=glossary, to="ru").problems
    assert [(one.line, one.problem, one.source, one.translation) for one in found] == [
        (2, "untranslated", "… days in Lisbon", "… дня в Lisbon"),
        (2, "variant", "… days in Lisbon", "… дней в Лисабоне"),
        (4, "untranslated", "Leave Lisbon", "Покинуть Lisbon"),
        (5, "untranslated", "Call Merkel", "Позвонить Merkel"),
    ]


@pytest.mark.parametrize(
    ("source", "translation", "problems"),
    [
        (["We flew to Blue", "Dock at night."], ["Voamos para Doca", "Azul de noite."], []),
        (["We flew to Blue", "Dock at night."], ["Voamos para Blue", "Dock de noite."], [(1, "untranslated")]),
        (["We flew to Blue Dock", "late at night."], ["Voamos para a Doca", "Azul de noite."], []),
        (["We flew to Blue Dock", "late at night."], ["Já muito tarde fomos", "à Doca Azul."], []),
        (["We flew to Blue Dock.", "It was night."], ["Voamos para lá então.", "Era Doca Azul."], [(1, "missing")]),
    ],
)
def test_a_name_may_be_split_over_the_cues_of_a_sentence(tmp_path, source, translation, problems):
    for name, text in {"a.srt": srt(*source), "b.srt": srt(*translation), "g.tsv": "Blue Dock\tDoca Azul\n"}.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    report = check(tmp_path / "a.srt", tmp_path / "b.srt", glossary=tmp_path / "g.tsv", to="pt")
    assert (report.checked, [(one.line, one.problem) for one in report.problems]) == (1, problems)
