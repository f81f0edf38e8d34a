"""Seeded damage to the parts of a request."""

from urllib.parse import quote, urlencode

from tests.harness.fuzzing import with_wrong_bytes

TEXT = (
    *(
        "",
        " ",
        "\0",
        "a\0b",
        "\r\nA: b",
        "\u202e",
        "\u200f",
        "İ",
        "ß",
        "🂡",
        "٣",
        "²",
        "%",
        "%s",
        "{a}",
    ),
    *("-1", "0", "1", "1.5", "1e999", "NaN", "1,2", "1.2.3", str(2**31), str(2**63), "9" * 5000),
    *(
        "//[",
        "http://[",
        "//a:b",
        "/\\a",
        "http://\u2100/",
        "/" + "é" * 600,
        "javascript:1",
        "../..",
    ),
    *("a@b", "a@[", "a@" + "é" * 80 + ".b", "'", '"', "<b>", "\\", "{}", "[]", "null", "A" * 3000),
    *(
        "0000-00-00",
        "9999-12-31 23:59:59-23:59",
        "0001-01-01",
        "on",
        "true",
        "classic",
        "ar",
        "json",
    ),
)
BYTES = (b"\xff", b"\xed\xa0\x80", b"\xc3", b"\xff" * 1000)
METHODS = (
    "GET",
    "HEAD",
    "POST",
    "PUT",
    "DELETE",
    "OPTIONS",
    "TRACE",
    "CONNECT",
    "get",
    "post",
    "X",
)
NAMES = (
    *("next", "lang", "page", "deal", "move", "player", "variant", "level", "format", "listed"),
    *("q", "o", "p", "e", "all", "_popup", "_to_field", "_changelist_filters", "_facets", "id__in"),
    *("action", "_selected_action", "select_across", "index", "confirmed", "from_row", "language"),
    *("app_label", "model_name", "field_name", "term", "username", "login", "email", "password"),
)
HEADERS = (
    *(
        "Host",
        "Origin",
        "Referer",
        "Cookie",
        "Accept",
        "Accept-Language",
        "Accept-Encoding",
        "Range",
    ),
    *("If-None-Match", "If-Modified-Since", "If-Range", "Authorization", "X-CSRFToken", "Expect"),
    *("X-Forwarded-For", "X-Forwarded-Proto", "Daphne-Root-Path", "X-Requested-With", "User-Agent"),
    *(
        "Content-Type",
        "Connection",
        "Upgrade",
        "Sec-WebSocket-Protocol",
        "Sec-WebSocket-Extensions",
    ),
    *("Sec-WebSocket-Version", "Sec-WebSocket-Key", "HX-Request"),
)
_HEADER_VALUES = (
    *("bytes=5-1", "bytes=0-0,2-3", "bytes=-0", "bytes=99999999-", "bytes=a-", "*", "*/*;q=x"),
    *(
        "a/b;c*=bogus''%41",
        "a/b;c*0=a;c*=b",
        "ar;q=1e9",
        "tr-" + "a-" * 600,
        "websocket",
        "[::1",
        "a:b",
    ),
    *("Mon, 99 Jan 99999 00:00:00 GMT", "Thu, 01 Jan 0001 00:00:00 +9999", "Bearer \xe9", "\xff"),
)
_PARAMETERS = (
    *(
        "charset=latin-1",
        "charset=utf-16",
        "charset=idna",
        "charset=hex",
        "charset=",
        "charset=\xe9",
    ),
    *("charset*=bogus''a", "charset*=utf-8''%00", "a*=undefined''a", "a*=idna''%ff", "a*=hex''a"),
    *("a*0=b;a*=c", "a*" + "9" * 5000 + "=b", "boundary=", "boundary=\xe9", '"', ";" * 3000),
    *("filename=a", "filename*=bogus''a", "filename*=undefined''a", 'filename=".."'),
)
_COOKIES = ("sessionid", "csrftoken", "django_language", "messages")


def value(rng):
    return rng.choice(BYTES) if rng.random() < 0.08 else rng.choice(TEXT).encode()


def step(rng):
    return quote(value(rng), safe="")


def fields(usual, rng):
    """Most of the usual ones are left alone, so that the odd one is reached."""
    odd = dict(usual)
    for _ in range(rng.choice((1, 1, 2, 4))):
        odd[rng.choice(list(usual) if usual and rng.random() < 0.7 else NAMES)] = value(rng)
    return odd


def header(usual, rng):
    name = rng.choice(HEADERS)
    text = rng.choice(_HEADER_VALUES) if rng.random() < 0.4 else value(rng).decode("latin-1")
    text = text.replace("\r\n", " ")
    if name == "Cookie":
        return {name: f"{usual[name]}; {rng.choice(_COOKIES)}={text}"}
    if name == "Content-Type":
        return {name: f"{usual[name]}; {rng.choice(_PARAMETERS)}"}
    return {name: text if rng.random() < 0.9 else None}


def body(form, rng):
    """Its content type and its bytes."""
    if rng.random() < 0.75:
        kind, content = "application/x-www-form-urlencoded", urlencode(form).encode()
    else:
        parts = [_part(name, text, rng) for name, text in form.items()]
        kind, content = "multipart/form-data; boundary=cut", b"".join(parts) + b"--cut--\r\n"
    return kind, with_wrong_bytes(content, rng) if rng.random() < 0.1 else content


def _part(name, text, rng):
    more = ("; ", "\r\nContent-Type: a/b; ", "\r\nContent-Transfer-Encoding: base64\r\nA: b; ")
    odd = rng.choice(more) + rng.choice(_PARAMETERS) if rng.random() < 0.3 else ""
    head = f'--cut\r\nContent-Disposition: form-data; name="{name}"{odd}\r\n\r\n'.encode("latin-1")
    return head + (text if isinstance(text, bytes) else text.encode()) + b"\r\n"
