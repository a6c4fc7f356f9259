"""Recognises smileys and emoji, and gives their polarity."""

import re

_PICTURES = "\u231a-\u23ff\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff"
_SKIN_TONES = "\U0001f3fb-\U0001f3ff"
_FLAG = "[\U0001f1e6-\U0001f1ff]{2}"
_HAPPY = (
    r"[:;=]-?\){1,9}|:o\)|[:;]-?[DPp](?!\w)|=D(?!\w)|(?<!\w)[xX]D(?!\w)|\^[_.-]?\^"
    r"|(?<!\d)<3{1,9}(?![.,]\d|\w)"
)
_SAD = r"[:;=]'?-?\({1,9}(?!\w)|:-?[/\\|](?![\w/\\])|</3(?!\w)|-[_.]-(?![_.-])"
SMILEY = f"{_HAPPY}|{_SAD}|{_FLAG}|[{_PICTURES}][{_SKIN_TONES}]?"

_POSITIVE_EMOJI = (
    "😀😁😂🤣😃😄😆😉😊😋😎😍😘🥰😗😙😚☺🙂🤗🤩😇🥳😻😺😸👍👌👏🙌💪💯❤♥💕💖💗💓💞💘💙💚💛💜🧡🤍❣🎉🌟✨✅✔🏆🥇"
)
_NEGATIVE_EMOJI = "☹🙁😕😖😞😟😤😢😭😦😧😨😩😫😣😰😱😡😠🤬🤢🤮😒😓😔😥😑🙄😬😾😿👿👎💔💩🖕🤦❌🚫⛔"

_ANY = re.compile(SMILEY)
_POSITIVE = re.compile(f"{_HAPPY}|[{_POSITIVE_EMOJI}].?")
_NEGATIVE = re.compile(f"{_SAD}|[{_NEGATIVE_EMOJI}].?")
_VARIATION = re.compile(rf"(?<=.)[{_SKIN_TONES}]|(?<=\))\)+|(?<=\()\(+|(?<=3)3+")


def is_smiley(form: str) -> bool:
    return _ANY.fullmatch(form) is not None


def smiley_tag(form: str) -> str:
    if _POSITIVE.fullmatch(form):
        return "SMILEY_POSITIVE"
    return "SMILEY_NEGATIVE" if _NEGATIVE.fullmatch(form) else "SYM"


def smiley_lemma(form: str) -> str:
    """The smiley without its skin tone or repeated mouth."""
    return _VARIATION.sub("", form).lower()
