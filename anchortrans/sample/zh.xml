<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="zh">
  <siteinfo>
    <sitename>示例维基</sitename>
    <dbname>zhwiki</dbname>
    <base>https://zh.wiki.example/wiki/首页</base>
    <case>first-letter</case>
    <namespaces>
      <namespace key="0" case="first-letter" />
      <namespace key="6" case="first-letter">File</namespace>
      <namespace key="10" case="first-letter">Template</namespace>
      <namespace key="14" case="first-letter">Category</namespace>
    </namespaces>
  </siteinfo>
  <page>
    <title>贝拉克·奥巴马</title><ns>0</ns>
    <revision><text xml:space="preserve">'''贝拉克·奥巴马'''（{{lang-en|Barack Obama}}）是[[美国]]第44任总统，1961年生于[[夏威夷州|夏威夷]]。他先后就读于[[哥伦比亚大学]]和[[哈佛大学]]，在[[芝加哥]]从政，2009年获得[[诺贝尔奖|诺贝尔和平奖]]。妻子是[[米歇尔·奥巴马]]，副手是[[乔·拜登]]。
[[en:Barack Obama]]</text></revision>
  </page>
  <page>
    <title>米歇尔·奥巴马</title><ns>0</ns>
    <revision><text xml:space="preserve">'''米歇尔·奥巴马'''（{{lang-en|Michelle Obama}}）是[[美国]]律师和作家，生于[[芝加哥]]，毕业于[[哈佛大学|哈佛]]法学院。她的丈夫是[[贝拉克·奥巴马]]（Barack Obama），两人在[[白宫]]住了八年。
[[en:Michelle Obama]]</text></revision>
  </page>
  <page>
    <title>乔·拜登</title><ns>0</ns>
    <revision><text xml:space="preserve">'''乔·拜登'''（{{lang-en|Joe Biden}}）是[[美国]]第46任总统。在此之前，他担任[[贝拉克·奥巴马|奥巴马]]的副总统，2021年入主[[白宫]]。
[[en:Joe Biden]]</text></revision>
  </page>
  <page>
    <title>亚伯拉罕·林肯</title><ns>0</ns>
    <revision><text xml:space="preserve">'''亚伯拉罕·林肯'''（{{lang-en|Abraham Lincoln}}）是[[美国]]第16任总统，1860年在[[芝加哥]]获得提名。[[贝拉克·奥巴马]]宣誓就职时，用的是他的圣经。
[[en:Abraham Lincoln]]</text></revision>
  </page>
  <page>
    <title>马丁·路德·金</title><ns>0</ns>
    <revision><text xml:space="preserve">'''马丁·路德·金'''（{{lang-en|Martin Luther King Jr.}}）是[[美国]]民权运动领袖，生于[[佐治亚州]]的[[亚特兰大]]。1963年，他在[[亚伯拉罕·林肯|林肯]]纪念堂前发表演说，次年获得[[诺贝尔奖|诺贝尔和平奖]]。
[[en:Martin Luther King Jr.]]</text></revision>
  </page>
  <page>
    <title>吉米·卡特</title><ns>0</ns>
    <revision><text xml:space="preserve">'''吉米·卡特'''（{{lang-en|Jimmy Carter}}）是[[美国]]第39任总统，入主[[白宫]]之前是[[佐治亚州]]州长。他和[[贝拉克·奥巴马|奥巴马总统]]都得过[[诺贝尔奖|诺贝尔和平奖]]。
[[en:Jimmy Carter]]</text></revision>
  </page>
  <page>
    <title>玛丽·居里</title><ns>0</ns>
    <revision><text xml:space="preserve">'''玛丽·居里'''（{{lang-en|Marie Curie}}）是物理学家和化学家，1867年生于[[波兰]]的[[华沙]]，后来到[[巴黎]]求学。她与丈夫[[皮埃尔·居里]]发现了钋和[[镭]]，两次获得[[诺贝尔奖]]。
