"""What a GM can do, written once for the console, the page and the command line.

Each raises Refused or BadFile having changed nothing. One that takes a `Saves` runs on the thread
that owns it: the loop's for `game.saves`, or any other with a guest of its own.
"""
