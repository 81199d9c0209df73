"""Playing Spades: the rules, the bots and the stored games. Knows nothing of tournaments."""
