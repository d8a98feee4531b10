"""Map text to a Board and back, checks, and the generator."""
