"""The pages for a tournament in play.

`desk` is the page that runs the event, from what `next_step` and `board` read. `match`, `rounds`
and `entry` each show one thing with the small forms (`actions`) that change it.
"""
