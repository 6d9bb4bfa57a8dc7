"""The table in a browser: a second client of `_match`. The server holds the only state.

`server` listens, `app` speaks HTTP and WebSockets behind `guard`, and `hall` keeps the tables. A `table` has `chairs`,
a `lobby` and then a `sitting`. `requests` is all that a device may ask, and `frames` all that it is sent. The pages
are in `static`.
"""
