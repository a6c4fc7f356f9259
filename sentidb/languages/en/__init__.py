"""English, with the Penn Treebank's tags."""

import re
from pathlib import Path

from sentidb.languages.en.grammar import GRAMMAR
from sentidb.languages.language import Language, members, word_lists, words

_FOLDER = Path(__file__).parent
_PARTICLES = words("away back by down in off on out over through up")
# What stands before the "t" of a contraction whose apostrophe became a space.
_TORN = "aren couldn didn doesn hadn hasn isn shouldn wasn weren wouldn"


def _after_doubling(*endings: str) -> list[tuple[str, str]]:
    return [(2 * letter + ending, letter) for ending in endings for letter in "bdglmnprt"]


def _stand_in(word: str) -> str:
    """The model learnt from text that was split at hyphens, so it sees the part that decides the class."""
    if "-" not in word[1:-1] or not word[-1].isalnum():
        return word
    first, *_, last = word.split("-")
    if last.lower() in _PARTICLES or len(last) < 3:
        return first + last
    return last.capitalize() if word[0].isupper() else last


LANGUAGE = Language(
    folder=_FOLDER,
    grammar=GRAMMAR,
    clitic="['’´`][sS]",
    cut_endings="n't|'(?:s|m|d|re|ve|ll)",
    cut_starts="can(?=not$)|gon(?=na$)|got(?=ta$)|i(?=(?:m|ve)$)|(?:you|they|that|there|what)(?=(?:re|ve|s)$)"
    "|(?:ai|are|ca|could|did|do|does|had|has|have|is|should|was|were|wo|would)(?=nt$)",
    stand_in=_stand_in,
    name="English",
    model="en_core_web_sm",
    model_fingerprint="d51a47a6c43c",
    contractions={
        verb + ending: [(verb, ""), (ending, "not")]
        for verb in words("are ca could did do does had has have is should was were wo would")
        for ending in ("'nt", "'t")
    },
    negator="not",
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
    uninflected_tags=words("JJ NN RB VB VBP"),
    letter_of_tag={"PRP$": "T", **members(G="VBG VBN", K="RP", W="WDT WP", Y="POS", Z="TO")},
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
        ("front", "ADJ"): "NOUN",
        **{("alot", pos): "ADV" for pos in ("NOUN", "PROPN", "VERB", "ADJ")},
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
        **members(without="w/o", wifi="wi-fi", email="e-mail e-mails"),
    },
    lemmas_by_pos={
        "ADJ": members(good="better best", more="more", most="most", less="less", least="least"),
        "ADV": members(well="better"),
        "AUX": members(can="ca", will="wo", shall="sha", would="'d d"),
        "PRON": members(i="me", she="her", he="him", we="us", they="them"),
        "VERB": members(do="did does", be="'s s m re ai is are am was were been being", have="'d ve has had"),
    },
    endings={
        "NOUN": [("s", ""), ("es", ""), ("ies", "y")],
        "VERB": [
            *[("s", ""), ("es", ""), ("ies", "y"), ("ied", "y"), *_after_doubling("ed", "ing")],
            *[(ending, stem) for ending in ("ed", "ing") for stem in ("e", "")],
        ],
        "ADJ": [
            *[(ending, stem) for ending in ("er", "est") for stem in ("e", "")],
            *[("ier", "y"), ("iest", "y"), *_after_doubling("er", "est")],
        ],
    },
    comparative=re.compile(r".*/(?:JJR|RBR)|(?:more|better|worse)/.*|.*(?:ier|icer)/"),
    **word_lists(_FOLDER),
)
