"""A post's markup: Markdown, plus the BBCode that players type by habit. It is made safe HTML when written."""

import html
import re

import nh3
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from markdown_it import MarkdownIt

MAX_NESTING = 12
MAX_BRACKETS = 3000

# Lists, underlined headings and indented code are off: they would swallow Spanish dialogue dashes
# and the indents of pasted prose.
_markdown = (
    MarkdownIt("commonmark", {"html": False, "breaks": True, "maxNesting": 2 * MAX_NESTING})
    .enable("strikethrough")
    .disable(["list", "lheading", "code", "reference"])
)
UPLOAD = r"/c/[\w-]+/i/([0-9a-f]{32})/"
_LINK = re.compile(r"\[(url|img)(?:=([^\]\[\s]{1,2000}))?\]((?:[^\[\n]|\[/?[bius]\]){0,2000})\[/\1\]", re.IGNORECASE)
_TAG = re.compile(
    r"<code[^>]*>[^<]*</code>|<[^<>]*>|\[(/?)(b|i|u|s|quote|spoiler|ooc|color|size|font|center)(?:=([^\]\[<\n]{0,200}))?\]",
    re.IGNORECASE,
)
_BLOCKS = {
    "quote": ("<blockquote><cite>{}</cite>", "</blockquote>"),
    "spoiler": ('<details class="spoiler"><summary>{}</summary>', "</details>"),
    "ooc": ('<div class="notes">', "</div>"),
}
_INLINE = {"b": "strong", "i": "em", "u": "u", "s": "s"}
# Other forums' looks are dropped: a chosen colour may be unreadable in the light theme or the dark.
_IGNORED = ("color", "size", "font", "center")
_MENTION_OR_ADDRESS = re.compile(
    r"<a [^>]*>.*?</a>|<code[^>]*>[^<]*|<[^<>]*>|(?<![\w/])@(\w[\w.+-]*\w|\w)|\b(https?://(?:(?!&quot;|&[lg]t;)[^\s<>\[\]«»”])+)",
    re.DOTALL,
)
_EMPTY = re.compile(r"<p>(?:\s|<br ?/?>)*</p>|<cite></cite>|(?<=<p>)(?:\s*<br ?/?>)+\s*|<br ?/?>\s*(?=</p>)")
_TAGS = "p br hr a img em strong u s code pre blockquote cite details summary div span h1 h2 h3 h4 h5 h6"
_cleaner = nh3.Cleaner(
    tags=set(_TAGS.split()),
    attributes={"a": {"href"}, "img": {"src", "alt"}},
    allowed_classes={"details": {"spoiler"}, "div": {"notes"}, "span": {"mention"}},
    url_schemes={"http", "https", "mailto"},
    link_rel="nofollow noopener ugc",
)


def limit_brackets(text: str) -> None:
    """Refuses too many `[`. Each makes the parser look ahead for a link, which is by far its slowest work."""
    if text.count("[") > MAX_BRACKETS:
        raise ValidationError(
            _("A post can have at most %(most)d tags, links and square brackets.") % {"most": MAX_BRACKETS}
        )


def render(text: str) -> str:
    """Typed text as safe HTML. Raises `ValidationError` past the limit on nesting."""
    if not text.strip():
        return ""
    if re.search(rf"^(?: {{0,3}}>){{{MAX_NESTING + 1}}}", text, re.MULTILINE):
        raise _too_deep()
    # `2*3*4` is arithmetic, not emphasis.
    text = re.sub(r"(?<=\d)\*(?=\d)", r"\\*", _LINK.sub(_as_markdown, text))
    rendered = re.sub(r'<img src="([^"]*)" alt="([^"]*)"[^>]*>', _picture_or_link, _markdown.render(text))
    rendered = _MENTION_OR_ADDRESS.sub(_mention_or_link, _bbcode(rendered))
    return _EMPTY.sub("", _cleaner.clean(rendered))


def clean_again(rendered: str) -> str:
    """Safe HTML, from HTML that another site says it rendered."""

    def unless_foreign(tag: re.Match[str]) -> str:
        return tag[0] if tag[1] != "img" or re.fullmatch(f'<img src="{UPLOAD}"( alt="[^"]*")?>', tag[0]) else ""

    return re.sub(r'<(\w+)(?: [\w-]+="[^"]*")*>', unless_foreign, _cleaner.clean(rendered)) if rendered else ""


