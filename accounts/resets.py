"""The one mail that answers a request for a new password."""

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.db import connection
from django.db.models.functions import Lower
from django.db.models.lookups import Exact

from accounts.adapter import AccountAdapter
from accounts.models import Player, User

# A stranger can put an address on any number of accounts. Past this, the mail asks for a name.
MOST_LINKS = 100


def mail_links(adapter: AccountAdapter, email: str, name: str = "") -> None:
    """A link for each account at that address, oldest first, or only for those called `name`."""
    # Not `iexact`, for which PostgreSQL takes ı for i: a look-alike domain would get the key.
    found = User.objects.filter(Exact(Lower("email"), email.lower()), is_active=True).order_by("pk")
    if name:
        found = found.filter(player__in=Player.objects.accounts_named(name))
    users = list(found[: MOST_LINKS + 1])
    if not users:
        return
    first, *others = (_link(adapter, user) for user in users[:MOST_LINKS])
    by_name = f"{adapter.link_to('account_reset_password')}?by=name"
    context = {**first, "others": others, "by_name_url": by_name if users[MOST_LINKS:] else ""}
    connection.close()  # A slow mail server must not keep it from the pool.
    adapter.send_password_reset_mail(users[0], email.lower(), context)


def _link(adapter: AccountAdapter, user: User) -> dict[str, str]:
    key = f"{user_pk_to_url_str(user)}-{default_token_generator.make_token(user)}"
    return {
        "username": user.username,
        "password_reset_url": adapter.get_reset_password_from_key_url(key),
    }
