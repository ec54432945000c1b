"""Lets a guest play a hosted game in a web browser, usually on a phone.

`server.py` handles the connections, and `session.py` turns the guest's taps into the actions of a
`DuelController`. `display.py` describes what to show, and the page in `static/` draws that
description. No rule of the game is written in JavaScript.
"""
