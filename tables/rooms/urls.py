from django.urls import path, re_path

from tables.pages.pasted_links import shareable
from tables.pages.table_codes import CODE
from tables.rooms.consumer import RoomConsumer
from tables.rooms.views import finding, managing, opening, room

urlpatterns = [
    path("r/", finding.find_room, name="find_room"),
    path("r/new/", opening.new_room, name="new_room"),
    re_path(f"^r/{CODE}/$", shareable(room.room_page), name="room"),
    re_path(f"^r/{CODE}/play/$", room.play, name="play_in_room"),
    re_path(f"^r/{CODE}/game/$", room.choose_game, name="room_game"),
    re_path(f"^r/{CODE}/matches/$", room.matches, name="room_matches"),
    re_path(f"^r/{CODE}/manage/$", managing.manage, name="manage_room"),
    re_path(f"^r/{CODE}/leave/$", managing.leave, name="leave_room"),
    re_path(f"^t/{CODE}/room/$", finding.room_of_table, name="room_of_table"),
]
sockets = {f"^ws/r/{CODE}/$": RoomConsumer}
