"""German phrases, over the letters of `text/outline.py`."""

from sentidb.languages.language import Grammar, words

_START = r"[\n,:\-.(CUSI]"
_END = r"[\n,:\-.()CUESI]"
_BEFORE_NOUN = "[TDQamk]{0,9}"
_PREPOSITIONAL = f"PP?{_BEFORE_NOUN}[NMOoQ](?:[CE][am]{{0,3}}N)?"
# What can follow a subject's noun: a genitive, a name, "im Bad", "(oben)", ", das wir hatten,".
_AFTER_NOUN = rf"(?:[TD][am]{{0,4}}[NM]|{_PREPOSITIONAL}|[RMQ]|A(?=P)|\([^\n()]{{1,12}}\)|,P?W[^\n,]{{1,12}},){{0,3}}"
_OTHER_NOUNS = f"(?:(?:,{_BEFORE_NOUN}N){{0,3}}[CE]{_BEFORE_NOUN}N)?"
# An adjective before another word of the predicate is an adverb: "wirklich gut", "gut verarbeitet".
_DEGREE = "(?:[RnoD]|(?:T|mN)(?=A)|A(?=[Rn]{0,3}[Aa])){0,6}"
_MIDDLE = f"(?:{_DEGREE}{_PREPOSITIONAL}){{0,2}}{_DEGREE}"
_NO_ADVERB = f"(?!(?:CA)?D[am]{{0,4}}N|(?:P{_BEFORE_NOUN}[NMo]){{0,2}}Z?[AGV])"
_MORE = f"(?:(?:,?[CUE]|,)B?{_DEGREE}(?:A{_NO_ADVERB}|G)){{0,8}}"
_ADJECTIVES = f"(?P<adjectives>A{_NO_ADVERB}{_MORE})"
_SUBJECT = f"{_BEFORE_NOUN}(?P<noun>N|M(?=P)){_OTHER_NOUNS}{_AFTER_NOUN}"
_INSIDE = "[NMOoQAamRTDPw]"

GRAMMAR = Grammar(
    rewrites=(
        ("i(?=[Aai])", "iR"),
        ("i(?=N)", "ia"),
        ("i", "iA"),
        ("[TD]R?(?:A[,C]){1,4}R?a", "Aa"),
        # After its verb, "aber" or "jedoch" opens no clause.
        *(("B(?:Ta{0,3}N)?o?[SU](?=[Rn]{0,3}A)", letters) for letters in ("SR", "UR")),
        ("A(?=a)", "AR"),
        # Inside a phrase, a hyphen with spaces is a compound's: "ein Wellness - Hotel".
        ("[TDP]a{0,3}[NM]-N(?![AR])", "-$"),
    ),
    attributive_endings=words("e em en es ere erem eren erer eres ste stem ster stes"),
    noun_phrase=(
        "(?=[RaQDAMN])"  # only so that it fails sooner
        r"(?:R{0,2}a(?:(?:,?[CUE]|,)(?=R{0,3}a))?|Q|D(?<=aD)|A(?<=[\n,.:\-(CDTPa]A)(?=[NM])){0,8}"
        r"(?:(?:[NM]\$|M){0,3}N(?:N(?=[\n.,(BXP])(?<!SNN)(?<![SI][TD]NN))?|M{1,5})"
    ),
    predicates=(
        f"{_START}(?:R|PO){{0,2}}{_SUBJECT}-?B{_MIDDLE}{_ADJECTIVES}",  # "der Akku ist schwach"
        f"{_START}R{{0,2}}{_SUBJECT}X{_MIDDLE}{_ADJECTIVES}(?=B)",  # "der Akku könnte stärker sein"
        f"[SI][Ro]{{0,2}}{_SUBJECT}{_MIDDLE}{_ADJECTIVES}(?=B)",  # "weil der Akku schwach ist"
        f"{_START}[Rn]{{0,3}}{_ADJECTIVES}(?:B|HO)[Ro]{{0,3}}{_BEFORE_NOUN}(?P<noun>N)",  # "schwach ist der Akku"
        f"(?:B(?<![ON]B)|HO?)[Ro]{{0,3}}{_SUBJECT}{_MIDDLE}{_ADJECTIVES}",  # "leider ist der Akku schwach"
        f"B(?<=NB)[Ro]{{0,3}}T{_SUBJECT}{_MIDDLE}{_ADJECTIVES}",  # "im Winter ist der Akku schwach"
        rf"{_START}R{{0,2}}{_SUBJECT}[:\-]?{_DEGREE}{_ADJECTIVES}(?={_END}|P)",  # "Akku: schwach"
        f"[^PTDQam]{_BEFORE_NOUN}(?P<noun>N)B{_DEGREE}{_ADJECTIVES}(?={_END})",
    ),
    negations=(
        "[nkp]([RTDOoQ]{0,4}(?:P[DQ]?)?[am]{0,6}[NM](?:E[am]{0,3}N)?)",
        "n(R{0,4})(?:[PTD][TDQam]{0,5}[NMOo]R{0,2}){0,3}(?:[TD]|P(?=R?A))?([RAEZVGHXBw]{0,8})",
        "k([RAZVGHXBw]{0,4})",
        "p(w{1,2})",
        f"k(?<={_START}k)([TDam]{{0,4}}N?)(?:{_PREPOSITIONAL})?([BXV][Ro]{{0,4}}[AVG]{{0,2}})",  # "kein Bad war sauber"
        f"([VH]){_INSIDE}{{0,8}}(?:n(?![RTD]{{0,3}}[am])|k(?=R{{0,2}}K?{_END}))",  # "gefällt mir nicht"
        f"([VH]){_INSIDE}{{0,4}}kmN(R{{0,2}}A)",  # "hält keine zwei Stunden warm"
        f"(X){_INSIDE}{{0,8}}n(?=R{{0,2}}{_END})",  # "ich mag es nicht"
        f"{_START}R{{0,3}}([AGV])[BXVH]{_INSIDE}{{0,8}}[nk][RA]{{0,3}}(?={_END})",  # "sauber war das Bad nicht"
        f"{_START}[am]{{0,3}}(N)[BXV][OoR]{{0,4}}k(?={_END})",  # "Mängel gab es keine"
        f"H[OoR]{{0,3}}nR?,[IS]{_INSIDE}{{0,8}}?([RA]{{0,4}}[VGHBX]{{1,3}})(?={_END})",  # "ich finde nicht, dass ..."
    ),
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
    negating_phrases={"andere": "als"},
    separated_verb=f"[VBH](?:[NMOoQAamRTDPwnkpi$]|[,CE](?=[TDRa]{{0,3}}[NMA])){{0,25}}(?:K|[PR](?={_END}))",
)
