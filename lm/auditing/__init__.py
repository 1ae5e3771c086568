"""What a model believes, set against rules, facts and paraphrases."""
