"""What a C file declares, and what its function wants to be given. Nothing here runs a compiler.

`syntax.py`, `declarations.py` and `bodies.py` parse a file into an `Outline`. From that, `inputs.py` and
`shapes.py` work out its `Shape`, and `conventions.py` settles by trying what the text leaves open.
"""
