"""Looks back at a game, to tell each player why it went as it did.

Read the modules in this order:

- `report` and `moment` hold what a review says, and `reviewer` makes one from a `RecordedGame`.
- `races` follows every food, and `statistics` and `tips` sum up the races and the crashes.
- `mistake`, `food_moments` and `trap_moments` find the moments, with `crash_wording` and `wording`.
- `lines`, `escapes` and `traps` prove what a moment claims, by playing it out.
- `goals` judges a second try at a moment, and `advice` judges the moves of any position.
"""