[[en:Marie Curie]]</text></revision>
  </page>
  <page>
    <title>皮埃尔·居里</title><ns>0</ns>
    <revision><text xml:space="preserve">'''皮埃尔·居里'''（{{lang-en|Pierre Curie}}）是[[法国]]物理学家，任教于[[巴黎大学]]。1903年，他与妻子[[玛丽·居里]]（Marie Curie）以及{{link-en|亨利·贝克勒尔|Henri Becquerel}}同获[[诺贝尔奖|诺贝尔物理学奖]]。
[[en:Pierre Curie]]</text></revision>
  </page>
  <page>
    <title>阿尔伯特·爱因斯坦</title><ns>0</ns>
    <revision><text xml:space="preserve">'''阿尔伯特·爱因斯坦'''（{{lang-en|Albert Einstein}}）是提出相对论的物理学家，生于[[德国]]，在[[瑞士]]求学，1933年从[[柏林]]移居[[美国]]。他是[[玛丽·居里|居里夫人]]的朋友，他的理论修正了[[艾萨克·牛顿|牛顿]]的力学。
[[en:Albert Einstein]]</text></revision>
  </page>
  <page>
    <title>艾萨克·牛顿</title><ns>0</ns>
    <revision><text xml:space="preserve">'''艾萨克·牛顿'''（{{lang-en|Isaac Newton}}）是[[英国]]物理学家和数学家，在[[剑桥大学]]任教，晚年住在[[伦敦]]。他的引力理论后来由[[阿尔伯特·爱因斯坦|爱因斯坦]]推广。
[[en:Isaac Newton]]</text></revision>
  </page>
  <page>
    <title>查尔斯·达尔文</title><ns>0</ns>
    <revision><text xml:space="preserve">'''查尔斯·达尔文'''（{{lang-en|Charles Darwin}}）是[[英国]]博物学家，毕业于[[剑桥大学|剑桥]]，随小猎犬号到过[[巴西]]。他与[[亚伯拉罕·林肯]]同日出生，死后葬在[[伦敦]]，离[[艾萨克·牛顿]]的墓不远。
[[en:Charles Darwin]]</text></revision>
  </page>
  <page>
    <title>威廉·莎士比亚</title><ns>0</ns>
    <revision><text xml:space="preserve">'''威廉·莎士比亚'''（{{lang-en|William Shakespeare}}）是[[英国]]剧作家。他的剧团在[[伦敦]]演出，剧场就在[[泰晤士河]]南岸。
[[en:William Shakespeare]]</text></revision>
  </page>
  <page>
    <title>納爾遜·曼德拉</title><ns>0</ns>
    <revision><text xml:space="preserve">'''納爾遜·曼德拉'''（{{lang-en|Nelson Mandela}}）是[[南非]]首位黑人總統，1993年獲得[[诺贝尔奖|諾貝爾和平獎]]。2013年，[[貝拉克·奧巴馬|歐巴馬]]在他的追悼會上致詞。他的銅像立在[[倫敦]]的國會廣場。
[[en:Nelson Mandela]]</text></revision>
  </page>
  <page>
    <title>安格拉·默克尔</title><ns>0</ns>
    <revision><text xml:space="preserve">'''安格拉·默克尔'''（{{lang-en|Angela Merkel}}）在2005年至2021年间担任[[德国]]总理，从政前在[[柏林]]做研究。她曾在[[白宫]]接受[[奥巴马]]颁发的勋章。
[[en:Angela Merkel]]</text></revision>
  </page>
  <page>
    <title>迪迪埃·德罗巴</title><ns>0</ns>
    <revision><text xml:space="preserve">'''迪迪埃·德罗巴'''（{{lang-en|Didier Drogba}}）是[[科特迪瓦]]足球运动员，生于[[阿比让]]，在[[法国]]长大，后来为[[伦敦]]的切尔西队效力。
