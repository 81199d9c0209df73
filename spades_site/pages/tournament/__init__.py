"""A tournament's public pages: a module for each tab, and the match page.

`visit` is what they share: who may look, which entry is highlighted, and staying up to date.
"""
