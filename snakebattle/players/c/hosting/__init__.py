"""Building a student's C file into a program that answers the game's questions, and running it.

Start with `build.py`. The program is `prelude.py`'s C, the student's file and `wrapper.py`'s C, linked with
`host.c`. `player.py` talks to it.
"""