[[en:Didier Drogba]]</text></revision>
  </page>
  <page>
    <title>川端康成</title><ns>0</ns>
    <revision><text xml:space="preserve">'''川端康成'''（{{lang-en|Yasunari Kawabata}}）是[[日本]]小说家，毕业于[[东京大学]]，1968年获得[[诺贝尔奖|诺贝尔文学奖]]。
[[en:Yasunari Kawabata]]</text></revision>
  </page>
  <page>
    <title>美国</title><ns>0</ns>
    <revision><text xml:space="preserve">'''美国'''（{{lang-en|United States}}）是北美洲的联邦国家，最大的城市是[[纽约]]，五十个州包括[[佐治亚州]]和[[夏威夷州]]。历任总统有[[亚伯拉罕·林肯]]、[[吉米·卡特]]、[[贝拉克·奥巴马]]和[[乔·拜登]]。总统官邸的介绍请[[白宫|点击这里]]。
[[en:United States]]</text></revision>
  </page>
  <page>
    <title>英国</title><ns>0</ns>
    <revision><text xml:space="preserve">'''英国'''（{{lang-en|United Kingdom}}）是欧洲的岛国，首都是[[伦敦]]，与[[法国]]隔海相望。[[威廉·莎士比亚]]、[[艾萨克·牛顿]]和[[查尔斯·达尔文]]都生于此。高等教育[[剑桥大学|详见此处]]。
[[en:United Kingdom]]</text></revision>
  </page>
  <page>
    <title>法国</title><ns>0</ns>
    <revision><text xml:space="preserve">'''法国'''（{{lang-en|France}}）是西欧国家，首都是[[巴黎]]，邻国有[[德国]]和[[瑞士]]。它是[[欧洲联盟]]的创始国之一，曾统治[[科特迪瓦]]。
[[en:France]]</text></revision>
  </page>
  <page>
    <title>德国</title><ns>0</ns>
    <revision><text xml:space="preserve">'''德国'''（{{lang-en|Germany}}）是中欧国家，首都是[[柏林]]，东邻[[波兰]]，西邻[[法国]]，是[[欧洲联盟|欧盟]]成员。[[安格拉·默克尔]]是第一位女总理。
[[en:Germany]]</text></revision>
  </page>
  <page>
    <title>波兰</title><ns>0</ns>
    <revision><text xml:space="preserve">'''波兰'''（{{lang-en|Poland}}）是中欧国家，首都是[[华沙]]，西邻[[德国]]，2004年加入[[欧盟]]。[[玛丽·居里]]用祖国的名字为钋命名。
[[en:Poland]]</text></revision>
  </page>
  <page>
    <title>瑞士</title><ns>0</ns>
    <revision><text xml:space="preserve">'''瑞士'''（{{lang-en|Switzerland}}）是欧洲的内陆国，邻近[[法国]]和[[德国]]，2002年才加入[[联合国]]。[[阿尔伯特·爱因斯坦]]曾在它的专利局工作。[[世界卫生组织]]设在[[日内瓦]]。
[[en:Switzerland]]</text></revision>
  </page>
  <page>
    <title>日本</title><ns>0</ns>
    <revision><text xml:space="preserve">'''日本'''（{{lang-en|Japan}}）是东亚的岛国，首都是[[东京]]，最早的国立大学是[[东京大学]]。[[川端康成]]是该国第一位诺贝尔文学奖得主。2016年，[[奥巴马]]访问了广岛。
[[en:Japan]]</text></revision>
  </page>
  <page>
    <title>巴西</title><ns>0</ns>
    <revision><text xml:space="preserve">'''巴西'''（{{lang-en|Brazil}}）是南美洲最大的国家，曾是[[葡萄牙]]的殖民地，也是[[联合国]]的创始会员国。[[查尔斯·达尔文|达尔文]]在1832年到过这里。
