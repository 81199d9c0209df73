"""Plays two tournaments on a throw-away site while its parts are killed, then checks the books.

`sites` starts and kills the processes, `people` are the clients, `conducting` says when each part
dies, and `auditing` compares what was acknowledged with what the site kept.
"""
