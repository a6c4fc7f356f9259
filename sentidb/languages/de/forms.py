"""Frequent German opinion words, and the irregular words among which the model goes wrong. Model-written."""

# After a colon stand the stems of an irregular comparative and superlative.
ADJECTIVES = """
absolut absurd aggressiv akkurat aktuell akzeptabel albern alt:älter:ältest amüsant angenehm arg:ärger:ärgst
arm:ärmer:ärmst arrogant attraktiv banal begeistert bekannt beliebt bequem bescheiden bescheuert berühmt
bewusst billig bitter bizarr blass blöd brav breit brillant brutal bunt böse charmant clever cool defekt
derb dezent dicht dick direkt doof dreckig dreist dumm:dümmer:dümmst dumpf dunkel dünn düster echt edel
effektiv ehrlich einfach eklig elegant eng enorm enttäuscht ernst erstklassig exakt extrem exzellent fad
fair falsch fantastisch fatal faul fein fest fett feucht fies finster flach flexibel flott frech frei fremd
freundlich frisch froh früh furchtbar gekonnt gelungen gemein gemütlich genau genial gering
gesund:gesünder:gesündest glatt grandios grausam grell grob:gröber:gröbst groß:größer:größt großartig
gut:besser:best günstig hart:härter:härtest heikel heiter heiß hell herrlich hervorragend hilfreich
hilfsbereit hoch:höher:höchst hohl hässlich hübsch ideal intelligent intensiv interessant irre
jung:jünger:jüngst kalt:kälter:kältest kaputt katastrophal kitschig klar klein klug:klüger:klügst knapp
komfortabel kompakt kompetent komplett komplex kompliziert konfus konkret korrekt krank krass
kurz:kürzer:kürzest kühl lahm lang:länger:längst langsam langweilig laut lecker leer leicht leise lieb
locker lustig lächerlich mager mangelhaft mies mild miserabel misslungen mittelmäßig modern monoton munter
mäßig müde nah:näher:nächst naiv nass negativ nervig nett neu niedrig nobel nüchtern offen optimal originell
passabel peinlich perfekt plausibel platt plump positiv praktisch preiswert primitiv präzise rasant rasch
reich reif rein rentabel riskant robust ruhig sanft satt sauber sauer scharf:schärfer:schärfst schick schief
schlank schlau schlecht schlicht schlimm schmal schmutzig schnell schrecklich schräg
schwach:schwächer:schwächst schwer schwierig schön seicht selten sensibel seriös sicher simpel solid
spannend spröde spät stabil stark:stärker:stärkst steif still stolz streng stumpf sympathisch süß tapfer
teuer tief toll traurig treu trocken träge trüb ungeheuer vage veraltet verrückt voll vollkommen wahr
undicht warm:wärmer:wärmst weich weise weit wertvoll wichtig wild wirr witzig wunderbar zart zufrieden zuverlässig
zäh öde übel überflüssig übertrieben
"""
UNINFLECTED_ADJECTIVES = "super top prima klasse spitze schade okay ok sexy"

# Forms of the adjectives above that are just as often other words.
HOMOGRAPHS = """
alter arm arme armen breite dichte dichter dicke enge ernst faden fest feste fett flotte junge jungen jünger
lange laut laute leere liebe lieben lieber reich reiche reichen reife reifen schicke schicken stille stolz
treue tiefe tiefen weise weisen weite weiter ärger ärgere längst höchst
"""

