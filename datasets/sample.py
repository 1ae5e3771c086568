"""A small sample of invented news. Its people, clubs, firms and events are all made up.

The same pairs of names recur under different wordings, as they do across real outlets, so that a graph can
be learned from very little text.
"""

from pathlib import Path

SAMPLE = Path(__file__).parent / "data" / "invented-news.jsonl"

# What the demo asks. Only the questions are written here: every answer comes from the build.
PAIRS = [
    ("Fenlow Rangers thrashed Wexcombe Rovers", "Fenlow Rangers beat Wexcombe Rovers"),
    ("Fenlow Rangers beat Wexcombe Rovers", "Fenlow Rangers played against Wexcombe Rovers"),
    ("Kelvara Energy bought Stormhaven Turbines", "Kelvara Energy owns Stormhaven Turbines"),
    ("X does not own Y", "X did not buy Y"),
]
QUESTIONS = [
    "Who played against Wexcombe Rovers?",
    "Who owns Stormhaven Turbines?",
    "Did Dunmere United thrash Colvey Town?",
    "Did Verrin Holdings buy Oatlea Mills?",
    "Who owns Dovecote Inns?",
]
