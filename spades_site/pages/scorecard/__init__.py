"""The scorecard of a real table, and the way to it from the table's card.

The page is a shell. Its script reads and writes through the API's scorecard routes.
"""
