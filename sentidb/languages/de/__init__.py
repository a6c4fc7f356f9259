"""German, with the tags of the Stuttgart-Tübingen tag set."""

import re
from pathlib import Path

from sentidb.languages.de.lemmas import base_form
from sentidb.languages.language import Language, members, word_lists, words

LANGUAGE = Language(
    code="de",
    name="German",
    model="de_core_news_sm",
    model_fingerprint="b126e90988d3",
    contractions={},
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
    # `base_form` needs no guess from the model for an adjective.
    inflected_tags=words("NN PDAT PDS PIAT PIS PPOSAT PWAT VAFIN VAIMP VAPP VMFIN VMPP VVFIN VVIMP VVIZU VVPP"),
    modifier_tags=words("TRUNC"),
    attributive_tags=words("ADJA"),
    predicative_tags=words("ADJD"),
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
    pos_of_lemma={},
    lemmas=members(
        außer="ausser",
        besondere="besondere besonderem besonderen besonderer besonderes",
        dass="daß",
        kein="kein keine keinem keinen keiner keines keins",
        nicht="nich nciht",
        nichts="nichts nix",
        niemand="niemand niemandem niemanden",
    ),
    lemmas_by_pos={
        "ADJ": members(spitze="spitzen"),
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
        "DET": members(der="das dem den des die", ein="eine einem einen einer eines"),
        "PRON": members(der="das dem den die", du="dich dir", er="ihm ihn", ich="mich mir", wir="uns"),
    },
    inflection=base_form,
    negating_phrases={"andere": "als"},
    idioms=(
        r"@nicht (?:nur|zuletzt|umsonst|selten|bloß)",
        r"@nicht ohne|nicht @ohne",
        r"warum @nicht",
        r"@nichts (?:als|außer)",
        r"@ohne (?:jeder |jeglich )?(?:zweifel|frage|ende|weiter)",
        r"@kein (?:wunder|zweifel|frage)",
        r"@(?:nicht|kaum) (?:erwarten|abwarten|genug (?:loben|empfehlen|bekommen))",
        # "könnte nicht besser sein", "noch nie so gut geschlafen".
        r"@(?:nicht|kaum) \S+\+ (?:sein|\S+ können)",
        r"noch @nie (?:\S+ ){0,2}(?:so|solch|\S+\+)",
    ),
    comparative=re.compile(r"(?!(?:bitt|düst|leck|le|lock|saub|sau|schw|sich|sup|teu)er/).*er/ADJD|.*ere[mnrs]?/ADJA"),
    **word_lists(Path(__file__).parent),
)
