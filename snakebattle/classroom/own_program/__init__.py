"""Running a student's whole program as it is, and reading its games from the matrices that it prints.

Call `run.run_own_program`, which returns one of the classes in `results.py`. `build.py` compiles the program
with `stand_ins.c`, `frames.py` finds the matrices in its output, and `follow.py` follows the snake in them.
"""
