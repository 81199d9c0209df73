"""Backups that either database can make and either can load.

`archive` is the file, `tables` turns rows to and from JSON, and `taking` and `restoring` are the
two commands' work.
"""
