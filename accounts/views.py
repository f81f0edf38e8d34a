"""The account page, and the changes that a player makes there."""

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts import names, services
from accounts.forms import ConfirmedForm, EmailForm, RenameForm
from accounts.identity import current_player, ensure_player
from accounts.models import Player, User

shows_a_form = require_http_methods(["GET", "HEAD", "POST"])


@never_cache
@require_safe
@login_required
def account(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/account.html", {"account": _account(request)})


@never_cache
@shows_a_form
@login_required
def change_email(request: HttpRequest) -> HttpResponse:
    user = get_object_or_404(User, pk=request.user.pk)
    form = EmailForm(request, initial={"email": user.email})
    if form.is_valid():
        services.set_email(user, form.cleaned_data["email"])
        messages.success(request, _("Your email has been saved."))
        return redirect("account")
    return render(request, "accounts/email.html", {"form": form})


@never_cache
@require_safe
@login_required
def download_data(request: HttpRequest) -> HttpResponse:
    return JsonResponse(
        services.personal_data(_account(request)),
        json_dumps_params={"ensure_ascii": False, "indent": 2},
        headers={"Content-Disposition": 'attachment; filename="batak-account.json"'},
    )


@never_cache
@shows_a_form
@login_required
def delete_account(request: HttpRequest) -> HttpResponse:
    form = ConfirmedForm(request)
    if form.is_valid():
        services.delete_account(_account(request))
        logout(request)
        messages.success(request, _("Your account has been deleted."))
        return redirect("home")
    return render(request, "accounts/delete.html", {"form": form})


@never_cache
@shows_a_form
def rename(request: HttpRequest) -> HttpResponse:
    next_url = _next_url(request)
    player = _account(request) if request.user.is_authenticated else current_player(request)
    if request.method == "POST":
        form = RenameForm(request.POST)
        if form.is_valid():
            try:
                name = services.free_name(form.cleaned_data["name"], player)
                services.rename(player or ensure_player(request), name)
                return HttpResponseRedirect(next_url)
            except ValidationError as taken:
                form.add_error("name", taken)
    else:
        form = RenameForm(initial={"name": player.name if player else ""})
    context = {"form": form, "next": next_url, "shortest": names.SHORTEST, "longest": names.LONGEST}
    return render(request, "accounts/rename.html", context)


def _account(request: HttpRequest) -> Player:
    """Not `current_player`, which is still the guest while a merge waits."""
    return get_object_or_404(Player, user=request.user.pk)


def _next_url(request: HttpRequest) -> str:
    """Where the visitor came from, if that is on this site; else the home page."""
    url = request.POST.get("next") or request.GET.get("next", "")
    is_safe = url_has_allowed_host_and_scheme(url, {request.get_host()}, request.is_secure())
    return url if is_safe else "/"
