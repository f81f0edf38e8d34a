"""The account page, and the changes that a player makes there."""

from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import identity, introductions, limits, names, services
from accounts.faces import FACES
from accounts.forms import ConfirmedForm, EmailForm, RenameForm
from accounts.identity import current_player, ensure_player
from accounts.models import Player, User
from accounts.notices import say_once
from accounts.redirects import next_url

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
        limits.count(request, limits.EMAIL_CHANGES, user.pk)
        services.set_email(user, form.cleaned_data["email"])
        say_once(request, _("Your email has been saved."))
        return redirect("account")
    return render(request, "accounts/email.html", {"form": form})


@never_cache
@require_safe
@login_required
def download_data(request: HttpRequest) -> HttpResponse:
    return _download(request, _account(request))


@never_cache
@require_safe
def download_guest_data(request: HttpRequest) -> HttpResponse:
    guest = _guest(request)
    return _download(request, guest) if guest else redirect("download_data")


def _download(request: HttpRequest, player: Player) -> HttpResponse:
    limits.count(request, limits.DOWNLOADS, player.pk)
    return JsonResponse(
        services.personal_data(player),
        json_dumps_params={"ensure_ascii": False, "indent": 2},
        headers={"Content-Disposition": 'attachment; filename="batak-account.json"'},
    )


@never_cache
@shows_a_form
def delete_guest(request: HttpRequest) -> HttpResponse:
    """A guest has no password to give: their cookie is all that they are."""
    if request.user.is_authenticated:
        return redirect("delete_account")
    if guest := _guest(request):
        if request.method != "POST":
            return render(request, "accounts/delete_guest.html")
        services.delete_account(guest)
        request.session.flush()
        request.signed_out = True  # type: ignore[attr-defined]
        say_once(request, _("Your data has been deleted."))
    return redirect("privacy")


@never_cache
@shows_a_form
def delete_account(request: HttpRequest) -> HttpResponse:
    form = ConfirmedForm(request)
    if request.user.is_authenticated and form.is_valid():
        for player in Player.objects.filter(user=request.user.pk).select_related("user"):
            services.delete_account(player)
    # By this request, or by the same one sent twice.
    if identity.account_was_deleted(request):
        identity.sign_out_of_deleted_account(request)
        say_once(request, _("Your account has been deleted."))
        return redirect("home")
    if not request.user.is_authenticated:
        return redirect_to_login(request.get_full_path())
    return render(request, "accounts/delete.html", {"form": form})


@never_cache
@shows_a_form
def rename(request: HttpRequest) -> HttpResponse:
    back = next_url(request)
    player = _account(request) if request.user.is_authenticated else current_player(request)
    if request.method == "POST":
        form = RenameForm(request.POST)
        if form.is_valid():
            try:
                introductions.take_name(request, player, form.cleaned_data["name"])
                return HttpResponseRedirect(back)
            except ValidationError as refusal:
                form.add_error("name", refusal)
    else:
        form = RenameForm(initial={"name": player.name if player else ""})
    return _name_page(request, form, back)


@require_POST
def introduce(request: HttpRequest) -> HttpResponse:
    """A newcomer's answer to being asked for a name. An empty one skips the question."""
    try:
        introductions.introduce(request)
    except ValidationError as refusal:
        return refused_name_page(request, refusal, next_url(request))
    return HttpResponseRedirect(next_url(request))


def refused_name_page(request: HttpRequest, refusal: ValidationError, back: str) -> HttpResponse:
    """For a name that `introductions.introduce` would not take. It stays in its box."""
    if isinstance(refusal, limits.LimitError):
        raise refusal
    form = RenameForm({"name": request.POST.get("own_name", "")[: names.LONGEST_TYPED]})
    if form.is_valid():
        form.add_error("name", refusal)
    return _name_page(request, form, back)


def _name_page(request: HttpRequest, form: RenameForm, back: str) -> HttpResponse:
    context = {"form": form, "next": back, "shortest": names.SHORTEST, "longest": names.LONGEST}
    status = 429 if form.has_error("name", "too_often") else 200
    return render(request, "accounts/rename.html", context, status=status)


@require_POST
def choose_face(request: HttpRequest) -> HttpResponse:
    face = request.POST.get("face", "")
    if face not in FACES:
        return render(request, "400.html", status=400)
    player = ensure_player(request)
    # While a merge waits, the account takes the face as well as the guest who still plays.
    for each in filter(None, (player, player.merging_into)):
        if face != each.chosen_face:
            limits.count(request, limits.FACE_CHANGES, each.pk)
            services.choose_face(each, face)
    return HttpResponse(status=204)


def _guest(request: HttpRequest) -> Player | None:
    return None if request.user.is_authenticated else current_player(request)


def _account(request: HttpRequest) -> Player:
    """Not `current_player`, which is still the guest while a merge waits."""
    return get_object_or_404(Player, user=request.user.pk)
