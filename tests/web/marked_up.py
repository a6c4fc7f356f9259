"""Model-written reviews whose text a page or a spreadsheet could take for code."""

ODD_CORPUS = "z/<i>odd</i> & 100%"
ODD_ITEM = '<img src=x onerror="document.title=1">'
FORMULA = "=SUM(1+1) says the room was dirty"
TAGS = "The room was clean 😀 and <u>nice</u> <script>alert(1)</script>"

MARKED_UP = [
    {"text": text, "rating": rating, "item": ODD_ITEM, "author": str(number), "date": "2024-01-05"}
    for number, (text, rating) in enumerate([(TAGS, 5), (FORMULA, 1)] * 2)
]
