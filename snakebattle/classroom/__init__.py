"""Marking a class: finding each student's solution, checking it, and writing the marks and feedback."""