def _too_deep() -> ValidationError:
    return ValidationError(_("Quotes and tags can be nested at most %(most)d deep.") % {"most": MAX_NESTING})


def _as_markdown(found: re.Match[str]) -> str:
    address = (found[2] or found[3]).strip("\"' ").replace("<", "%3C").replace(">", "%3E")
    if re.match(r"[\w-]+\.\w", address) and "@" not in address:
        address = f"https://{address}"
    return f"![](<{address}>)" if found[1].lower() == "img" else f"[{found[3] or address}](<{address}>)"


def _mention_or_link(found: re.Match[str]) -> str:
    if address := found[2]:
        address = address.rstrip(".,;:!?'…" if "(" in address else ".,;:!?'…)")
        return f'<a href="{address}">{address}</a>{found[2][len(address) :]}'
    return f'<span class="mention">{found[0]}</span>' if found[1] else found[0]


def _picture_or_link(found: re.Match[str]) -> str:
    """An upload's tag, or a link for a picture from elsewhere: showing it would tell a stranger who reads what."""
    return found[0] if re.fullmatch(UPLOAD, found[1]) else f'<a href="{found[1]}">{found[2] or found[1]}</a>'


def _bbcode(rendered: str) -> str:
    """The HTML with its BBCode rendered. Tags that do not pair up stay as typed."""
    pieces: list[str] = []
    opened: list[tuple[str, int, str]] = []
    at = 0
    for found in _TAG.finditer(rendered):
        pieces += [rendered[at : found.start()], found[0]]
        at, name = found.end(), (found[2] or "").lower()
        if name and not found[1]:
            opened.append((name, len(pieces) - 1, (found[3] or "").replace("&quot;", "")))
        elif name and (
            depth := next(
                (n for n in range(len(opened), max(0, len(opened) - MAX_NESTING), -1) if opened[n - 1][0] == name), 0
            )
        ):
            if depth > MAX_NESTING:
                raise _too_deep()
            _name, start, title = opened.pop(depth - 1)
            if name in _IGNORED:
                pieces[start], pieces[-1] = "", ""
            elif name in _INLINE:
                pieces[start], pieces[-1] = f"<{_INLINE[name]}>", f"</{_INLINE[name]}>"
            else:
                before, after = _BLOCKS[name]
                pieces[start], pieces[-1] = (
                    f"</p>{before.format(title or '…' * (name == 'spoiler'))}<p>",
                    f"</p>{after}<p>",
                )
    return "".join(pieces) + rendered[at:]


def images_in(rendered: str) -> list[str]:
    return re.findall(f'<img src="{UPLOAD}"', rendered)


def mentions_in(rendered: str) -> list[str]:
    return re.findall(r'<span class="mention">@([^<]+)', rendered)


def without_spoilers(rendered: str) -> str:
    """The HTML with only the title of each spoiler, for places that cannot fold them."""
    kept, depth = [], 0
    for piece in re.split(r"(<details[^>]*>(?:<summary>[^<]*</summary>)?|</details>)", rendered):
        if piece.startswith("<details"):
            title = re.sub("<[^>]*>", "", piece).strip("…")
            word = _("spoiler")
            kept += [f"<p>[{word}{': ' * bool(title)}{title}]</p>"] * (depth == 0)
            depth += 1
        elif piece == "</details>":
            depth -= 1
        elif depth == 0:
            kept.append(piece)
    return "".join(kept)


def plain_text(rendered: str) -> str:
    spaced = re.sub(r"</(?:p|cite|summary)>", r"\g<0>\n", rendered)
    return html.unescape(nh3.clean(spaced, tags=set())).strip()


def for_mail(rendered: str, site: str) -> str:
    """The HTML for a mail, with whole addresses. Pictures need a login, so they become links."""
    rendered = without_spoilers(rendered)
    word = _("picture")
    linked = re.sub(r'<img src="([^"]*)"[^>]*>', lambda found: f'<a href="{found[1]}">[{word}]</a>', rendered)
    return linked.replace(' href="/', f' href="{site}/')
