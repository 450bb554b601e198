<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="pt">
  <siteinfo>
    <sitename>Wiki de exemplo</sitename>
    <dbname>ptwiki</dbname>
    <base>https://pt.wiki.example/wiki/Página_principal</base>
    <case>first-letter</case>
    <namespaces>
      <namespace key="0" case="first-letter" />
      <namespace key="6" case="first-letter">Ficheiro</namespace>
      <namespace key="10" case="first-letter">Predefinição</namespace>
      <namespace key="14" case="first-letter">Categoria</namespace>
    </namespaces>
  </siteinfo>
  <page>
    <title>Barack Obama</title><ns>0</ns>
    <revision><text xml:space="preserve">'''Barack Obama''' foi o 44.º presidente dos [[Estados Unidos]]. Nasceu no [[Havaí]], estudou na [[Universidade Harvard]] e fez carreira em [[Chicago]]. É casado com [[Michelle Obama]] e recebeu o [[Prémio Nobel|Nobel da Paz]] em 2009.
[[en:Barack Obama]]</text></revision>
  </page>
  <page>
    <title>Michelle Obama</title><ns>0</ns>
    <revision><text xml:space="preserve">'''Michelle Obama''' é uma advogada e escritora de [[Chicago]], formada em [[Universidade Harvard|Harvard]]. Viveu oito anos na [[Casa Branca]] com o marido, [[Barack Obama]].
[[en:Michelle Obama]]</text></revision>
  </page>
  <page>
    <title>Jimmy Carter</title><ns>0</ns>
    <revision><text xml:space="preserve">'''Jimmy Carter''' governou a [[Geórgia (Estados Unidos)|Geórgia]] antes de chegar à [[Casa Branca]]. Tal como [[Barack Obama|Obama]], presidiu aos [[Estados Unidos]] e ganhou o [[Prémio Nobel]].
[[en:Jimmy Carter]]</text></revision>
  </page>
  <page>
    <title>Marie Curie</title><ns>0</ns>
    <revision><text xml:space="preserve">'''Marie Curie''' foi uma física e química nascida em [[Varsóvia]], na [[Polónia]]. Trabalhou em [[Paris]] com o marido, [[Pierre Curie]], e recebeu duas vezes o [[Prémio Nobel]].
[[en:Marie Curie]]</text></revision>
  </page>
  <page>
    <title>Pierre Curie</title><ns>0</ns>
    <revision><text xml:space="preserve">'''Pierre Curie''' foi um físico da [[França]], professor na [[Universidade de Paris]]. Descobriu o rádio com [[Marie Curie]], com quem partilhou o [[Prémio Nobel|Nobel de Física]].
[[en:Pierre Curie]]</text></revision>
  </page>
  <page>
    <title>Albert Einstein</title><ns>0</ns>
    <revision><text xml:space="preserve">'''Albert Einstein''' criou a teoria da relatividade. Nasceu na [[Alemanha]], estudou na [[Suíça]] e trocou [[Berlim]] pelos [[EUA]] em 1933. Era amigo de [[Marie Curie|Madame Curie]] e admirava [[Isaac Newton|Newton]].
[[en:Albert Einstein]]</text></revision>
  </page>
  <page>
    <title>Isaac Newton</title><ns>0</ns>
    <revision><text xml:space="preserve">'''Isaac Newton''' foi um físico e matemático, professor na [[Universidade de Cambridge]], que morreu em [[Londres]]. Explicou o movimento dos planetas que [[Nicolau Copérnico]] pusera à volta do Sol.
[[en:Isaac Newton]]</text></revision>
  </page>
  <page>
    <title>Nicolau Copérnico</title><ns>0</ns>
    <revision><text xml:space="preserve">'''Nicolau Copérnico''' ({{lang-en|Nicolaus Copernicus}}) foi um astrónomo da [[Polónia]]. Tem uma estátua em [[Varsóvia]], e a sua obra abriu caminho a [[Isaac Newton]].
[[en:Nicolaus Copernicus]]</text></revision>
  </page>
  <page>
    <title>Cristóvão Colombo</title><ns>0</ns>
    <revision><text xml:space="preserve">'''Cristóvão Colombo''' ({{lang-en|Christopher Columbus}}) foi um navegador genovês. Viveu em [[Lisboa]] e propôs a sua viagem a [[Portugal]] antes de chegar à América, em 1492, anos antes de [[Fernão de Magalhães]] partir.
