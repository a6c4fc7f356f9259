"""What columns are called, in English and German.

A name is matched in lower case, without separators, so "reviews.text", "Review Text" and "Bewertungstext"
take the same path. Each role has a list of patterns, the most certain first.
"""

import re
import unicodedata
from functools import cache, lru_cache

from sentidb.dumps.options import ROLES

_REVIEW = "(?:reviews?|bewertung(?:s|en)?|rezensions?|rezensionen)"
_PERSON = "(?:reviewer|author|autor|user|customer|consumer|kunden?|(?:be)?nutzer|guest|gast|critic|member)"
_WRAPPER = "(?:attributes|data|node|fields|source|im|ox)?"
_PLAIN = "verified|original|raw|full|your|my|meine?|ihre?|deine?|comment|kommentar|feedback"
_OWN = f"{_WRAPPER}(?:{_REVIEW}|{_PERSON}|{_PLAIN})*"
_INNER = "(?:text|label|value)?"
_BODY = "(?:text|txt|body|content|inhalt|comments?|kommentare?|message|details?)"
_TITLE = "(?:title|titel|headline|heading|header|u?e?berschrift)"
_RATING = "(?:ratings?|stars?|score|sterne?|overall|(?:gesamt|sterne?)?(?:be)?wertung|points|punkte|punktzahl|bubbles?)"
_WHEN = "(?:date|datum|time|zeit|zeitpunkt|timestamp|zeitstempel|at|on|am|and|utc|iso|unix)"
_POSTED = "(?:published|posted|created?|creation|submitted|submit|submission|written|reviewed|erstell(?:t|ungs)|"
_POSTED += "vero?e?ffentlicht|bewertet|verfasst|post|publish|publication|recorded)"
_ID = "(?:ids?|nr|no|number|nummer|code|key)"
_THING = "(?:product|produkt|item|article|artikel|hotel|business|listing|app|package|movie|film|book|buch|game|"
_THING += "restaurant|place|clothing|offering|property|drug|airline|course|beer|wine)"
_SELLER = "(?:company|firma?|firmen|unternehmens?|shop|store|business|branch|filiale?|employer|arbeitgeber|venue|"
_SELLER += "organi[sz]ation|establishment|accommodation|unterkunft)"
_FORM = "(?:short|long|full|display|official|clean(?:ed)?|normali[sz]ed|orig(?:inal)?|kurz|lang|en|de)?"
_NAME = f"{_FORM}(?:name|bezeichnung){_FORM}"


def _side(words: str, questions: str) -> list[str]:
    return [f"{_OWN}(?:{words})(?:{_REVIEW}|{_BODY}|feedback|aspects|points|punkte)*", f"(?:{questions}).*"]


