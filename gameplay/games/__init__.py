"""Online games: the log, the seats, the clocks and the bots' turns.

A game is its log (`models`). `snapshot` folds the log, `store` keeps folded games in memory and
`draft` appends to one. Other apps write through `services`, read through `selectors` and listen
to `signals`. Nothing here knows of tournaments.
"""