[[en:Christopher Columbus]]</text></revision>
  </page>
  <page>
    <title>Fernão de Magalhães</title><ns>0</ns>
    <revision><text xml:space="preserve">'''Fernão de Magalhães''' ({{lang-en|Ferdinand Magellan}}) foi um navegador de [[Portugal]]. Como [[Cristóvão Colombo|Colombo]], navegou para oeste, e fez escala no [[Brasil]] em 1519.
[[en:Ferdinand Magellan]]</text></revision>
  </page>
  <page>
    <title>Joana d'Arc</title><ns>0</ns>
    <revision><text xml:space="preserve">'''Joana d'Arc''' ({{lang-en|Joan of Arc}}) comandou tropas da [[França]] na Guerra dos Cem Anos. Foi ferida às portas de [[Paris]] e é personagem de [[William Shakespeare]].
[[en:Joan of Arc]]</text></revision>
  </page>
  <page>
    <title>William Shakespeare</title><ns>0</ns>
    <revision><text xml:space="preserve">'''William Shakespeare''' foi um dramaturgo inglês. A sua companhia atuava em [[Londres]], junto ao [[rio Tâmisa]]. Pôs [[Joana d'Arc]] em cena numa das primeiras peças.
[[en:William Shakespeare]]</text></revision>
  </page>
  <page>
    <title>Nelson Mandela</title><ns>0</ns>
    <revision><text xml:space="preserve">'''Nelson Mandela''' presidiu à [[África do Sul]] e recebeu o [[Prémio Nobel]] em 1993. Tem uma estátua em [[Londres]]. [[Barack Obama]] discursou na sua homenagem fúnebre.
[[en:Nelson Mandela]]</text></revision>
  </page>
  <page>
    <title>Didier Drogba</title><ns>0</ns>
    <revision><text xml:space="preserve">'''Didier Drogba''' é um antigo futebolista da [[Costa do Marfim]]. Nasceu em [[Abidjã]], cresceu na [[França]] e jogou no Chelsea, de [[Londres]].
[[en:Didier Drogba]]</text></revision>
  </page>
  <page>
    <title>Yasunari Kawabata</title><ns>0</ns>
    <revision><text xml:space="preserve">'''Yasunari Kawabata''' foi um romancista do [[Japão]], formado na [[Universidade de Tóquio]]. Recebeu o [[Prémio Nobel|Nobel de Literatura]] em 1968.
[[en:Yasunari Kawabata]]</text></revision>
  </page>
  <page>
    <title>Estados Unidos</title><ns>0</ns>
    <revision><text xml:space="preserve">Os '''Estados Unidos''' ({{lang-en|United States}}) são uma federação de cinquenta estados, entre eles a [[Geórgia (Estados Unidos)|Geórgia]] e o [[Havaí]]. A maior cidade é [[Nova Iorque]]. Foram presidentes [[Jimmy Carter]] e [[Barack Obama]]. Sobre a residência oficial, [[Casa Branca|clique aqui]].
[[en:United States]]</text></revision>
  </page>
  <page>
    <title>Reino Unido</title><ns>0</ns>
    <revision><text xml:space="preserve">O '''Reino Unido''' ({{lang-en|United Kingdom}}) é um país europeu com capital em [[Londres]], separado da [[França]] por um canal. Ali nasceram [[William Shakespeare|Shakespeare]] e [[Isaac Newton]]. [[Universidade de Cambridge|Saiba mais]] sobre o ensino.
[[en:United Kingdom]]</text></revision>
  </page>
  <page>
    <title>França</title><ns>0</ns>
    <revision><text xml:space="preserve">A '''França''' ({{lang-en|France}}) tem capital em [[Paris]] e faz fronteira com a [[Alemanha]] e a [[Suíça]]. É fundadora da [[União Europeia]] e governou a [[Costa do Marfim]]. A sua heroína nacional é [[Joana d'Arc]].
[[en:France]]</text></revision>
  </page>
  <page>
    <title>Alemanha</title><ns>0</ns>
    <revision><text xml:space="preserve">A '''Alemanha''' ({{lang-en|Germany}}) fica entre a [[França]] e a [[Polónia]], e tem capital em [[Berlim]]. É o país mais populoso da [[União Europeia|UE]] e a terra natal de [[Albert Einstein]].
[[en:Germany]]</text></revision>
  </page>
  <page>
    <title>Polónia</title><ns>0</ns>
    <revision><text xml:space="preserve">A '''Polónia''' ({{lang-en|Poland}}) é vizinha da [[Alemanha]] e membro da [[União Europeia]], com capital em [[Varsóvia]]. É a terra de [[Nicolau Copérnico]] e de [[Marie Curie]].
[[en:Poland]]</text></revision>
  </page>
  <page>
    <title>Suíça</title><ns>0</ns>
    <revision><text xml:space="preserve">A '''Suíça''' ({{lang-en|Switzerland}}) é um país alpino, vizinho da [[França]] e da [[Alemanha]], que só entrou na [[ONU]] em 2002. [[Albert Einstein|Einstein]] trabalhou no seu registo de patentes. A segunda cidade é [[Genebra]].
[[en:Switzerland]]</text></revision>
  </page>
  <page>
    <title>Japão</title><ns>0</ns>
    <revision><text xml:space="preserve">O '''Japão''' ({{lang-en|Japan}}) é um arquipélago da Ásia com capital em [[Tóquio]]. Os navegadores de [[Portugal]] chegaram lá em 1543. [[Yasunari Kawabata]] estudou na sua universidade nacional mais antiga, a [[Universidade de Tóquio]].
[[en:Japan]]</text></revision>
  </page>
  <page>
    <title>Brasil</title><ns>0</ns>
    <revision><text xml:space="preserve">O '''Brasil''' ({{lang-en|Brazil}}) é o maior país da América do Sul e foi colónia de [[Portugal]]. Recebeu muitos imigrantes do [[Japão]], da [[Alemanha]] e da [[Polónia|Polônia]], e é fundador das [[Nações Unidas]].
[[en:Brazil]]</text></revision>
  </page>
  <page>
    <title>Portugal</title><ns>0</ns>
    <revision><text xml:space="preserve">'''Portugal''' é um país da [[União Europeia]] com capital em [[Lisboa]], antigo aliado do [[Reino Unido]]. Partilha a língua com o [[Brasil]] e é a terra de [[Fernão de Magalhães]].
[[en:Portugal]]</text></revision>
  </page>
  <page>
    <title>África do Sul</title><ns>0</ns>
    <revision><text xml:space="preserve">A '''África do Sul''' ({{lang-en|South Africa}}) fez parte do império do [[Reino Unido]]. Elegeu [[Nelson Mandela]] em 1994. O [[Barack Obama|presidente Obama]] visitou a prisão onde [[Nelson Mandela|Mandela]] esteve.
[[en:South Africa]]</text></revision>
  </page>
  <page>
    <title>Costa do Marfim</title><ns>0</ns>
    <revision><text xml:space="preserve">A '''Costa do Marfim''' ({{lang-en|Ivory Coast}}) é um país da África Ocidental, vizinho do [[Gana]] e independente da [[França]] desde 1960. A maior cidade é [[Abidjã]], onde nasceu [[Didier Drogba]].
[[en:Ivory Coast]]</text></revision>
  </page>
  <page>
    <title>Gana</title><ns>0</ns>
    <revision><text xml:space="preserve">O '''Gana''' ({{lang-en|Ghana}}) tornou-se independente do [[Reino Unido]] em 1957. Com a vizinha [[Costa do Marfim]] (Ivory Coast), produz grande parte do cacau do mundo. [[Obama]] visitou-o em 2009.
[[en:Ghana]]</text></revision>
  </page>
  <page>
    <title>Geórgia (país)</title><ns>0</ns>
    <revision><text xml:space="preserve">A '''Geórgia''' ({{lang-en|Georgia}}) é um país (country) do Cáucaso, com capital em [[Tiblíssi]], membro das [[Nações Unidas]] desde 1992. Para outros sentidos, [[Geórgia|veja aqui]].
[[en:Georgia (country)]]</text></revision>
  </page>
  <page>
    <title>Geórgia (Estados Unidos)</title><ns>0</ns>
    <revision><text xml:space="preserve">A '''Geórgia''' ({{lang-en|Georgia}}) é um estado (state) do sudeste dos [[Estados Unidos]], com capital em [[Atlanta]]. É a terra de [[Jimmy Carter]]. Não deve ser confundida com a [[Geórgia (país)|Geórgia]] do Cáucaso.
[[en:Georgia (U.S. state)]]</text></revision>
  </page>
  <page>
    <title>Geórgia</title><ns>0</ns>
    <revision><text xml:space="preserve">'''Geórgia''' (Georgia) pode ser:
* a [[Geórgia (país)|Geórgia]], um país do Cáucaso
* a [[Geórgia (Estados Unidos)|Geórgia]], um estado dos [[Estados Unidos]]
__DISAMBIG__
[[en:Georgia]]</text></revision>
  </page>
  <page>
    <title>Havaí</title><ns>0</ns>
    <revision><text xml:space="preserve">O '''Havaí''' ({{lang-en|Hawaii}}) é um estado dos [[Estados Unidos]] no Pacífico, com muitos descendentes de imigrantes do [[Japão]] e de [[Portugal]]. [[Barack Obama]] nasceu na sua capital.
[[en:Hawaii]]</text></revision>
  </page>
  <page>
    <title>Londres</title><ns>0</ns>
    <revision><text xml:space="preserve">'''Londres''' ({{lang-en|London}}) é a capital do [[Reino Unido]], nas margens do [[Rio Tâmisa|Tâmisa]]. Ali escreveu [[William Shakespeare]].
== Transportes ==
O metropolitano abriu em 1863, e há comboios diretos para [[Paris]].
[[Categoria:Capitais]]
[[en:London]]</text></revision>
  </page>
  <page>
    <title>Paris</title><ns>0</ns>
    <revision><text xml:space="preserve">'''Paris''' é a capital da [[França]] e a sede da antiga [[Universidade de Paris]]. [[Marie Curie]] e [[Pierre Curie]] repousam no seu Panteão. Fica a pouco mais de duas horas de [[Londres]] (London).
[[Categoria:Capitais]]
[[en:Paris]]</text></revision>
  </page>
  <page>
    <title>Berlim</title><ns>0</ns>
    <revision><text xml:space="preserve">'''Berlim''' ({{lang-en|Berlin}}) é a capital da [[Alemanha]], onde [[Albert Einstein]] trabalhou quase vinte anos. É cidade-irmã de [[Varsóvia]], de [[Tóquio]] e de [[Londres]].
[[Categoria:Capitais]]
[[en:Berlin]]</text></revision>
  </page>
  <page>
    <title>Varsóvia</title><ns>0</ns>
    <revision><text xml:space="preserve">'''Varsóvia''' ({{lang-en|Warsaw}}) é a capital da [[Polónia]], ligada por comboio a [[Berlim]]. Tem um centro de ciência com o nome de [[Nicolau Copérnico|Copérnico]] e um museu dedicado a [[Maria Skłodowska]]; para a biografia, [[Marie Curie|clique aqui]].
[[Categoria:Capitais]]
[[en:Warsaw]]</text></revision>
  </page>
  <page>
    <title>Lisboa</title><ns>0</ns>
    <revision><text xml:space="preserve">'''Lisboa''' ({{lang-en|Lisbon}}) é a capital de [[Portugal]]. [[Cristóvão Colombo]] aportou ali em 1493, e a [[União Europeia]] assinou ali um tratado em 2007.
[[Categoria:Capitais]]
[[en:Lisbon]]</text></revision>
  </page>
  <page>
    <title>Genebra</title><ns>0</ns>
    <revision><text xml:space="preserve">'''Genebra''' ({{lang-en|Geneva}}) é uma cidade da [[Suíça]], junto à [[França]]. Acolhe escritórios das [[Nações Unidas]] e a sede da [[Organização Mundial da Saúde]].
[[en:Geneva]]</text></revision>
  </page>
  <page>
    <title>Tóquio</title><ns>0</ns>
    <revision><text xml:space="preserve">'''Tóquio''' ({{lang-en|Tokyo}}) é a capital do [[Japão]] e, como [[Nova Iorque]] e [[Londres]], um centro financeiro. Ali fica a [[Universidade de Tóquio]] (University of Tokyo).
[[Categoria:Capitais]]
[[en:Tokyo]]</text></revision>
  </page>
  <page>
    <title>Nova Iorque</title><ns>0</ns>
    <revision><text xml:space="preserve">'''Nova Iorque''' ({{lang-en|New York City}}) é a maior cidade dos [[Estados Unidos]] e a sede das [[Nações Unidas]]. Tem uma praça dedicada a [[Cristóvão Colombo]]. Sobre a terceira maior, [[Chicago|clique aqui]].
[[en:New York City]]</text></revision>
  </page>
  <page>
    <title>Chicago</title><ns>0</ns>
    <revision><text xml:space="preserve">'''Chicago''' é a terceira cidade dos [[Estados Unidos]], bem menor do que [[Nova York]]. Foi ali que [[Barack Obama]] deu aulas e conheceu [[Michelle Obama|Michelle]].
[[en:Chicago]]</text></revision>
  </page>
  <page>
    <title>Atlanta</title><ns>0</ns>
    <revision><text xml:space="preserve">'''Atlanta''' é a capital da [[Geórgia (Estados Unidos)|Geórgia]], nos [[Estados Unidos]], e guarda a biblioteca de [[Jimmy Carter|Carter]]. É cidade-irmã de [[Tiblíssi]], na outra [[Geórgia (país)|Geórgia]].
[[en:Atlanta]]</text></revision>
  </page>
  <page>
    <title>Tiblíssi</title><ns>0</ns>
    <revision><text xml:space="preserve">'''Tiblíssi''' ({{lang-en|Tbilisi}}) é a capital e a maior cidade da [[Geórgia (país)|Geórgia]], e cidade-irmã de [[Atlanta]].
[[Categoria:Capitais]]
[[en:Tbilisi]]</text></revision>
  </page>
  <page>
    <title>Abidjã</title><ns>0</ns>
    <revision><text xml:space="preserve">'''Abidjã''' ({{lang-en|Abidjan}}) é o principal porto da [[Costa do Marfim]], ligado por estrada ao [[Gana]]. É a cidade natal de [[Didier Drogba|Drogba]], o mais famoso jogador [[Costa do Marfim|marfinense]].
[[en:Abidjan]]</text></revision>
  </page>
  <page>
    <title>Rio Tâmisa</title><ns>0</ns>
    <revision><text xml:space="preserve">O '''rio Tâmisa''' ({{lang-en|River Thames}}) corre pelo sul do [[Reino Unido]] e atravessa [[Londres]]. A [[Universidade de Cambridge]] disputa nele uma regata anual. Sobre as pontes [[Londres|londrina]]s, [[Londres|clique aqui]].
[[en:River Thames]]</text></revision>
  </page>
  <page>
    <title>Casa Branca</title><ns>0</ns>
    <revision><text xml:space="preserve">A '''Casa Branca''' ({{lang-en|White House}}) é a residência do presidente dos [[Estados Unidos]]. Ali viveram [[Jimmy Carter]], [[Barack Obama]] e [[Michelle Obama]]. [[Barack Obama|Leia mais]] sobre o 44.º presidente.
[[en:White House]]</text></revision>
  </page>
  <page>
    <title>Universidade de Tóquio</title><ns>0</ns>
    <revision><text xml:space="preserve">A '''Universidade de Tóquio''' ({{lang-en|University of Tokyo}}) é uma universidade pública do [[Japão]], fundada em [[Tóquio]] em 1877. Um dos seus alunos, [[Yasunari Kawabata|Kawabata]], ganhou o [[Prémio Nobel]].
[[en:University of Tokyo]]</text></revision>
  </page>
  <page>
    <title>Universidade Harvard</title><ns>0</ns>
    <revision><text xml:space="preserve">A '''Universidade Harvard''' ({{lang-en|Harvard University}}) é a mais antiga dos [[Estados Unidos]], e deve o nome a um aluno de [[Universidade de Cambridge|Cambridge]]. Formou [[Barack Obama]] e [[Michelle Obama]].
[[en:Harvard University]]</text></revision>
  </page>
  <page>
    <title>Universidade de Cambridge</title><ns>0</ns>
    <revision><text xml:space="preserve">A '''Universidade de Cambridge''' ({{lang-en|University of Cambridge}}) fica no [[Reino Unido]], a norte de [[Londres]]. Ali ensinou [[Isaac Newton]]. É mais antiga do que a [[Universidade Harvard]] e do que a [[Universidade de Tóquio]].
[[en:University of Cambridge]]</text></revision>
  </page>
  <page>
    <title>Universidade de Paris</title><ns>0</ns>
    <revision><text xml:space="preserve">A '''Universidade de Paris''' ({{lang-en|University of Paris}}) foi a primeira da [[França]]. [[Marie Curie]] sucedeu ali a [[Pierre Curie]] e tornou-se a sua primeira professora.
[[en:University of Paris]]</text></revision>
  </page>
  <page>
    <title>Nações Unidas</title><ns>0</ns>
    <revision><text xml:space="preserve">As '''Nações Unidas''' ({{lang-en|United Nations}}) nasceram em 1945 e têm sede em [[Nova Iorque]]. A [[Organização Mundial da Saúde]] é uma das suas agências. Enviaram missões de paz à [[Costa do Marfim]] e à [[Geórgia (país)|Geórgia]].
[[en:United Nations]]</text></revision>
  </page>
  <page>
    <title>Organização Mundial da Saúde</title><ns>0</ns>
    <revision><text xml:space="preserve">A '''Organização Mundial da Saúde''' ({{lang-en|World Health Organization}}) é a agência das [[Nações Unidas]] para a saúde pública, com sede em [[Genebra]], na [[Suíça]].
[[en:World Health Organization]]</text></revision>
  </page>
  <page>
    <title>União Europeia</title><ns>0</ns>
    <revision><text xml:space="preserve">A '''União Europeia''' ({{lang-en|European Union}}) reúne países como a [[França]], a [[Alemanha]], a [[Polónia]] e [[Portugal]]. O [[Reino Unido]] saiu em 2020. Um dos seus tratados tem o nome de [[Lisboa]].
[[en:European Union]]</text></revision>
  </page>
  <page>
    <title>Prémio Nobel</title><ns>0</ns>
    <revision><text xml:space="preserve">O '''Prémio Nobel''' ({{lang-en|Nobel Prize}}) é atribuído desde 1901. Receberam-no [[Marie Curie]], [[Albert Einstein]], [[Yasunari Kawabata]], [[Nelson Mandela]] e [[Barack Obama]], bem como as [[Nações Unidas]] e a [[União Europeia]].
[[en:Nobel Prize]]</text></revision>
  </page>
  <page>
    <title>Obama</title><ns>0</ns><redirect title="Barack Obama" />
    <revision><text xml:space="preserve">#REDIRECT [[Barack Obama]]</text></revision>
  </page>
  <page>
    <title>Maria Skłodowska</title><ns>0</ns><redirect title="Marie Curie" />
    <revision><text xml:space="preserve">#REDIRECT [[Marie Curie]]</text></revision>
  </page>
  <page>
    <title>EUA</title><ns>0</ns><redirect title="Estados Unidos" />
    <revision><text xml:space="preserve">#REDIRECT [[Estados Unidos]]</text></revision>
  </page>
  <page>
    <title>ONU</title><ns>0</ns><redirect title="Nações Unidas" />
    <revision><text xml:space="preserve">#REDIRECT [[Nações Unidas]]</text></revision>
  </page>
  <page>
    <title>OMS</title><ns>0</ns><redirect title="Organização Mundial da Saúde" />
    <revision><text xml:space="preserve">#REDIRECT [[Organização Mundial da Saúde]]</text></revision>
  </page>
  <page>
    <title>Nova York</title><ns>0</ns><redirect title="Nova Iorque" />
    <revision><text xml:space="preserve">#REDIRECT [[Nova Iorque]]</text></revision>
  </page>
  <page>
    <title>Polônia</title><ns>0</ns><redirect title="Polónia" />
    <revision><text xml:space="preserve">#REDIRECT [[Polónia]]</text></revision>
  </page>
  <page>
    <title>Côte d'Ivoire</title><ns>0</ns><redirect title="Costa do Marfim" />
    <revision><text xml:space="preserve">#REDIRECT [[Costa do Marfim]]</text></revision>
  </page>
  <page>
    <title>London</title><ns>0</ns><redirect title="Londres" />
    <revision><text xml:space="preserve">#REDIRECT [[Londres]]</text></revision>
  </page>
  <page>
    <title>Metropolitano de Londres</title><ns>0</ns><redirect title="Londres" />
    <revision><text xml:space="preserve">#REDIRECT [[Londres#Transportes]]</text></revision>
  </page>
</mediawiki>
