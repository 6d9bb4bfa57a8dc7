"""Running a match for any table. Nothing here waits, prints or reads what is typed.

A client asks `runner.Runner` what is waiting, and hands it moves, dice and the time. `screens` works out what to show,
as the plain data of `screen`: `layout` gives the board, `story` what happened, and `menu` the moves.
"""
