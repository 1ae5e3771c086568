"""Chinese questions: reading them, and answering them from whole sentences without a verifier."""
