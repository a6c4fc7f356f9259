"""German, with the tags of the Stuttgart-Tübingen tag set."""

from sentidb.text.languages.language import Language, members, words

GERMAN = Language(
    name="German",
    model="de_core_news_sm",
    abbreviations=words("bzgl bzw ca ect etc evt evtl ggf incl inkl max min mind nr sog std str usw vgl zb"),
    openers=words("der die das ich wir es er ein eine leider aber"),
    small_words=words(
        "an auf aus bei das dem den der des die ein eine für im in mit oder und von zu zum zur"
    ),
    capitalises_nouns=True,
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
    inflected_tags=words(
        "ADJA ADJD NN PDAT PDS PIAT PIS PPOSAT PWAT VAFIN VAIMP VAPP VMFIN VMPP VVFIN VVIMP VVIZU VVPP"
    ),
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
        gefallen="gefällt gefiel gefielen",
        mangel="mängel mängeln",
        groß="gross",
        kein="kein keine keinen keinem keiner keines keins",
    ),
    lemmas_by_pos={},
    clause_words=words(
        "und aber sondern doch jedoch denn weil obwohl dass daß wenn während allerdings außer"
    ),
    coordinators=words("und aber oder sondern , & /"),
    copulas=words("sein werden bleiben wirken scheinen"),
    negators=words("nicht kein nie niemals nichts nix ohne weder kaum keineswegs keinesfalls keinerlei"),
    trailing_negators=words("nicht kein nie nichts kaum keineswegs"),
    idioms=(r"@nicht (?:nur|zuletzt)", r"@ohne (?:zweifel|frage)", r"@kein (?:wunder|zweifel|frage)"),
    comparative_tags=frozenset(),
    predicative_tags=words("ADJD"),
)