_PATTERNS = {
    "text": [
        f"{_OWN}{_REVIEW}{_BODY}{_INNER}",
        f"{_OWN}(?:product|produkt|hotel|movie)?(?:{_REVIEW}|{_BODY}|sentences?|satz|feedback|opinion|meinung|"
        f"erfahrung|(?:erfahrungs)?bericht|freitext|tweet|phrase|sentiment(?=text)){_INNER}",
        f"{_OWN}{_REVIEW}(?:description|beschreibung|full)",
        "description|beschreibung|fazit",
    ],
    "title": [
        f"{_OWN}{_REVIEW}{_TITLE}{_INNER}|{_TITLE}(?:of|der){_REVIEW}",
        f"{_OWN}{_REVIEW}(?:summary|subject)",
        f"{_OWN}{_TITLE}{_INNER}",
        f"{_OWN}(?:summary|subject|betreff|zusammenfassung)",
    ],
    "rating": [
        f"{_WRAPPER}(?:{_REVIEW}|{_PERSON}|your|my|meine|ihre|deine)+{_RATING}+",
        f"{_RATING}*(?:overall|gesamt){_RATING}*|gesamtnote",
        f"{_WRAPPER}(?:anzahl|numberof|num|n(?=stars|sterne))?(?:{_RATING}{{1,2}}|grade|(?:schul)?note|rate)"
        f"(?:given|review|(?:outof|von)?[0-9]+(?:(?:to|bis)[0-9]+)?)?",
        f"{_WRAPPER}{_REVIEW}?{_RATING}+{_INNER}",
    ],
    "label": [
        f"(?:{_REVIEW}|sentence|gold|true|overall)?(?:labels?|sentiment|polarity|polarita?e?t|stimmung|"
        "tonalita?e?t)(?:label|text|name|class)?",
        "reviewtype",
    ],
    # A label only where there is no rating.
    "recommended": [
        "class|klasse|target|y",
        f"{_OWN}(?:is|do|would)?(?:recommend(?:ed|s|ation)?(?:ind)?|votedup|liked?|positive|suggestion|"
        "(?:weiter)?empfehlung|empfohlen|thumbs?)",
    ],
    "item": [
        f"{_REVIEW}?(?:product)?asins?",
        f"{_REVIEW}?(?:{_THING}|info)+{_ID}",
        "(?:product|produkt)?sku|parentasin|gmapid|oxobjectid",
        f"{_REVIEW}?{_FORM}(?:{_THING}|info)+{_NAME}",
        f"{_THING}+s?{_FORM}",
        f"{_THING}+(?:title|titel){_FORM}",
        f"{_SELLER}(?:unit)?{_ID}",
        f"{_FORM}{_SELLER}(?:{_NAME}|{_FORM}|title)",
        "ean|gtin|isbn|product(?:handle|slug)",
        "modell?",
        f"(?:location|standort){_NAME}",
    ],
    "author": [
        f"{_WRAPPER}{_REVIEW}?{_PERSON}+(?:steam)?{_ID}|steamid",
        f"{_WRAPPER}(?:{_REVIEW}|comment)?(?:reviewer|author|autor(?:in)?|verfasser(?:in)?|rezensent(?:in)?|bewerter)"
        f"(?:display|user|nick)?(?:name|title)?{_INNER}",
        f"{_WRAPPER}{_REVIEW}?(?:user|(?:be)?nutzer)(?:display|user|nick)?(?:name)?",
        f"{_REVIEW}?{_PERSON}(?:display|user|nick)?(?:name)?|name(?:de[sr]|of(?:the)?){_PERSON}(?:e?s)?",
        f"{_REVIEW}?(?:profile|nick|display|screen)name|{_REVIEW}name|(?:reviewed|posted|written)by",
    ],
    "date": [
        "unixreviewtime",
        f"{_WHEN}*(?:of|der)?{_REVIEW}{_POSTED}?(?:date|datum)?",
        f"{_WHEN}*{_REVIEW}{_POSTED}?{_WHEN}*",
        f"{_WRAPPER}(?:dates?|datum|tweet)?{_POSTED}(?:date|datum|at|on|am)?",
        f"{_WRAPPER}(?:dates|{_WHEN})*{_POSTED}{_WHEN}*",
        f"{_WRAPPER}(?:comment)?(?:date|datum)",
        f"{_WRAPPER}{_WHEN}+",
        "yearmonth|updated(?:label)?|(?:response|survey|end|completion)(?:date|time|timestamp)|"
        "(?:fertigstellungs|abschluss|end)(?:zeit|datum)",
    ],
    "id": [f"(?:{_REVIEW}|recommendation|comment){_ID}", f"{_WRAPPER}(?:id|uuid|uniqu?e?id)(?:oid|label)?"],
    "liked": _side(
        "positives?|positiv|pos|pros?|liked|likes|vorteile?|gefallen|gut|good|plus",
        "what(?:do|did)youlike(?!least)|gutam|was(?:hat|gefa?e?llt)(?:ihnen|dir)(?:besonders|gut|ambesten)",
    ),
    "disliked": _side(
        "negatives?|negativ|neg|cons?|[ck]ontra|disliked|dislikes|nachteile?|nichtgefallen|schlecht|bad|minus",
        "what(?:do|did)you(?:dislike|notlike|likeleast)|schlechtam|was(?:hat|gefa?e?llt)(?:ihnen|dir)(?:nicht|weniger)",
    ),
    "year": [f"(?:{_REVIEW}|{_POSTED}|date)*(?:year|yr|jahr)(?:of{_REVIEW}|{_POSTED})?"],
    "month": [f"(?:{_REVIEW}|{_POSTED}|date)*(?:month|monat)(?:name|of{_REVIEW}|{_POSTED})?"],
    "day": [f"(?:{_REVIEW}|{_POSTED}|date)*(?:day|tag)(?:ofmonth|of{_REVIEW}|{_POSTED})?"],
    "group": [f"(?:{_REVIEW}|doc|document|dokument){_ID}?|rid", "id"],
    "sentence": [f"(?:{_REVIEW})?(?:sentences?|satz)(?:text)?"],
    "sentence number": [f"(?:sentence|sent|satz)(?:{_ID}|index|idx|num|position)"],
}