[[en:Brazil]]</text></revision>
  </page>
  <page>
    <title>葡萄牙</title><ns>0</ns>
    <revision><text xml:space="preserve">'''葡萄牙'''（{{lang-en|Portugal}}）是[[欧洲联盟]]成员，首都是[[里斯本]]。它与[[英国]]结盟已有六百多年，与[[巴西]]使用同一种语言。
[[en:Portugal]]</text></revision>
  </page>
  <page>
    <title>南非</title><ns>0</ns>
    <revision><text xml:space="preserve">'''南非'''（{{lang-en|South Africa}}）位於非洲南端，曾受[[英國]]統治。[[納爾遜·曼德拉]]在1994年當選總統。[[贝拉克·奥巴马|歐巴馬]]曾參觀關押[[納爾遜·曼德拉|曼德拉]]的監獄。
[[en:South Africa]]</text></revision>
  </page>
  <page>
    <title>科特迪瓦</title><ns>0</ns>
    <revision><text xml:space="preserve">'''科特迪瓦'''（{{lang-en|Ivory Coast}}）是西非国家，东邻[[加纳]]，1960年脱离[[法国]]独立。最大的城市是[[阿比让]]，最有名的球员是[[迪迪埃·德罗巴]]。
[[en:Ivory Coast]]</text></revision>
  </page>
  <page>
    <title>加納</title><ns>0</ns>
    <revision><text xml:space="preserve">'''加納'''（{{lang-en|Ghana}}）是西非國家，1957年脫離[[英國]]獨立。它和西邊的[[象牙海岸]]（Ivory Coast）都盛產可可。[[貝拉克·奧巴馬|歐巴馬]]在2009年到訪。
[[en:Ghana]]</text></revision>
  </page>
  <page>
    <title>格鲁吉亚</title><ns>0</ns>
    <revision><text xml:space="preserve">'''格鲁吉亚'''（{{lang-en|Georgia}}）是高加索地区的国家（country），首都是[[第比利斯]]，1992年加入[[联合国]]。英文同名的地方见[[乔治亚]]。
[[en:Georgia (country)]]</text></revision>
  </page>
  <page>
    <title>佐治亚州</title><ns>0</ns>
    <revision><text xml:space="preserve">'''佐治亚州'''（{{lang-en|Georgia}}）是[[美国]]东南部的一个州（state），首府是[[亚特兰大]]。[[吉米·卡特|卡特]]和[[马丁·路德·金]]都生于此。它与国家[[格鲁吉亚]]没有关系。
[[en:Georgia (U.S. state)]]</text></revision>
  </page>
  <page>
    <title>乔治亚</title><ns>0</ns>
    <revision><text xml:space="preserve">'''乔治亚'''（Georgia）可以指：
* [[格鲁吉亚]]，高加索地区的国家
* [[佐治亚州]]，[[美国]]的一个州
__DISAMBIG__
[[en:Georgia]]</text></revision>
  </page>
  <page>
    <title>夏威夷州</title><ns>0</ns>
    <revision><text xml:space="preserve">'''夏威夷州'''（{{lang-en|Hawaii}}）是[[美国]]位于太平洋上的一个州，许多居民的祖先来自[[日本]]。[[贝拉克·奥巴马|-{zh-cn:奥巴马;zh-tw:歐巴馬}-]]生于它的首府。
[[en:Hawaii]]</text></revision>
  </page>
  <page>
    <title>伦敦</title><ns>0</ns>
    <revision><text xml:space="preserve">'''伦敦'''（{{lang-en|London}}）是[[英国]]的首都，[[泰晤士河]]穿城而过，有火车直达[[巴黎]]。[[威廉·莎士比亚|莎士比亚]]在这里写作。
== 交通 ==
伦敦地铁在1863年通车。
[[Category:首都]]
[[en:London]]</text></revision>
  </page>
  <page>
    <title>巴黎</title><ns>0</ns>
    <revision><text xml:space="preserve">'''巴黎'''（{{lang-en|Paris}}）是[[法国]]的首都，[[巴黎大学]]的所在地。[[玛丽·居里|玛丽•居里]]和[[皮埃尔·居里]]葬在这里的先贤祠。从这里到[[伦敦]]（London）坐火车只要两个多小时。
