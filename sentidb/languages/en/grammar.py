"""English phrases, over the letters of `text/outline.py`."""

from sentidb.languages.language import Grammar

_START = r"[\n,:\-.(CUSI]"
_BEFORE_NOUN = "[TDQam]{0,9}"
_OWNER = f"(?:{_BEFORE_NOUN}[NM]Y)?"
# What can follow a subject's noun: "at the desk", "(upstairs)", "that we had", "served here", ", though old,".
_AFTER_NOUN = (
    rf"(?:[PF]{{1,2}}{_OWNER}{_BEFORE_NOUN}[NMOoQ](?:[CE][am]{{0,3}}N)?|[RoQ]|m{{0,3}}M|G(?=[PRB])"
    rf"|\([^\n()]{{1,12}}\)|W?(?:O|T[am]{{0,3}}N)[XB]{{0,2}}R?[VGXB][KPo]{{0,2}}|WR?[VX][Go]?K?"
    r"|,[RS],|(?:,[SWPG][^\n,]{1,12}|S),(?=B)){0,4}"
)
_FIRST_NOUN = f"(?:[DQ]F)?{_OWNER}(?:T{_BEFORE_NOUN}|[Dm]{{0,4}})(?P<noun>N|[MO](?=P))"
_OTHER_NOUNS = f"(?:(?:,{_BEFORE_NOUN}N){{0,3}},?[CE]{_BEFORE_NOUN}N)?"
_DEGREE = "(?:[Rn]|(?:D[NA]|mN|Q\\$|G)(?=R?A)|[kT](?=A)|D(?=R?A)){0,4}"
_LINK = f"[XRnD]{{0,4}}B(?:[RnZB]|,[RS],|,P[^\\n,]{{1,3}},){{0,4}}(?:N(?<=BN)(?=A))?{_DEGREE}"
_MORE = rf"(?:(?:[PF]{_BEFORE_NOUN}[NMo])?(?:,?[CUE]|[,\-])B?{_DEGREE}[AG]|R{{0,2}}A(?<=AA)){{0,8}}"
_ADJECTIVES = f"(?P<adjectives>[AG]{_MORE})"

_ITEM = "[amQ]{0,6}[NMA]"
# Small words, then verbs, then what they govern. It ends before a preposition or a definite object.
_REACH = (
    "[RXBHOoZPFTDK]{0,6}(?:[VGHw][oO]?[KRZDBFE]{0,3}){0,4}"
    f"(?:[DQR]{{0,3}}{_ITEM}(?:,?[EF][DR]{{0,2}}{_ITEM}){{0,3}})?"
)
_SUBJECT = "[amNw]{0,3}(?:[FP][TDQam]{0,4}[NOow]{1,2}){0,2}R?"

_CANNOT = r"(?:can|could) @not"
_IMAGINE = r"ask for|wish for|hope for|imagine|want|pick|choose|have|do|go"
_PRAISE = r"(?:recommend|praise|thank|say|speak|agree|love|enjoy|do)"
_EXPERIENCE = r"have|see|stay|meet|feel|sleep|eat|experience|encounter|own|taste|look"
_SOMEWHAT = r"(?:an? |any |much )?"
_WORD = r"(?:\S+ )"

GRAMMAR = Grammar(
    rewrites=(
        ("i(?=[Ai])|Di(?=RA|P)|Ni(?=P)", "iR"),
        ("i", "iA"),
        # What is said of a subject ends before the next phrase: "the bed was hard, friendly staff though".
        ("[NM]B(?:[Rn]{0,3}A[,CU]{1,2}){1,8}", "Aj"),
    ),
    noun_phrase=(
        "(?=[RAGQMN])"  # only so that it fails sooner
        "(?:R{0,2}A(?:(?:,?[CUE]|,)(?=R{0,2}[AG]))?|G(?<=[TDAPF,]G)(?:[CE](?=A))?|Q|M(?<=AM)(?=A)){0,8}"
        "(?:[NM]{0,5}N|M{1,5})"
    ),
    predicates=(
        f"{_START}R{{0,2}}{_FIRST_NOUN}{_OTHER_NOUNS}{_AFTER_NOUN}{_LINK}{_ADJECTIVES}",
        f"[^PFTDQam]{_BEFORE_NOUN}(?P<noun>N){_AFTER_NOUN}W?{_LINK}{_ADJECTIVES}",
        f"(?P<noun>N){_LINK}{_ADJECTIVES}",
        f"IR?{_ADJECTIVES}T{_BEFORE_NOUN}(?P<noun>N)X?B",  # "how small the room is"
        # Without a verb: "staff rude", "Rooms: small", "found the bed hard", but not "a bit noisy".
        rf"(?:{_START}|H){_BEFORE_NOUN}(?P<noun>N)(?<!DN(?=A))(?:[:\-]|ZB)?(?:D[NR])?[Rn]{{0,3}}(?=A){_ADJECTIVES}",
        "(?P<noun>N)(?<![DQ]N)(?P<adjectives>A)(?=[PF])",  # "drawers full of dust"
    ),
    negations=(
        f"[nkp]({_REACH})",
        f"n(?<=[BX]n),[^\\n,]{{1,4}},({_REACH})",  # "not, however, clean"
        f"k(?<={_START}k)({_SUBJECT})(?=[XBV])({_REACH})",  # "none of the towels were clean"
        f"nR?HI?[TDQ]{{0,2}}[OM]?{_SUBJECT}(?=[XBV]|R?A)({_REACH})",  # "I don't think the bed was clean"
    ),
    idioms=(
        r"@not (?:only|to mention)",
        r"@not just (?:\S+ ){1,5}(?:but|, (?:it|they|he|she))",
        r"(?:why|whether or) @not|if @not the",
        r"but @not least",
        r"not @without|@not without",
        r"@(?:not|never) (?:even )?hesitate",
        r"@never fail to",
        r"@no (?:doubt|wonder|matter)",
        r"@without (?:a |any )?(?:doubt|question|hesitation|fail|exception)",
        r"@nothing (?:short of|less\+? than)",
        r"@none other than",
        # Praise or blame by what could not be outdone: "couldn't have asked for a nicer room".
        rf"{_CANNOT} (?:have )?(?:possibly )?(?:be|{_IMAGINE}) {_SOMEWHAT}\S+\+",
        rf"{_CANNOT} (?:have )?{_PRAISE} {_WORD}{{0,4}}(?:enough|more|too highly)",
        rf"{_CANNOT} (?:wait|help but|get enough of)",
        rf"@never have {_SOMEWHAT}\S+\+",
        r"it do @not get (?:any|much) \S+\+",
        rf"(?:have @never|@never have) {_WORD}{{0,2}}(?:be|{_EXPERIENCE}) "
        rf"(?:in |at |with )?(?:such|so|{_SOMEWHAT}\S+\+)",
    ),
    negating_phrases={"far": "from", "anything": "but"},
)