# Looser matches, for names that no pattern above knows.
HINTS = {
    "rating": re.compile("rating|stars|sterne|score|wertung"),
    "satisfaction": re.compile("satisf|zufrieden|recommend|empfehl|^nps|^csat|netpromoter|yourate|bewertensie"),
    "date": re.compile("date|datum"),
    "export date": re.compile(
        "scrap|crawl|export|retriev|collect|fetch|extract|download|snapshot|captur|generated|abgerufen|abruf|^stand$|^asof"
    ),
    # Columns that show a row to be about a book or a film, whose title and author it then gives.
    "catalogue": re.compile(
        f"^(?:publisher|verlag|binding|director|regisseur|runtime|isbn1?[03]?|(?:numberof|num)pages|(?:my|meine){_REVIEW})$"
    ),
    "item": re.compile(f"^(?:{_THING}|{_SELLER})"),
}
REVIEW_LIST = re.compile(f"(?:{_PERSON}|{_THING}|all)?{_REVIEW}(?:list|data)?")
_SOMEONE = re.compile(f"{_PERSON}|profile|{_THING}")
# What is not the review, whatever else its name says.
NO_REVIEW = re.compile(
    "repl(?:y|ie)|respon|antwort|owner|developer|merchant|seller|ha?e?ndler|management|"
    "translat|u?e?bersetz|english|clean(?:ed)?te|lemma|stemmed|token|predict|vader|textblob|"
    f"address|adresse|location$|url|link|image|tags|categor|kategorie|{_THING}(?:desc|beschreibung|name|tit|info)"
)
# What is not its rating, label or date either.
FOREIGN = re.compile(
    f"{NO_REVIEW.pattern}|answer|avg|average|mean|durchschnitt|schnitt$|aggregate|total|count|anzahl|"
    "numberof|num(?:rat|rev)|helpful|hilfreich|useful|vote|confidence|sentimentscore|aspect|subrating|ratings.|"
    "servic|cleanl|sauber|locat|lage|room|zimmer|food|essen|sleep|staff|personal|comfort|komfort|price|preis|"
    "valuefor|valuerat|quality|qualita|deliver|liefer|versand|shipping|ambien|atmosph|"
    "stay|visit|experience|travel|reise|flown|order|bestell|kauf|purchase|birth|geburt|join|since|retriev|collected|fetched|"
    "updat|edit|modif|scrap|crawl|export|added|seen|releas|checkin|checkout"
)
# In a question about satisfaction, these stand for the whole and not for a part.
WHOLE = re.compile("stay|visit|experience|order|purchase|bestell|kauf|reise|servic")

NESTED = 100  # what each level that is passed over adds to a rank


@lru_cache(maxsize=4096)
def squash(name: str) -> str:
    """A name without case, accents, separators and remarks in brackets."""
    bare = re.sub(r"(?<=\S)\s*[(\[][^()\[\]]*[)\]]\s*$", "", name[:200].strip())
    bare = bare if not FOREIGN.search(name[len(bare) : 200].lower()) else name[:200]
    # JTL's shops begin a name with its type: cText, dDatum, and kArtikel for a key.
    bare = re.sub(r"^k([A-Z][a-z]+)$", r"\1id", re.sub(r"^[cd](?=[A-Z][a-z]+$)", "", bare))
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", bare.casefold()))


@cache
def _compiled(role: str) -> list[re.Pattern[str]]:
    return [re.compile(pattern) for pattern in _PATTERNS[role]]


@lru_cache(maxsize=8192)
def rank(name: str, role: str) -> int | None:
    """How surely the name means the role: 0 is the surest, None not at all."""
    squashed = squash(name)
    if not 0 < len(squashed) <= 48:
        return None
    return next((place for place, pattern in enumerate(_compiled(role)) if pattern.fullmatch(squashed)), None)


def nested_rank(name: str, role: str) -> int | None:
    """As `rank`, but less surely also by the end of a dotted name, such as "properties.Published"."""
    outer, _, inner = name.partition(".")
    if (place := rank(name, role)) is not None or not inner:
        return place
    owner = squash(outer)
    # The title of a product, a user or a reply is not the review's.
    foreign = NO_REVIEW.search(owner) or FOREIGN.search(owner) or _SOMEONE.search(owner) or HINTS["item"].search(owner)
    if (re.search(_PERSON, owner) if role == "item" else foreign) or squash(inner) in ("description", "beschreibung"):
        return None
    place = nested_rank(inner, role)
    return None if place is None else place + NESTED


def is_known(name: str) -> bool:
    return any(rank(name, role) is not None for role in ROLES if role != "group")
