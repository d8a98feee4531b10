"""Building a C file into a program, and running that program as a player."""
