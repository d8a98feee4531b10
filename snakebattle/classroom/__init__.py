"""Marking a class: finding each student's solution, checking it, and writing the marks and feedback.

`students.py` finds the solutions, and `marking.py` marks one. `findings.py` lists all that a mark can say,
`checks.py` and `evidence.py` find it, and `weighing.py` holds it against the student's own program.
"""
