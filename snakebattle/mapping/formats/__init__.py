"""Reading a map's text into a Board, and writing a Board as text.

A map's "grid" is the block of characters that draws its cells. `plain`, `c_array` and `nsnake` each find the
grid in one format of file, and `reader` turns what they find into a Board.
"""