[[Category:首都]]
[[en:Paris]]</text></revision>
  </page>
  <page>
    <title>柏林</title><ns>0</ns>
    <revision><text xml:space="preserve">'''柏林'''（{{lang-en|Berlin}}）是[[德国]]的首都。[[阿尔伯特·爱因斯坦]]在这里工作了近二十年。2013年，[[安格拉·默克尔|默克尔]]在这里接待了[[贝拉克·奥巴马|奥巴马]]。
[[Category:首都]]
[[en:Berlin]]</text></revision>
  </page>
  <page>
    <title>華沙</title><ns>0</ns>
    <revision><text xml:space="preserve">'''華沙'''（{{lang-en|Warsaw}}）是[[波蘭]]的首都。[[玛丽·居里|瑪麗·居禮]]的故居如今是博物館，生平請[[玛丽·居里|按這裡]]。
[[Category:首都]]
[[en:Warsaw]]</text></revision>
  </page>
  <page>
    <title>里斯本</title><ns>0</ns>
    <revision><text xml:space="preserve">'''里斯本'''（{{lang-en|Lisbon}}）是[[葡萄牙]]的首都。2007年，[[欧洲联盟|欧盟]]各国在这里签署条约，[[安格拉·默克尔]]代表[[德国]]出席。
[[Category:首都]]
[[en:Lisbon]]</text></revision>
  </page>
  <page>
    <title>日内瓦</title><ns>0</ns>
    <revision><text xml:space="preserve">'''日内瓦'''（{{lang-en|Geneva}}）是[[瑞士]]西部的城市，紧邻[[法国]]。[[联合国]]在这里设有办事处，[[世界卫生组织|世卫组织]]的总部也在这里。
[[en:Geneva]]</text></revision>
  </page>
  <page>
    <title>东京</title><ns>0</ns>
    <revision><text xml:space="preserve">'''东京'''（{{lang-en|Tokyo}}）是[[日本]]的首都，与[[纽约]]、[[伦敦]]同为金融中心。[[东京大学]]（University of Tokyo）的主校区在文京区。
[[Category:首都]]
[[en:Tokyo]]</text></revision>
  </page>
  <page>
    <title>纽约</title><ns>0</ns>
    <revision><text xml:space="preserve">'''纽约'''（{{lang-en|New York City}}）是[[美国]]人口最多的城市，[[联合国]]总部和[[哥伦比亚大学]]都在这里。第三大城市的介绍请[[芝加哥|点击这里]]。
[[en:New York City]]</text></revision>
  </page>
  <page>
    <title>芝加哥</title><ns>0</ns>
    <revision><text xml:space="preserve">'''芝加哥'''（{{lang-en|Chicago}}）是[[美国]]中西部最大的城市，与[[华沙]]是姐妹城市。[[贝拉克·奥巴马]]曾在这里教书，并认识了[[米歇尔·奥巴马|米歇尔]]。
[[en:Chicago]]</text></revision>
  </page>
  <page>
    <title>亚特兰大</title><ns>0</ns>
    <revision><text xml:space="preserve">'''亚特兰大'''（{{lang-en|Atlanta}}）是[[美国]][[佐治亚州]]的首府，[[马丁·路德·金]]的故乡，也是[[吉米·卡特]]图书馆的所在地。它与[[格鲁吉亚]]的[[第比利斯]]是姐妹城市。
[[en:Atlanta]]</text></revision>
  </page>
  <page>
    <title>第比利斯</title><ns>0</ns>
    <revision><text xml:space="preserve">'''第比利斯'''（{{lang-en|Tbilisi}}）是[[格鲁吉亚]]的首都，与[[亚特兰大]]是姐妹城市。2009年，[[乔·拜登|拜登]]访问了这里。
