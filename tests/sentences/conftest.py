import pytest

from anchortrans import Annotator, Source, Translator
from anchortrans.index import build_index

TITLES = """
en|type|languages|ja|de
The Murders in the Rue Morgue||35|モルグ街の殺人|Der Doppelmord in der Rue Morgue
Midsomer Murders||30|バーナビー警部|Inspector Barnaby
Morgue||30|霊安室|Leichenhalle
Edgar Allan Poe|PER|130|エドガー・アラン・ポー|Edgar Allan Poe
Angela Merkel|PER|130|アンゲラ・メルケル|Angela Merkel
Tom Hanks|PER|100|トム・ハンクス|Tom Hanks
Up (2009 film)||60|カールじいさんの空飛ぶ家|Oben (Film)
It (novel)||35|IT-イット-|Es (Roman)
Dune (novel)||45|デューン砂の惑星 (小説)|Der Wüstenplanet (Roman)
Dune (1984 film)||35|デューン/砂の惑星 (映画)|Dune – Der Film
Dune||70|砂丘|Düne
Make Room! Make Room!||15|人間がいっぱい|New York 1999
Permanent Record||10|パーマネント・レコード|Permanent Record
Mikhail Speransky||20|ミハイル・スペランスキー|Michail Michailowitsch Speranski
Mamma Mia! (film)||40|マンマ・ミーア!|Mamma Mia! (Film)
History of the World, Part I||20|メル・ブルックス/珍説世界史PARTI|Die verrückte Geschichte der Welt
Gone with the Wind (novel)||60|風と共に去りぬ|Vom Winde verweht
Battle of Waterloo||80|ワーテルローの戦い|Schlacht bei Waterloo
Waterloo, Belgium|LOC|50|ワーテルロー|Waterloo (Belgien)
Sichuan pepper||22|花椒|Szechuanpfeffer
coat of arms of Tuvalu||20|ツバルの国章|Wappen Tuvalus
mayor of Paris||10|パリ市長|Bürgermeister von Paris
river Tay|LOC|25|テイ川|Tay
neem oil||15|ニーム油|Niemöl
mashed potato||30|マッシュポテト|Kartoffelpüree
Film||160|映画|Film
Away (2019 film)||10|アウェイ|Away
Tuvalu|LOC|190|ツバル|Tuvalu
Paris|LOC|230|パリ|Paris
New York City|LOC|200|ニューヨーク|New York City
York|LOC|90|ヨーク|York
Rugby, Warwickshire|LOC|28|ラグビー|Rugby
British Columbia|LOC|69|ブリティッシュコロンビア州|British Columbia
The Force||30|フォース|Die Macht
Munich|LOC|140|ミュンヘン|München
Bank of England|ORG|50|イングランド銀行|Bank von England
Bank of Japan|ORG|35|日本銀行|Bank von Japan
"""
ALIASES = """
en|language|alias
Tuvalu|en|TV
British Columbia|en|BC
Midsomer Murders|en|Murders
New York City|en|New York
Bank of Japan|ja|日銀
"""
LINKS = """
source_url|anchor|target_url
https://ja.wikipedia.org/wiki/A|国際平和ビューロー|https://ja.wikipedia.org/wiki/国際平和ビューロー
https://ja.wikipedia.org/wiki/B|国際平和ビューロー|https://ja.wikipedia.org/wiki/国際平和ビューロー
https://ja.wikipedia.org/wiki/A|東京都立大学|https://ja.wikipedia.org/wiki/東京都立大学
"""


@pytest.fixture(scope="session")
def index(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sentences")
    for name, table in (("titles", TITLES), ("aliases", ALIASES), ("links", LINKS)):
        (folder / f"{name}.tsv").write_text(table.lstrip().replace("|", "\t"), encoding="utf-8")
    build_index(sorted(folder.glob("*.tsv")), folder / "index", "ja", workers=1)
    return folder / "index"


@pytest.fixture(scope="session")
def translator(index):
    with Translator("ja", Source(index=index)) as translator:
        yield translator


@pytest.fixture(scope="session")
def annotator(translator):
    with Annotator(translator) as annotator:
        yield annotator
