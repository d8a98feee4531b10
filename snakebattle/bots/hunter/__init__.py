"""hunter, the bot that searches both snakes' moves and judges a position by who reaches what first.

Read the modules in this order:

- `bitboard` and `position` say how cells and snakes are stored.
- `duel` plays one tick on such a position, and `bystanders` moves a third and a fourth snake.
- `search` looks ahead. It asks `endings` about a line that ends, and `evaluation` about any other.
- `bot` searches deeper and deeper until its budget is spent. `habit` tells it if the rival is predictable.
- `result` and `reasons` turn what the search found into a `Decision`. `reason_kinds` lists the reasons.
- `chances` and `chance_model` give each snake's chance of winning, and `stakes` prices a crash by it.
- `analysis` judges every move of any snake.

"I" and "my" always mean the snake that hunter plays. A ply is one tick, counted from the present.
"""

from snakebattle.bots.hunter.analysis import Analysis, MoveAnalysis, analyse
from snakebattle.bots.hunter.bot import Hunter
from snakebattle.bots.hunter.chances import win_chances

__all__ = ["Analysis", "Hunter", "MoveAnalysis", "analyse", "win_chances"]
