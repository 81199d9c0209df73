"""Online games: the log, the seats, the clocks and the bots' turns.

A game is its log (`models`). `folding` turns it into a `snapshot`, `store` keeps those in memory
and `draft` appends to one. Other apps write through `services`, read through `selectors`, `absence`
and `records`, and listen to `signals`. Nothing here knows of tournaments.

The expert bot is made ready by `warming` and rationed by `thinking`. It also gives the hints
(`hinting`) and the `reviews`.
"""
