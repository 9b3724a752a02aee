import pytest
from bs4 import BeautifulSoup
from django.core.exceptions import ValidationError
from hypothesis import given
from hypothesis import strategies as st

from campaigns.writing import markup, whispers
from web.fields import Prose

LINK = 'rel="nofollow noopener ugc"'


@pytest.mark.parametrize(
    ("typed", "html"),
    [
        ("[B]a[/b] [i]b[/I] [u]c[/u] [s]d[/s]", "<p><strong>a</strong> <em>b</em> <u>c</u> <s>d</s></p>"),
        (
            "[quote=Ana]one\n\ntwo[/quote]after",
            "<blockquote><cite>Ana</cite><p>one</p>\n<p>two</p></blockquote><p>after</p>",
        ),
        ('[spoiler="End"]\nx\n[/spoiler]', '<details class="spoiler"><summary>End</summary><p>x</p></details>'),
        ("[ooc]brb[/ooc]", '<div class="notes"><p>brb</p></div>'),
        ("[url=https://a.example/_x_]see[/url]", f'<p><a href="https://a.example/_x_" {LINK}>see</a></p>'),
        ("[IMG]https://a.example/x[/IMG]", f'<p><a href="https://a.example/x" {LINK}>https://a.example/x</a></p>'),
        ("[url=www.a.example][b]x[/b][/url]", f'<p><a href="https://www.a.example" {LINK}><strong>x</strong></a></p>'),
        (
            "(see https://a.example/@x?a=1&b=2). `https://b.example`",
            f'<p>(see <a href="https://a.example/@x?a=1&amp;b=2" {LINK}>https://a.example/@x?a=1&amp;b=2</a>). '
            "<code>https://b.example</code></p>",
        ),
        ("[center][COLOR=#f00]\uf0b7 red[/color][/center]", '<div class="center"><p>• red</p></div>'),
        ("[b]unclosed, `[i]code[/i]`, 2*3*4", "<p>[b]unclosed, <code>[i]code[/i]</code>, 2*3*4</p>"),
        ("@Inés, a@b.example", '<p><span class="mention">@Inés</span>, a@b.example</p>'),
        (
            "\ufeff\t«Ho\u00adla»,\u00a0dijo.\r\n    —Adiós\x0b1987. Fin",
            "<p>«Hola», dijo.<br>\n&nbsp;&nbsp;&nbsp;&nbsp;—Adiós<br>\n1987. Fin</p>",
        ),
    ],
)
def test_markup(typed, html):
    assert markup.render(Prose().clean(typed)).strip() == html


@pytest.mark.parametrize("typed", ["[quote]" * 13 + "x" + "[/quote]" * 13, "> " * 13 + "x"])
def test_nesting_has_a_limit(typed):
    with pytest.raises(ValidationError, match="at most 12 deep"):
        markup.render(typed)


@pytest.mark.parametrize("box", ["text", "notes"])
def test_brackets_have_a_limit_and_the_text_is_kept(table, box):
    page = table.post(table.ana, **{box: "![" * 3001})
    assert ("at most 3000 tags" in page.error_beside(box), page.value(box)) == (True, "![" * 3001)
    assert table.post(table.ana, **{box: "[b]x[/b] " * 1500}).status == 200


PIECES = [
    *"[]()<>*_`\"'=\n x@",
    "[b]",
    "[/b]",
    "[quote=",
    "[/quote]",
    "[url=",
    "[/url]",
    "[img]",
    "[/img]",
    "javascript:",
    "<script>",
    "https://",
    " onerror=",
    "[whisper=gm]",
    "[/whisper]",
    "[spoiler=",
    "[/spoiler]",
]


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_text_is_safe_html_or_a_refusal(typed):
    try:
        html = "".join(markup.render(stretch.text) for stretch in whispers.split(typed))
    except ValidationError as error:
        html = error.messages[0]
    for tag in BeautifulSoup(html, "html.parser").find_all():
        assert tag.name != "script"
        assert set(tag.attrs) <= {"href", "rel", "class", "tabindex"}
        assert not tag.get("href", "").startswith("javascript:")


def test_where_a_spoiler_cannot_be_folded_only_its_title_shows():
    html = markup.render("Before [spoiler=End]She [spoiler]really[/spoiler] dies.[/spoiler] after [spoiler]x[/spoiler]")
    assert markup.plain_text(markup.for_mail(html, "")).split() == ["Before", "[spoiler:", "End]", "after", "[spoiler]"]
