"""Prose comes out as typed, and marks apply where a writer plainly meant them."""

import re

import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns.writing import markup
from web.fields import Prose

PICTURE = f"/c/game/i/{'ab' * 16}/"


def drawn(typed):
    html = markup.render(Prose().clean(typed))
    return html.replace(' rel="nofollow noopener ugc"', "").replace(' tabindex="0"', "").replace("\n", "")


@pytest.mark.parametrize(
    "typed",
    [
        *("Tiro [Sigilo](Agilidad)", "[Daño](1d6+2)", "[Fuerza](Fue.Des)", "[x](3.5)", "![Zas](sonido)", "[a]: b"),
        *("Qué p*ta noche, j*der.", "p**a y j**er", "f***! y s***, no", "m****a", "*ostia, qué p*ta", "2*3*4 y 5 * 6"),
        *("(*) nota (*)", "(a+b)*(c+d) y (a)*(b)", "espada* y escudo*", "mi_nombre_de_usuario", "firma: ____ y ____"),
        *(
            "~~~ Al alba ~~~",
            "~~~\nAl alba\n~~~",
            "~~ Al alba ~~",
            "hola~~ y adiós~~",
            "```\nsin cerrar",
            "# # #",
            "#1",
        ),
        *(">_< fallé >_<", ">>Y entonces", ">:( no", ">Y luego", "^_^ hola ^_^", "-_- ya -_-", "*-* y *_*", "T_T ._."),
        *("D`Artagnan dijo\nque l`amour", "`Tis late\nand `twas", "O`Hara y D`Arcy", "`a\nb`"),
        *("Piensa <Eva:corre>", "<eva@casa>", "<b>negrita</b>", "<!-- nota -->", "AT&T; &amp; &copy; &#35;"),
        *("¯\\_(ツ)_/¯", "\\o/ C:\\Users\\ana\\", "a\\\nb", "- ¿Vienes?\n- No.", "1. Uno\n2. Dos", "* uno\n* dos"),
        *("Fin\n===", "a | b\nc | d", "[b]sin cerrar", "sin abrir[/i]", "[*] suelto", "[td]x[/td]", "[url=Eva]x[/url]"),
        *("[ríe] y [dice] adiós", "[[aparte]]", "[b=mucho]x[/b]", "[img]gato[/img]", "[code]sin cerrar", "a@b.example"),
    ],
)
def test_it_comes_out_as_typed(typed):
    soup = BeautifulSoup(markup.render(typed), "html.parser")
    assert (soup.get_text(), {tag.name for tag in soup.find_all()} - {"br"}) == (typed, {"p"})


@pytest.mark.parametrize(
    ("typed", "html"),
    [
        ("[b]Percepción[/b](15)", "<strong>Percepción</strong>(15)"),
        ("[i]Ver[/i](https://a.es)", '<em>Ver</em>(<a href="https://a.es">https://a.es</a>)'),
        ("**—Vete—**dijo ella.", "<strong>—Vete—</strong>dijo ella."),
        ("dijo**«no»**y *¿qué?*gritó", "dijo<strong>«no»</strong>y <em>¿qué?</em>gritó"),
        ('dijo**"Vete"**y **...** *?!*', 'dijo<strong>"Vete"</strong>y <strong>...</strong> <em>?!</em>'),
        ("1)**Día 2**de a)*Huir*", "1)<strong>Día 2</strong>de a)<em>Huir</em>"),
        ("*suspira*Vale.*se va*", "<em>suspira</em>Vale.<em>se va</em>"),
        ('[m](https://a.es "T") [font="Old Type", serif]y[/font]', '<a href="https://a.es" title="T">m</a> y'),
        ("*Qué p*ta noche*", "<em>Qué p*ta noche</em>"),
        ("**M**arga, in**cre**íble", "<strong>M</strong>arga, in<strong>cre</strong>íble"),
        ("***a*** _b_ ~~c~~ \\*d\\*", "<em><strong>a</strong></em> <em>b</em> <s>c</s> *d*"),
        ("~~~ Al alba ~~~\nSale **el sol**", "~~~ Al alba ~~~<br>Sale <strong>el sol</strong>"),
        ("[b]a [i]b[/b] c[/i]", "<strong>a <em>b</em></strong><em> c</em>"),
        ("[i]a\n\nb[/i]", "<em>a</em></p><p><em>b</em>"),
        ("[b]/o\\[/b]", "<strong>/o\\</strong>"),
        ("a\n  b\n\t c", "a<br>&nbsp;&nbsp;b<br>&nbsp;&nbsp;&nbsp;&nbsp;&nbsp;c"),
        ("\n  a\n b\n\n   c", "&nbsp;&nbsp;a<br>&nbsp;b</p><p>&nbsp;&nbsp;&nbsp;c"),
        ("   Hola.", "Hola."),
        ("[el *mapa*](https://a.es/x_(y))", '<a href="https://a.es/x_(y)">el <em>mapa</em></a>'),
        ("[mapa](www.a.example)", '<a href="https://www.a.example">mapa</a>'),
        ("**https://a.es/x**", '<strong><a href="https://a.es/x">https://a.es/x</a></strong>'),
        ("[url=https://a.es][img]https://b.es/x.png[/img][/url]", '<a href="https://a.es">https://b.es/x.png</a>'),
        (f"[url=https://a.es][img]{PICTURE}[/img][/url]", f'<a href="https://a.es"><img src="{PICTURE}" alt=""></a>'),
        ('[URL unfurl="true"]https://a.es[/URL]', '<a href="https://a.es">https://a.es</a>'),
        ('[url=https://a.es][IMG alt="mapa"]https://b.es/x.png[/IMG][/url]', '<a href="https://a.es">mapa</a>'),
        ("[![gato](https://b.es/x.png)](https://a.es)", '<a href="https://a.es">gato</a>'),
        ("[url=https://a.es][/url]", '<a href="https://a.es">https://a.es</a>'),
    ],
)
def test_marks_within_a_line(typed, html):
    assert drawn(typed) == f"<p>{html}</p>"


