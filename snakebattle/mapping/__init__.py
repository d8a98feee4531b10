"""Finding, checking and generating maps. `formats` reads and writes them, and `editing` changes them."""
