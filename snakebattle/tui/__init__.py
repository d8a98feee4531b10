"""The Textual app."""

import os

# Textual reads this as it is imported. Its usual 60 frames a second make ticks uneven.
os.environ.setdefault("TEXTUAL_FPS", "240")