[[Category:首都]]
[[en:Tbilisi]]</text></revision>
  </page>
  <page>
    <title>阿比让</title><ns>0</ns>
    <revision><text xml:space="preserve">'''阿比让'''（{{lang-en|Abidjan}}）是[[科特迪瓦]]最大的城市和港口，有公路通往[[加纳]]。[[迪迪埃·德罗巴|德罗巴]]生于此。
[[en:Abidjan]]</text></revision>
  </page>
  <page>
    <title>泰晤士河</title><ns>0</ns>
    <revision><text xml:space="preserve">'''泰晤士河'''（{{lang-en|River Thames}}）是[[英国]]南部的河流，流经[[伦敦]]后注入北海。[[剑桥大学]]每年在河上参加赛艇比赛。两岸的名胜请[[伦敦|点击这里]]。
[[en:River Thames]]</text></revision>
  </page>
  <page>
    <title>白宫</title><ns>0</ns>
    <revision><text xml:space="preserve">'''白宫'''（{{lang-en|White House}}）是[[美国]]总统的官邸。[[亚伯拉罕·林肯|林肯]]、[[贝拉克·奥巴马|奥巴马]]和[[乔·拜登|拜登]]都在这里住过，[[米歇尔·奥巴马]]在南草坪开辟了菜园。第44任总统的生平请[[贝拉克·奥巴马|点击这里]]。
[[en:White House]]</text></revision>
  </page>
  <page>
    <title>东京大学</title><ns>0</ns>
    <revision><text xml:space="preserve">'''东京大学'''（{{lang-en|University of Tokyo}}）是[[日本]]的国立大学，1877年创立于[[东京]]。校友[[川端康成]]得过[[诺贝尔奖]]。
[[en:University of Tokyo]]</text></revision>
  </page>
  <page>
    <title>哈佛大学</title><ns>0</ns>
    <revision><text xml:space="preserve">'''哈佛大学'''（{{lang-en|Harvard University}}）是[[美国]]最早的大学，得名于一位[[剑桥大学]]的毕业生。校友有[[贝拉克·奥巴马]]和[[米歇尔·奥巴马]]。
[[en:Harvard University]]</text></revision>
  </page>
  <page>
    <title>哥伦比亚大学</title><ns>0</ns>
    <revision><text xml:space="preserve">'''哥伦比亚大学'''（{{lang-en|Columbia University}}）位于[[纽约]]，与[[哈佛大学]]同属常春藤联盟。[[Barack Obama]]在1983年毕业于此。
[[en:Columbia University]]</text></revision>
  </page>
  <page>
    <title>劍橋大學</title><ns>0</ns>
    <revision><text xml:space="preserve">'''劍橋大學'''（{{lang-en|University of Cambridge}}）是[[英國]]的大學，位於[[倫敦]]以北，校友有[[艾萨克·牛顿|牛頓]]和[[查尔斯·达尔文|達爾文]]。它與[[東京大學]]同屬國際研究型大學聯盟。
[[en:University of Cambridge]]</text></revision>
  </page>
  <page>
    <title>巴黎大学</title><ns>0</ns>
    <revision><text xml:space="preserve">'''巴黎大学'''（{{lang-en|University of Paris}}）是[[法国]]最早的大学，位于[[巴黎]]。[[玛丽·居里]]接替[[皮埃尔·居里]]的教席，成为它的第一位女教授。
[[en:University of Paris]]</text></revision>
  </page>
  <page>
    <title>联合国</title><ns>0</ns>
    <revision><text xml:space="preserve">'''联合国'''（{{lang-en|United Nations}}）成立于1945年，总部在[[纽约]]，第一届大会在[[伦敦]]召开。[[世界卫生组织]]是它的专门机构。它曾向[[科特迪瓦]]和[[格鲁吉亚]]派出维和人员。