# The infinitive, and the stems of the present and past, and the participle without "ge".
# A form that two verbs share belongs to the first.
STRONG_VERBS = """
beißen:beiß:biss:bissen biegen:bieg:bog:bogen bieten:biet:bot:boten binden:bind:band:bunden
bleiben:bleib:blieb:blieben brechen:brich:brach:brochen brennen:brenn:brannt:brannt
bringen:bring:bracht:bracht denken:denk:dacht:dacht dringen:dring:drang:drungen
empfehlen:empfiehl:empfahl:empfohlen fahren:fähr:fuhr:fahren gefallen:gefäll:gefiel:gefallen
fallen:fäll:fiel:fallen fangen:fäng:fing:fangen finden:find:fand:funden fliegen:flieg:flog:flogen
frieren:frier:fror:froren geben:gib:gab:geben gehen:geh:ging:gangen gelingen:geling:gelang:gelungen
genießen:genieß:genoss:genossen gewinnen:gewinn:gewann:gewonnen greifen:greif:griff:griffen
halten:hält:hielt:halten heben:heb:hob:hoben helfen:hilf:half:holfen kennen:kenn:kannt:kannt
klingen:kling:klang:klungen kommen:komm:kam:kommen laden:läd:lud:laden lassen:läss:ließ:lassen
laufen:läuf:lief:laufen leiden:leid:litt:litten lesen:lies:las:lesen liegen:lieg:lag:legen
lügen:lüg:log:logen meiden:meid:mied:mieden misslingen:missling:misslang:misslungen mögen:mag:mocht:mocht
nehmen:nimm:nahm:nommen raten:rät:riet:raten reißen:reiß:riss:rissen riechen:riech:roch:rochen
scheiden:scheid:schied:schieden scheinen:schein:schien:schienen schießen:schieß:schoss:schossen
schlafen:schläf:schlief:schlafen schlagen:schläg:schlug:schlagen schließen:schließ:schloss:schlossen
schlingen:schling:schlang:schlungen schmeißen:schmeiß:schmiss:schmissen schneiden:schneid:schnitt:schnitten
schreiben:schreib:schrieb:schrieben schwinden:schwind:schwand:schwunden sehen:sieh:sah:sehen
sprechen:sprich:sprach:sprochen stechen:stich:stach:stochen stehen:steh:stand:standen
stehlen:stiehl:stahl:stohlen steigen:steig:stieg:stiegen sterben:stirb:starb:storben
stinken:stink:stank:stunken stoßen:stöß:stieß:stoßen tragen:träg:trug:tragen treffen:triff:traf:troffen
treiben:treib:trieb:trieben trügen:trüg:trog:trogen verderben:verdirb:verdarb:verdorben
vergessen:vergiss:vergaß:vergessen verlieren:verlier:verlor:verloren verzeihen:verzeih:verzieh:verziehen
werfen:wirf:warf:worfen ziehen:zieh:zog:zogen zwingen:zwing:zwang:zwungen
"""
WEAK_VERBS = """
achten bedauern begeistern beeindrucken bereichern bereuen beschweren bewundern danken eignen enden
entspannen enttäuschen erschüttern fehlen fesseln freuen funktionieren führen gehören gefährden genügen
gewährleisten gestalten gewöhnen glänzen gönnen hassen hören klappen klappern kümmern lachen langweilen
legen lieben loben lohnen meckern nerven nörgeln passen quälen reichen retten schaffen schalten schmecken
schrecken schätzen setzen sparen staunen stimmen stören taugen trösten täuschen töten vermissen verzweifeln
wackeln warnen wundern zeichnen zögern ärgern überraschen überzeugen
"""
SEPARABLE_PREFIXES = """
ab an auf aus auseinander bei dar durch ein fest fort her heraus herunter hin hoch kaputt los mit nach raus
rein um unter vor weg weiter zu zurück zusammen
"""
INSEPARABLE_PREFIXES = "be durch ent er hinter miss um unter ver wider zer über"

# After a colon stands the stem of a plural with an umlaut.
NOUNS = """
abgrund:abgründ abzocke akku amateur ausfall:ausfäll betrug chaos defekt fehler fehlkauf:fehlkäuf freude
frust genuss:genüss highlight horror idiot katastrophe klischee kompromiss kratzer langeweile liebling
mangel:mängel meisterwerk minuspunkt nachteil pluspunkt problem qual schaden:schäden schrott schwäche
schurke spaß:späß strapaze stärke tasse unfall:unfäll vorteil vorurteil vorzug:vorzüg widerspruch:widersprüch witz
"""

# Adjectives that are often rightly tagged as an adverb, a preposition or a verb's particle.
ALSO_PARTICLES = """bereit besten echt einfach fern frei ganz gleich hoch kurz lang lange länger laut leicht lieber
liebsten nah nahe näher natürlich offen recht schwer sicher still voll voller wahr weit wert wirklich"""
