"""The organizer's pages, in the admin.

`site` and `shell` are the frame. `setup` takes a tournament up to its start, `running` from there
to its end, and `admin` holds clubs, accounts and saved rule sets.
"""
