"""The desk's note on the room's network: the address for phones, and whether any has come."""
