"""WebSockets, and the hub that feeds them.

`hub` carries "this topic has changed" between threads and processes. `tables` turns that into each
watcher's view, and `game_socket` speaks the protocol. `chat_rooms` and `chat_socket` do the same
for talk. Nothing here uses the thread that Django's synchronous code shares, so a slow query at one
table cannot hold up another.
"""