[[en:United Nations]]</text></revision>
  </page>
  <page>
    <title>世界卫生组织</title><ns>0</ns>
    <revision><text xml:space="preserve">'''世界卫生组织'''（{{lang-en|World Health Organization}}）是[[联合国]]主管公共卫生的机构，1948年成立，总部在[[瑞士]]的[[日内瓦]]。
[[en:World Health Organization]]</text></revision>
  </page>
  <page>
    <title>欧洲联盟</title><ns>0</ns>
    <revision><text xml:space="preserve">'''欧洲联盟'''（{{lang-en|European Union}}）的成员有[[法国]]、[[德国]]、[[波兰]]和[[葡萄牙]]等国，[[英国]]已在2020年退出。它的一部基本条约签署于[[里斯本]]。
[[en:European Union]]</text></revision>
  </page>
  <page>
    <title>诺贝尔奖</title><ns>0</ns>
    <revision><text xml:space="preserve">'''诺贝尔奖'''（{{lang-en|Nobel Prize}}）按照{{link-en|阿尔弗雷德·诺贝尔|Alfred Nobel}}的遗嘱设立。得主有[[玛丽·居里]]、[[阿尔伯特·爱因斯坦]]、[[川端康成]]、[[纳尔逊·曼德拉]]和[[贝拉克·奥巴马]]，[[联合国]]和[[欧洲联盟]]也得过和平奖。
[[en:Nobel Prize]]</text></revision>
  </page>
  <page>
    <title>镭</title><ns>0</ns>
    <revision><text xml:space="preserve">'''镭'''（{{lang-en|Radium}}）是一种放射性元素，1898年由[[玛丽·居里]]和[[皮埃尔·居里]]在[[巴黎]]发现。发现者的故事请[[居里夫人|点击这里]]。
[[en:Radium]]</text></revision>
  </page>
  <page>
    <title>奥巴马</title><ns>0</ns><redirect title="贝拉克·奥巴马" />
    <revision><text xml:space="preserve">#REDIRECT [[贝拉克·奥巴马]]</text></revision>
  </page>
  <page>
    <title>歐巴馬</title><ns>0</ns><redirect title="贝拉克·奥巴马" />
    <revision><text xml:space="preserve">#REDIRECT [[贝拉克·奥巴马]]</text></revision>
  </page>
  <page>
    <title>Barack Obama</title><ns>0</ns><redirect title="贝拉克·奥巴马" />
    <revision><text xml:space="preserve">#REDIRECT [[贝拉克·奥巴马]]</text></revision>
  </page>
  <page>
    <title>居里夫人</title><ns>0</ns><redirect title="玛丽·居里" />
    <revision><text xml:space="preserve">#REDIRECT [[玛丽·居里]]</text></revision>
  </page>
  <page>
    <title>爱因斯坦</title><ns>0</ns><redirect title="阿尔伯特·爱因斯坦" />
    <revision><text xml:space="preserve">#REDIRECT [[阿尔伯特·爱因斯坦]]</text></revision>
  </page>
  <page>
    <title>象牙海岸</title><ns>0</ns><redirect title="科特迪瓦" />
    <revision><text xml:space="preserve">#REDIRECT [[科特迪瓦]]</text></revision>
  </page>
  <page>
    <title>欧盟</title><ns>0</ns><redirect title="欧洲联盟" />
    <revision><text xml:space="preserve">#REDIRECT [[欧洲联盟]]</text></revision>
  </page>
  <page>
    <title>东大</title><ns>0</ns><redirect title="东京大学" />
    <revision><text xml:space="preserve">#REDIRECT [[东京大学]]</text></revision>
  </page>
  <page>
    <title>美利坚合众国</title><ns>0</ns><redirect title="美国" />
    <revision><text xml:space="preserve">#REDIRECT [[美国]]</text></revision>
  </page>
  <page>
    <title>伦敦地铁</title><ns>0</ns><redirect title="伦敦" />
    <revision><text xml:space="preserve">#REDIRECT [[伦敦#交通]]</text></revision>
  </page>
</mediawiki>
