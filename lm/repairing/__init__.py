"""Three ways to bring a model in line with the rules."""
