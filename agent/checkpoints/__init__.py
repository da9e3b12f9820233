"""What is kept of a turn that is stopped or that crashes, and how it is resumed."""
