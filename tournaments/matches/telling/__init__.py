"""Notices that follow from the matches themselves, whichever service changed them."""
