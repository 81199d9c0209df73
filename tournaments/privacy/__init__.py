"""A player's say over their own data: changing their name, downloading it all, and erasing it.

This sits above the other apps because it reaches into each of them. It has no models. It also
readies leagues and ladders for a merge of two players, which begins below them.
"""
