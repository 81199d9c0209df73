"""A stage as a picture. Each module gives the values for its namesake in `templates/standings/`.

To draw a bracket anywhere, link `css/bracket.css`, which needs no other stylesheet, then:

    {% include "standings/bracket.html" with picture=picture %}

where `picture` is `planned_bracket(plan, entrants)`, or `played_bracket(stage)` once it is drawn.
"""

from tournaments.standings.pictures.bracket import BracketPicture, planned_bracket, played_bracket

__all__ = ["BracketPicture", "planned_bracket", "played_bracket"]