TABLE = "<table>{}</table>"


@pytest.mark.parametrize(
    ("typed", "html"),
    [
        ("> ¿Vienes?\n- No.", "<blockquote><p>¿Vienes?</p></blockquote><p>- No.</p>"),
        ("> a\n>\n> > b\nc", "<blockquote><p>a</p><blockquote><p>b</p></blockquote></blockquote><p>c</p>"),
        ("[list][*]a[*]b[/list]", "<ul><li>a</li><li>b</li></ul>"),
        (
            "[LIST=1]\n  [*]a[/*]\n  [*]b\n[list]\n[*]c\n[/list]\n[/LIST]",
            "<ol><li>a</li><li><p>b</p><ul><li>c</li></ul></li></ol>",
        ),
        ("[list=4][*]a[/list]", '<ol start="4"><li>a</li></ol>'),
        ("[list=disc][*]a[/list]", "<ul><li>a</li></ul>"),
        *(
            (f'[TABLE={layout}][TR="bgcolor: #fff"][TD=2]a[/TABLE]', TABLE.format("<tr><td>a</td></tr>"))
            for layout in ('"width: 500"', "50%")
        ),
        *(
            (f"[spoiler{sign}Fin]a[/spoiler]", '<details class="spoiler"><summary>Fin</summary><p>a</p></details>')
            for sign in " :"
        ),
        *((f"[code{language}]*a*[/code]", "<pre><code>c++*a*</code></pre>") for language in ("=c++", ' lang="c++"')),
        ("[ul][li]a[/li][/ul]", "<ul><li>a</li></ul>"),
        (
            "[table][tr][th]a[/th][td][/td][td]b[/td][/tr][/table]",
            TABLE.format("<tr><th>a</th><td></td><td>b</td></tr>"),
        ),
        ("[table]a\n[tr]\n[td]b[td]c[/table]", TABLE.format("<tr><td>a</td></tr><tr><td>b</td><td>c</td></tr>")),
        (
            "| a | b |\n|---|--:|\n| **c** | d | e |\nf",
            TABLE.format(
                '<tr><th>a</th><th class="right">b</th></tr>'
                '<tr><td><strong>c</strong></td><td class="right">d</td><td>e</td></tr>'
            )
            + "<p>f</p>",
        ),
        ("[code]  **a** [b]b[/b][/code]", "<pre><code>  **a** [b]b[/b]</code></pre>"),
        ("```\n*a*\n```\n*b*", "<pre><code>*a*</code></pre><p><em>b</em></p>"),
        ("a[hr]b\n\n***\n[hr][/hr]", "<p>a</p><hr><p>b</p><hr><hr>"),
        ("[center]a[/center][right]b[/right]", '<div class="center"><p>a</p></div><div class="right"><p>b</p></div>'),
        ("[quote]# Día 2[/quote]", "<blockquote><h1>Día 2</h1></blockquote>"),
        ("[spoiler=Solo el título][/spoiler]", '<details class="spoiler"><summary>Solo el título</summary></details>'),
    ],
)
def test_blocks(typed, html):
    assert drawn(typed) == html


@pytest.mark.parametrize(
    ("tag", "author"),
    [
        ("quote=Eva post_id=41 time=1700000000", "Eva"),
        ('quote="Eva Luna" post_id=41 time=1700000000 user_id=2', "Eva Luna"),
        ('QUOTE="Eva, post: 41, member: 7"', "Eva"),
        ("quote=Eva;4123", "Eva"),
        ("quote Eva", "Eva"),
        ('quote author="Eva" source="/post/41/thread" timestamp="17"', "Eva"),
        ("quote=[b]Eva[/b] [DJ]", "Eva [DJ]"),
        ("quote author=Eva link=topic=1.msg2#msg2 date=1700000000", "Eva"),
        ("quote='Eva' pid='41' dateline='1700000000'", "Eva"),
        ('quote=Rosa "la Roja"', 'Rosa "la Roja"'),
    ],
)
def test_a_quotation_cites_its_author_alone(tag, author):
    assert BeautifulSoup(drawn(f"[{tag}]x[/quote]"), "html.parser").cite.get_text() == author


