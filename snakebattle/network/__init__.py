"""Playing from different machines. The host runs the one game, and its guests send turns and receive ticks.

Start at `protocol.py`. The host's side is `server.py`, `room.py`, `shared_game.py` and `browser.py`, and the
guest's side is `guest.py`.
"""
