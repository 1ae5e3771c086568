"""Checking a model's answer, or any text, against the facts of a build."""

from .lists import ListItem, ListReport, verify_list
from .verdicts import CheckedClaim, verify

__all__ = ["CheckedClaim", "ListItem", "ListReport", "verify", "verify_list"]
