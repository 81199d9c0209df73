"""The HTTP API, version 1. It holds no rules of its own: each route calls one service.

A file for each subject holds its routes, and the larger ones keep their serializers in `*_shapes`.
`routes` is what every route is built on, `inputs` checks bodies, and `lookups` finds what an
address names if the caller may know of it.
"""
