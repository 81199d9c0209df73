"""The Print tab: everything on paper, laid out for the browser to print on Letter or A4.

`catalogue` lists the prints. Each is a function that gives the values for its namesake in
`templates/desk/prints/`. The projector shares `pairings` and `rankings`.
"""
