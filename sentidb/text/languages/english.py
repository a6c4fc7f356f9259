"""English, with the Penn Treebank's tags."""

from sentidb.text.languages.language import Language, members, words

_CANNOT = r"(?:can|ca|could) @not"
_WORD = r"(?:\S+ )"

ENGLISH = Language(
    name="English",
    model="en_core_web_sm",
    abbreviations=words(
        "approx appt apt ave blvd dept eg esp etc excl ft hr hrs ie incl mins min mr mrs ms mt rd sq st vs"
    ),
    openers=words("the we my our this it they there these after when if however unfortunately overall i"),
    small_words=words("a an and as at but by called for from in into is near of on or than the to was with"),
    capitalises_nouns=False,
    sure_tags={
        **members(
            CC="and or but And But",
            DT="the The a this This an some these every another",
            IN="for with from if If than into",
            MD="would could",
            PRP="I i it It you You we We they They me them he she",
            RB="not n't also really too then again never here still always now",
            VBD="was were did",
            VBN="been",
            VBP="are 'm",
            VBZ="is has does",
            WDT="which",
            WP="who",
            WRB="when where",
        ),
        **dict.fromkeys(words("my My our Our your their its"), "PRP$"),
        **dict.fromkeys("!?", "."),
        ",": ",",
        "(": "-LRB-",
        ")": "-RRB-",
    },
    inflected_tags=words("JJR JJS NNS RBR RBS VBD VBG VBN VBZ"),
    pos_of_tag=members(
        ADJ="AFX JJ JJR JJS",
        ADP="IN RP",
        ADV="RB RBR RBS",
        AUX="MD",
        CCONJ="CC",
        DET="DT PDT WDT WP$",
        INTJ="UH",
        NOUN="NN NNS",
        NUM="CD",
        PART="POS TO",
        PRON="EX PRP PRP$ WP",
        PROPN="NNP NNPS",
        SCONJ="WRB",
        SYM="$ SYM",
        VERB="VB VBD VBG VBN VBP VBZ",
    ),
    pos_of_lemma={
        **{(verb, "VERB"): "AUX" for verb in words("be do have")},
        **{
            (start + end, "NOUN"): "PRON"
            for start in words("any every no some")
            for end in words("body one thing")
        },
        **{
            (word, "ADP"): "SCONJ"
            for word in words("although because if since that though unless whereas whether while whilst")
        },
    },
    lemmas={
        **members(bad="worse worst", be="'m 're", have="'ve", will="'ll"),
        **dict.fromkeys(words("not n't nt"), "not"),
    },
    lemmas_by_pos={
        "ADJ": members(good="better best", more="more", most="most", less="less", least="least"),
        "ADV": members(well="better best"),
        "AUX": members(can="ca", will="wo", shall="sha", would="'d d"),
        "PRON": members(i="me", he="him", we="us", they="them"),
        "VERB": members(be="'s s m re ai is are am was were been being", have="'d ve has had"),
    },
    clause_words=words(
        "and but yet however although though because while whilst whereas except unless until when which "
        "who if since despite apart"
    ),
    coordinators=words("and but or yet , & /"),
    copulas=words("be seem look feel smell taste sound become remain appear get"),
    negators=words("not no never none nothing nobody nowhere neither nor without hardly barely scarcely"),
    trailing_negators=frozenset(),
    idioms=(
        r"@not (?:only|to mention)",
        r"@no (?:doubt|wonder|matter)",
        r"@without (?:a |any )?(?:doubt|question)",
        r"@nothing (?:short of|less than)",
        rf"{_CANNOT} {_WORD}{{0,5}}\S+\+",
        rf"{_CANNOT} wait",
    ),
    comparative_tags=words("JJR RBR"),
    predicative_tags=frozenset(),
)
