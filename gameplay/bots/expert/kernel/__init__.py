"""The compiled part of the expert. Importing any module here imports numba.

Tools        `compiling`, `bits` (cards as bits), `lanes` (vectors), `records`
The rules    `tricks`, `scoring`, and `winning` (the chance of winning from a score)
The players  `policy` (a card), `auction` (a bid)
The search   `sampling` (hidden hands), `playouts`
"""
