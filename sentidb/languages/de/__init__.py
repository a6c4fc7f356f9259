"""German, with the tags of the Stuttgart-Tübingen tag set."""

import re
from pathlib import Path

from sentidb.languages.de.grammar import GRAMMAR
from sentidb.languages.de.lemmas import base_form
from sentidb.languages.de.spelling import GENDER_MARK, old_spelling, respelt
from sentidb.languages.language import Language, members, word_lists

_FOLDER = Path(__file__).parent

LANGUAGE = Language(
    folder=_FOLDER,
    grammar=GRAMMAR,
    name="German",
    model="de_core_news_sm",
    model_fingerprint="b126e90988d3",
    # Forms for all genders, and ordinals.
    unsplit=rf"\b[A-ZÄÖÜ][a-zäöüß]{{2,40}}{GENDER_MARK}(?!\w)|(?<![\w.,])\d{{1,2}}\.$",
    clitic="['’´`]s",
    respelt=respelt,
    stand_in=old_spelling,
    negator="nicht",
    capitalises_nouns=True,
    frame=("die", "ist"),
    sure_tags={
        **members(
            ADV="auch Auch sehr nur so So schon hier immer dann leider also wohl eher fast nun jetzt gar",
            APPR="in",
            APPRART="im zum zur vom beim",
            KON="und Und oder sondern",
            PIS="man Man",
            PPER="ich sie Sie er Er Es wir ihn ihm",
            PRF="sich",
            PTKNEG="nicht",
            VAFIN="ist sind bin war waren wäre hat hatte hätte wird wurde würde",
        ),
        **dict.fromkeys(".!?;", "$."),
        **dict.fromkeys('"()', "$("),
        ",": "$,",
    },
    letter_of_tag=members(a="ADJA", G="VVPP", K="PTKVZ", Z="PTKZU", W="PRELS PRELAT", o="PRF", T="PDAT PPOSAT"),
    pos_of_tag=members(
        ADJ="ADJA ADJD",
        ADP="APPO APPR APPRART APZR KOKOM PTKVZ",
        ADV="ADV PROAV PWAV",
        AUX="VAFIN VAIMP VAINF VAPP VMFIN VMINF VMPP",
        CCONJ="KON",
        DET="ART PDAT PIAT PPOSAT PRELAT PWAT",
        INTJ="ITJ",
        NOUN="NN",
        NUM="CARD",
        PART="PTKA PTKANT PTKNEG PTKZU",
        PRON="PDS PIS PPER PPOSS PRELS PRF PWS",
        PROPN="NE NNE",
        SCONJ="KOUI KOUS",
        VERB="VVFIN VVIMP VVINF VVIZU VVPP",
    ),
    pos_of_lemma={
        **{(word, "ADJ"): "DET" for word in ("anderer", "selbe")},
        **{("danke", pos): "INTJ" for pos in ("NOUN", "PROPN", "ADJ", "X")},
    },
    lemmas=members(
        anderer="andere anderem anderen anderer anderes",
        selbe="selbe selben",
        kaffee="kaffe",
        außer="ausser",
        besondere="besondere besonderem besonderen besonderer besonderes",
        dass="daß",
        kein="kein keine keinem keinen keiner keines keins garkein garkeine",
        nicht="nich nciht garnicht garnich",
        nichts="nichts nix garnichts garnix",
        niemand="niemand niemandem niemanden",
    ),
    lemmas_by_pos={
        **{pos: {"danke": "danke"} for pos in ("NOUN", "PROPN", "ADJ", "X")},
        "ADP": members(an="am ans", bei="beim", von="vom", zu="zum zur", **{"in": "im ins"}),
        "AUX": members(
            haben="hab habe habt hat hatte hatten hätt hätte hätten",
            können="kann kannst konnte konnten könnte könnten",
            mögen="mag mochte mochten möchte möchten",
            müssen="muss muß musste mußte mussten müsste müßte müssten",
            sein="bin bist ist sind war waren wäre wär wären gewesen",
            sollen="soll sollte sollten",
            werden="werde wird wirst wurde wurden würde würden",
            wollen="will willst wollt wollte wollten",
        ),
        # The dictionary gives the rarer verb for these.
        "VERB": members(brauchen="gebraucht", fallen="fällt", stehen="gestanden"),
        "DET": members(der="das dem den des die", ein="eine einem einen einer eines"),
        "PRON": members(der="das dem den die", du="dich dir", er="ihm ihn", ich="mich mir", wir="uns"),
    },
    base_form=base_form,
    comparative=re.compile(r"(?!(?:bitt|düst|leck|le|lock|saub|sau|schw|sich|sup|teu)er/).*er/ADJD|.*ere[mnrs]?/ADJA"),
    **word_lists(_FOLDER),
)
