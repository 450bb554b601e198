import pytest

from anchortrans import Source, Translator
from anchortrans.index import build_index

# English title | type | languages | zh | ja | pt | ru
TITLES = """
Donald Trump|PER|90|唐纳德·特朗普|ドナルド・トランプ|Donald Trump|Трамп, Дональд
Ivanka Trump|PER|20|伊万卡·特朗普|イヴァンカ・トランプ|Ivanka Trump|Трамп, Иванка
Barack Obama|PER|200|贝拉克·奥巴马|バラク・オバマ|Barack Obama|Обама, Барак
George W. Bush|PER|150|乔治·沃克·布什|ジョージ・W・ブッシュ|George W. Bush|Буш, Джордж Уокер
Charles Dickens|PER|140|查尔斯·狄更斯|チャールズ・ディケンズ|Charles Dickens|Диккенс, Чарльз
Vladimir Putin|PER|160|弗拉基米尔·普京|ウラジーミル・プーチン|Vladimir Putin|Путин, Владимир Владимирович
Michael Jordan|PER|90|迈克尔·乔丹|マイケル・ジョーダン|Michael Jordan|Джордан, Майкл
Neil Jordan|PER|25|尼尔·乔丹|ニール・ジョーダン|Neil Jordan|Джордан, Нил
Theresa May|PER|60|特蕾莎·梅|テリーザ・メイ|Theresa May|Мэй, Тереза
Theresa Russell|PER|20||テリーザ・ラッセル||
Theresa Villiers|PER|12||テリーザ・ヴィリアーズ||
Brian May|PER|50|布赖恩·梅|ブライアン・メイ|Brian May|Мэй, Брайан
Ronald Reagan|PER|130|罗纳德·里根|ロナルド・レーガン|Ronald Reagan|Рейган, Рональд
Trish Reagan|PER|2|翠西·雷根|||
Shinzō Abe|PER|70|安倍晋三|安倍晋三|Shinzō Abe|Абэ, Синдзо
Shintaro Abe|PER|9|安倍晋太郎|安倍晋太郎||
Akie Abe|PER|12|安倍昭惠|安倍昭恵||
Elizabeth II|PER|140|伊丽莎白二世|エリザベス2世|Isabel II do Reino Unido|Елизавета II
Queen Elizabeth 2||20|伊丽莎白女王2号|クイーン・エリザベス2||
Jordan|LOC|200|约旦|ヨルダン|Jordânia|Иордания
Amazon River|LOC|130|亚马孙河|アマゾン川|Rio Amazonas|Амазонка
Amazon.com|ORG|60|亚马逊公司|Amazon.com|Amazon.com|Amazon.com
Apple||150|苹果|リンゴ|Maçã|Яблоко
Apple Inc.|ORG|110|苹果公司|アップル|Apple|Apple
May||220|5月|5月|Maio|Май
China|LOC|230|中华人民共和国|中華人民共和国|China|Китай
European Union|LOC|210|欧洲联盟|欧州連合|União Europeia|Европейский союз
United Nations|LOC|190|联合国|国際連合|Organização das Nações Unidas|Организация Объединённых Наций
Georgia (country)|LOC|200|格鲁吉亚|グルジア|Geórgia|Грузия
Georgia (U.S. state)|LOC|150|佐治亚州|ジョージア州|Geórgia (Estados Unidos)|Джорджия
London|LOC|220|伦敦|ロンドン|Londres|Лондон
Paris|LOC|230|巴黎|パリ|Paris|Париж
Paris (mythology)||50|帕里斯|パリス|Páris|Парис
Plano, Texas|LOC|40|普莱诺 (德克萨斯州)|プレイノ (テキサス州)|Plano (Texas)|Плейно (Техас)
Munich|LOC|140|慕尼黑|ミュンヘン|Munique|Мюнхен
Frankfurt|LOC|120|美因河畔法兰克福|フランクフルト・アム・マイン|Frankfurt am Main|Франкфурт-на-Майне
Frankfurt (Oder)|LOC|60|奥得河畔法兰克福|フランクフルト (オーダー)|Frankfurt an der Oder|Франкфурт-на-Одере
Mediterranean Sea|LOC|180|地中海|地中海|Mar Mediterrâneo|Средиземное море
Red Hat|ORG|45|红帽公司|レッドハット|Red Hat|Red Hat
Nile|LOC|150|尼罗河|ナイル川|Rio Nilo|Нил
Mississippi River|LOC|120|密西西比河|ミシシッピ川|Rio Mississippi|Миссисипи
The Hague|LOC|110|海牙|デン・ハーグ|Haia|Гаага
Hiroshima|LOC|100|广岛市|広島市|Hiroshima|Хиросима
Aceh|LOC|48|亚齐特区|||
Yale University|ORG|80|耶鲁大学|イェール大学|Universidade Yale|Йельский университет
Richard III of England|PER|70|理查三世|リチャード3世|Ricardo III de Inglaterra|Ричард III
Toyota|ORG|90|丰田汽车|トヨタ自動車|Toyota|Toyota
Toyota Corolla||30|丰田卡罗拉|||
Toyota Center||20|丰田中心|||
Kim Jong-un|PER|100|金正恩|金正恩|Kim Jong-un|Ким Чен Ын
Alfred Hitchcock|PER|110|亞弗列·希治閣|||
Burundi|LOC|170|布隆迪|ブルンジ|Burundi|Бурунди
Kubernetes||30|Kubernetes|Kubernetes|Kubernetes|Kubernetes
"""
ALIASES = """
European Union|en|EU
European Union|zh|欧盟
United Nations|en|UN
China|zh|中国
Aceh|zh|亚齐
Amazon River|en|Amazon
Amazon.com|en|Amazon
Munich|en|München
Yale University|en|Yale
Burundi|en|BDI
European Union|en|the EU
Barack Obama|en|President Obama
Alfred Hitchcock|zh|阿尔弗雷德·希区柯克
Barack Obama|zh|en:Barack Obama
"""
UN = "https://pt.wikipedia.org/wiki/Organização_das_Nações_Unidas"
LINKS = {
    "pt": [("ONU", UN, 40), ("Nações Unidas", UN, 25), ("Organização das Nações Unidas", UN, 30), ("aqui", UN, 50)]
}


def _table(path, header, rows):
    path.write_text((header + rows).replace("|", "\t"), encoding="utf-8")
    return path


@pytest.fixture(scope="session")
def bridged(tmp_path_factory):
    """The folder of a language's index of the tables above."""
    folder = tmp_path_factory.mktemp("bridged")
    tables = [
        _table(folder / "titles.tsv", "en|type|languages|zh|ja|pt|ru", TITLES),
        _table(folder / "aliases.tsv", "en|language|alias", ALIASES),
    ]

    def index(code):
        if not (folder / code).exists():
            rows = "".join(
                f"\nhttps://site.test/{n}|{text}|{url}"
                for text, url, count in LINKS.get(code, ())
                for n in range(count)
            )
            links = [_table(folder / f"{code}.tsv", "source_url|anchor|target_url", rows)] if rows else []
            build_index([*tables, *links], folder / code, code, workers=1)
        return folder / code

    return index


@pytest.fixture
def translator(bridged):
    def opened(to, source="en", builtin=False, **settings):
        index = bridged((source if to == "en" else to).partition("-")[0])
        return Translator(to, Source(index=index, builtin=builtin), source_language=source, **settings)

    return opened
