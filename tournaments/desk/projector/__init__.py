"""The projector: slides made from the event as it stands, which the page's script shows in turn."""
