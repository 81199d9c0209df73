"""Sets of the six visitors. The player is a member, and the rival owns another club."""

NOBODY = frozenset()
OWNER = frozenset({"owner"})
DIRECTORS = OWNER | {"director"}
STAFF = DIRECTORS | {"scorekeeper"}
PLAYER = frozenset({"player"})
MEMBERS = STAFF | PLAYER
# These show each club's staff only what is their own.
ANY_DIRECTOR = DIRECTORS | {"rival"}
ANY_STAFF = STAFF | {"rival"}
SIGNED_IN = MEMBERS | {"rival"}
ANYONE = SIGNED_IN | {"stranger"}
