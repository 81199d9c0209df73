"""Where players meet: a club's page, and talk there and at tables.

`rooms`, `voice` and `chat` are the one chat; `mutes`, `reports` and `moderating` keep it civil.
`joining`, `presence`, `wanted`, `open_tables`, `calendar` and `leaderboards` make up the club's
page, and `sharing` notes which seats of a match came from one device or address.
"""
