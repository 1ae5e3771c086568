"""Conditions on the answers to a list question, which code checks exactly."""
