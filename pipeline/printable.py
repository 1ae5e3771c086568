"""The user's text, made safe for a terminal and a spreadsheet."""

import re

# Control codes other than tab and newline, the marks that break or reorder a line, and lone surrogates,
# which cannot be encoded.
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_FORMULA = re.compile(r'[\t\r]|["\s]*[-=+@]')


def plain(text: object) -> str:
    r"""The text with each control code spelled out, as in `\u001b`."""
    return _UNPRINTABLE.sub(lambda match: f"\\u{ord(match[0]):04x}", str(text))


def never_a_formula(text: str) -> str:
    """A spreadsheet runs a cell that opens like a formula, quoted or not, unless an apostrophe is first."""
    return f"'{text}" if _FORMULA.match(text) else text