@pytest.mark.parametrize("author", ['Rosa "la Roja"', '"Doc" y "Jr"', "Eva [PNJ]", "O'Hara"])
@pytest.mark.parametrize(
    "typed",
    [
        "# Día 2\nLlueve.",
        "  a\n    b",
        "\\*no\\* *sí* \\[b]x[/b] `[i]y[/i]` https://a.es/x_y_z\n\\# no",
        "| a | b |\n|---|---|\n| | d |\n\n[list=1][*]e[*]f[/list]\n***\n[code]*g*\n h[/code]",
        f"> [spoiler=Fin]a[/spoiler]\n\n[center][url=https://a.es]b[/url][/center] ![c]({PICTURE}) @Eva",
    ],
)
def test_a_quotation_has_the_posts_look_and_name(typed, author):
    html = markup.render(typed)
    quoted = BeautifulSoup(markup.render(markup.quotation(html, author)), "html.parser").blockquote
    assert quoted.cite.extract().get_text() == author
    assert quoted.decode_contents() == BeautifulSoup(html, "html.parser").decode()


def test_a_mails_text_keeps_links_quotations_pictures_and_lists():
    html = markup.render(
        f"[quote=Eva]Ven\nya[/quote] Mira [el mapa](https://a.es/m) y https://b.es [img]{PICTURE}[/img]"
        "[list=1][*]a[*]b[/list][table][tr][td]c[td]d[/table][spoiler=Fin]ZAFIRO[/spoiler]"
    )
    assert markup.text_for_mail(html, "https://site.example").split("\n\n") == [
        "> Eva:\n>\n> Ven\n> ya",
        f"Mira el mapa <https://a.es/m> y https://b.es [picture] <https://site.example{PICTURE}>",
        "1. a\n2. b",
        "c | d",
        "[spoiler: Fin]",
    ]


@pytest.mark.parametrize(("first", "text"), [("4", "4. x\n5. y"), ("a", "a. x\nb. y")])
def test_a_mails_text_numbers_a_list_as_the_page_does(first, text):
    assert markup.text_for_mail(markup.render(f"[list={first}][*]x[*]y[/list]"), "") == text


SIGNS = [
    *"*_~`#>|-—[]()<>\\!&:;=+\"'¿?«»@./ \t\n",
    *("**", "~~", "~~~", "```", "\n\n", "\n> ", "\n# ", "\n    ", "\n```\n", "\n|---|\n", "](", "![", "\n1. ", "\n- "),
    *(
        f"[{close}{tag}]"
        for tag in ["b", "i", "quote", "spoiler", "list", "*", "table", "tr", "td", "code", "center", "url", "img"]
        for close in "/ "
    ),
    *("[hr]", "[quote=", "[spoiler=", "[url=", "[color=#f00]", "[/color]", " https://a.es/ "),
]
SIGNS = [sign.replace("[ ", "[") for sign in SIGNS]
WORD = re.compile("ñu[0-9]+ña")


@st.composite
def prose(draw):
    """Numbered words, with any run of signs between them."""
    runs = draw(st.lists(st.lists(st.sampled_from(SIGNS), max_size=4).map("".join), min_size=1, max_size=14))
    return "".join(f"{run}ñu{number}ña" for number, run in enumerate(runs)) + runs[0]


@settings(max_examples=600)
@given(prose())
def test_every_word_survives_in_order(typed):
    html = markup.render(typed)
    shown = [BeautifulSoup(html, "html.parser").get_text(), markup.plain_text(html)]
    shown.append(markup.plain_text(markup.render(markup.quotation(html, ""))))
    assert [WORD.findall(text) for text in shown] == [WORD.findall(typed)] * 3


def test_html_does_not_grow_out_of_proportion():
    typed = f"[url=https://a.es/{'x' * 1900}]" + "a\n\n" * 2000 + "[/url]"
    assert len(markup.render(typed)) < 5 * len(typed)


def test_a_stored_description_past_the_limits_is_shown_without_marks():
    assert markup.render_or_escape("> " * 13 + "<x>") == f"<p>{'&gt; ' * 13}&lt;x&gt;</p>"


@pytest.mark.parametrize("typed", ["a\n" * 5001 + "a", "|" * 5001])
def test_too_many_lines_or_cells_are_refused_and_the_text_kept(table, typed):
    page = table.post(table.ana, text=typed)
    assert ("at most 5000 lines" in page.error_beside("text"), page.value("text")) == (True, typed)
