"""What a build says: its facts and sentences, found by name, with their times and sources."""
