from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from accounts.identity import current_player


def player(request: HttpRequest) -> dict[str, object]:
    """Gives templates `player`, looked up only if used, and false for a new visitor."""
    return {"player": SimpleLazyObject(lambda: current_player(request))}
