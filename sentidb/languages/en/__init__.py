"""English, with the Penn Treebank's tags."""

import re
from pathlib import Path

from sentidb.languages.language import Language, members, word_lists, words

_CANNOT = r"(?:can|could) @not"
_IMAGINE = r"ask for|wish for|hope for|imagine|want|pick|choose|have|do|go"
_PRAISE = r"(?:recommend|praise|thank|say|speak|agree|love|enjoy|do)"
_EXPERIENCE = r"have|see|stay|meet|feel|sleep|eat|experience|encounter|own|taste|look"
_SOMEWHAT = r"(?:an? |any |much )?"
_WORD = r"(?:\S+ )"
# What stands before the "t" of a contraction whose apostrophe became a space.
_TORN = "aren couldn didn doesn hadn hasn isn shouldn wasn weren wouldn"

LANGUAGE = Language(
    code="en",
    name="English",
    model="en_core_web_sm",
    model_fingerprint="d51a47a6c43c",
    contractions={
        verb + ending: [(verb, ""), (ending, "not")]
        for verb in words("are ca could did do does had has have is should was were wo would")
        for ending in ("'nt", "'t")
    },
    negator="not",
    capitalises_nouns=False,
    frame=("with", "."),
    sure_tags={
        **members(
            CC="and or And But",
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
        "!": ".",
        ",": ",",
        "(": "-LRB-",
        ")": "-RRB-",
    },
    inflected_tags=words("JJR JJS NNS RBR RBS VBD VBG VBN VBZ"),
    modifier_tags=words("$ VBG VBN"),
    attributive_tags=frozenset(),
    predicative_tags=frozenset(),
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
        ("not", "ADV"): "PART",
        **{(word, pos): "PART" for word in words(f"t {_TORN}") for pos in ("NOUN", "PROPN", "VERB", "ADJ", "ADV")},
        **{(verb, "VERB"): "AUX" for verb in words("be do have")},
        **{(start + end, "NOUN"): "PRON" for start in words("any every no some") for end in words("body one thing")},
        **{
            (word, "ADP"): "SCONJ"
            for word in words("although because if since that though unless whereas whether while whilst")
        },
    },
    lemmas={
        **members(bad="worse worst", be="'m 're", have="'ve", will="'ll"),
        **dict.fromkeys(words("not n't nt 'nt 't"), "not"),
        "w/o": "without",
    },
    lemmas_by_pos={
        "ADJ": members(good="better best", more="more", most="most", less="less", least="least"),
        "ADV": members(well="better best"),
        "AUX": members(can="ca", will="wo", shall="sha", would="'d d"),
        "PRON": members(i="me", she="her", he="him", we="us", they="them"),
        "VERB": members(do="did does", be="'s s m re ai is are am was were been being", have="'d ve has had"),
    },
    inflection=None,
    negating_phrases={"far": "from", "anything": "but"},
    idioms=(
        r"@not (?:only|to mention)",
        r"@not just (?:\S+ ){1,5}(?:but|, (?:it|they|he|she))",
        r"(?:why|whether or) @not|if @not the",
        r"but @not least",
        r"not @without|@not without",
        r"@no (?:doubt|wonder|matter)",
        r"@without (?:a |any )?(?:doubt|question|hesitation|fail|exception)",
        r"@nothing (?:short of|less\+? than)",
        r"@none other than",
        # Praise or blame by what could not be outdone: "couldn't have asked for a nicer room".
        rf"{_CANNOT} (?:have )?(?:possibly )?(?:be|{_IMAGINE}) {_SOMEWHAT}\S+\+",
        rf"{_CANNOT} (?:have )?{_PRAISE} {_WORD}{{0,4}}(?:enough|more|too highly)",
        rf"{_CANNOT} (?:wait|help but|get enough of)",
        r"it do @not get (?:any|much) \S+\+",
        rf"(?:have @never|@never have) {_WORD}{{0,2}}(?:be|{_EXPERIENCE}) "
        rf"(?:in |at |with )?(?:such|so|{_SOMEWHAT}\S+\+)",
    ),
    comparative=re.compile(r".*/(?:JJR|RBR)|(?:more|better|worse)/.*"),
    **word_lists(Path(__file__).parent),
)
