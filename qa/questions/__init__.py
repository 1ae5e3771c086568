"""From a question as it is typed to the statement that it asks about."""
