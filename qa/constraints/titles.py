"""An answer as its sentence writes it, and the words of which it is made."""

import re
import unicodedata

from ...smoothing.lexicon import word_set
from ..support import Support

ARTICLES = word_set("a an the")
QUOTED = re.compile(r"\"[^\"]+\"|“[^”]+”|(?<!\w)['‘](?:[^'’]|['’](?=\w))+['’](?!\w)")
# These letters have no accent to take off.
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "ı": "i", "’": "'"})
_ARTICLE_BEFORE = re.compile(r"(?<=[^\s.!?:] )(?:The|An?) $")


def folded(text: str) -> str:
    """In lower case, and without accents."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter)).translate(
        _PLAIN_LETTERS
    )


def counted_words(text: str) -> list[str]:
    """What stands between spaces and long dashes, less bare punctuation. "Forget-Me-Not" is one word."""
    return [word for word in re.split(r"[\s—]+", text) if word == "&" or any(map(str.isalnum, word))]


def spelled_words(text: str) -> list[str]:
    """Runs of letters or digits, in which to look for a word or a name. "Ada's" gives "Ada" and "'s"."""
    return re.findall(r"(?<=\w)['’][sS]\b|[^\W_]+", unicodedata.normalize("NFC", text))


def folded_words(text: str) -> list[str]:
    return spelled_words(folded(text))


def place_in(sentence: str, phrase: str) -> tuple[int, int] | None:
    """Where the sentence has the phrase, with the quotation marks around it if it is a title."""
    words = folded_words(phrase)
    for quoted in QUOTED.finditer(sentence):
        inside = folded_words(quoted[0])
        if inside and (inside == words or (inside[0] in ARTICLES and inside[1:] == words)):
            return quoted.span()
    found = re.search(rf"(?<!\w){re.escape(phrase)}(?!\w)", sentence, re.IGNORECASE) if words else None
    return found.span() if found else None


def title_of(support: Support) -> str:
    """The answer with the article that belongs to it: "The Salt Road", but not "the Netherlands"."""
    place = place_in(support.sentence, support.answer)
    if place is None:
        return support.answer
    written = support.sentence[place[0] : place[1]]
    if QUOTED.fullmatch(written):
        return written[1:-1]
    article = _ARTICLE_BEFORE.search(support.sentence[: place[0]])
    return article[0] + support.answer if article else support.answer
