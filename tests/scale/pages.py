"""The pages that are timed, in whichever database is connected."""

from django.contrib import admin
from django.test import Client
from django.urls import reverse

from accounts.models import Player, User
from tables.history.queries import PAGE_SIZE, Bookmark
from tables.history.views.past_matches import write_bookmark
from tables.models import Seat
from tables.ratings.models import Rating
from tables.ratings.queries.leaderboard import PAGE_SIZE as RANKS_A_PAGE
from tests.scale.fill import ORDINARY, REGULAR
from tests.scale.visitors import client_of


def pages():
    """By name, who asks and for what address."""
    regular, ordinary = (client_of(Player.objects.get(pk=pk)) for pk in (REGULAR, ORDINARY))
    for client in (regular, ordinary):
        client.get("/history/")  # A first visit in an hour is noted, which takes more queries.
    oldest = Seat.objects.filter(player=REGULAR).order_by("finished_at")
    deep = write_bookmark(Bookmark(*oldest.values_list("finished_at", "pk")[PAGE_SIZE]))
    ranked = Rating.objects.filter(variant="ihaleli", provisional=False, player__banned_at=None)
    last = max(1, ranked.count() // RANKS_A_PAGE)
    return {
        "History: an ordinary player": (ordinary, "/history/"),
        "History: the regular": (regular, "/history/"),
        "History: the regular, oldest page": (regular, f"/history/?before={deep}"),
        "History: the regular, one filter": (regular, "/history/?variant=classic"),
        "History: the regular, three filters": (
            regular,
            "/history/?variant=classic&rated=no&result=lost",
        ),
        "History: the regular, seen by another": (ordinary, f"/history/?player={REGULAR}"),
        "Profile: an ordinary player": (ordinary, f"/players/{ORDINARY}/"),
        "Profile: the regular": (ordinary, f"/players/{REGULAR}/"),
        "Leaderboard: first page": (ordinary, "/leaderboard/?variant=ihaleli"),
        "Leaderboard: last page": (ordinary, f"/leaderboard/?variant=ihaleli&page={last}"),
        **_admin_pages(),
    }


def _admin_pages():
    """Every list, with each choice of each of its filters, and with a search."""
    client = Client()
    client.force_login(User.objects.create_superuser("Operator"))
    addresses = {"Admin: today": "/admin/"}
    for model in admin.site._registry:
        meta = model._meta
        name = f"Admin: {meta.verbose_name_plural}"
        addresses[name] = path = reverse(f"admin:{meta.app_label}_{meta.model_name}_changelist")
        changelist = client.get(path).context_data["cl"]
        if changelist.search_fields:
            addresses[f"{name}, search"] = f"{path}?q=Player+{ORDINARY}"
        for spec in changelist.filter_specs:
            for choice in spec.choices(changelist):
                if not choice["selected"]:
                    addresses[f"{name}, {spec.title}: {choice['display']}"] = (
                        path + choice["query_string"]
                    )
    return {name: (client, address) for name, address in addresses.items()}
