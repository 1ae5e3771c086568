"""Sentences that cannot break a constraint."""
