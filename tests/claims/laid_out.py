"""A live table whose first seat is dealt a hand that takes every trick."""

import json

from tables.rules.notation import read_hand

HANDS = ["AKQJT98.AK.AK.AK", "76.QJT9.QJT9.QJT", "54.8765.876.9876", "32.432.5432.5432"]


def lay_out(server, code):
    """Before the start. Seat 0 bids first."""
    cards = json.dumps([3, [read_hand(hand) for hand in HANDS]])
    server.sql(
        "UPDATE tables_table SET version = version + 1,"
        f""" state = replace(state, '"cards":null', '"cards":{cards}') WHERE code = '{code}'"""
    )
