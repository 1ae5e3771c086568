"""The index in which a build's facts and sentences are looked up: its files, and how they are written."""
