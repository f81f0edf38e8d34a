"""How large rooms may grow, and how long they last. docs/rooms.md states each."""

from datetime import timedelta

LONGEST_NAME = 40
MOST_OWNED = 10
MOST_JOINED = 30
MOST_MEMBERS = 30

# An evening goes on for as long as its matches end less than this far apart.
EVENING_GAP = timedelta(hours=6)
# For this long after a match, its players' seats are kept for them in the next.
SEATS_KEPT = timedelta(minutes=30)
# A match alone with bots that has waited this long for its player no longer holds the room up.
LONGEST_HOLD_UP = timedelta(minutes=15)
# Nor does a full waiting room that none of its people has had open for this long.
DESERTED_AFTER = timedelta(minutes=2)

HERE_WITHIN = timedelta(seconds=10)
# A full room lets go of someone who never played, and has not been back for this long.
VISITORS_KEPT = timedelta(days=1)
OWNER_AWAITED = timedelta(days=30)
ROOMS_KEPT, UNPLAYED_ROOMS_KEPT = timedelta(days=180), timedelta(days=30)
