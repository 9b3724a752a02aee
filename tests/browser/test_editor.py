"""The story's box: its toolbar, pasting, pictures, names and dice."""

import re
from base64 import b64encode

import pytest
from playwright.sync_api import expect

from campaigns.models import Entry
from combat.models import StoryRoll
from tests.browser.steps import fill, press, revisit
from tests.browser.test_accessibility import audit
from tests.browser.test_writing import open_thread, story
from tests.factories import UserFactory
from tests.visitor import Visitor
from tests.web.test_writing import photo

GOOGLE_DOCS = """<meta charset="utf-8"><b style="font-weight:normal;" id="docs-internal-guid-1"><p dir="ltr">
<span style="font-weight:400;font-style:normal;">—Qué p*ta </span><span style="font-weight:700;">noche </span>
<span style="font-weight:400;font-style:italic;">tan</span><span style="font-style:italic;"> larga</span></p><br>
<ol><li><p><a href="https://a.example/m"><span style="text-decoration:underline;">mapa</span></a></p></li>
<li><p><span>llave</span></p></li></ol></b>"""
BULLET = """<p class=MsoListParagraph style='text-indent:-18.0pt;
mso-list:l0 level{} lfo1'><![if !supportLists]><span style='font-family:Symbol'><span style='mso-list:Ignore'>{}<span
style='font:7.0pt "Times New Roman"'>&nbsp;&nbsp; </span></span></span><![endif]>{}<o:p></o:p></p>"""
WORD = f"""<html><head><style><!-- p.MsoNormal {{margin:0cm;}} --></style></head><body><!--StartFragment-->
<p class=MsoNormal><b style='mso-bidi-font-weight:normal'>Día 2</b>, <i>de
noche</i><o:p></o:p></p><p class=MsoNormal><o:p>&nbsp;</o:p></p>
{BULLET.format(1, "·", "cuerda")}{BULLET.format(2, "1.", "larga")}{BULLET.format(1, "·", "vela")}
{BULLET.format(1, "-", "¿Vienes?")}<table><tr><td></td><td>b</td></tr></table><!--EndFragment--></body></html>"""

TRANSFER = """(box, [type, html, files]) => {
    const data = new DataTransfer();
    if (html) data.setData("text/html", html);
    if (html) data.setData("text/plain", "plain");
    for (const file of files) data.items.add(new File([Uint8Array.from(atob(file), (c) => c.charCodeAt())], "a.jpg"));
    const options = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
    box.dispatchEvent(new (type === "paste" ? ClipboardEvent : DragEvent)(type, options));
}"""


def transfer(page, how, html="", files=()):
    story(page).evaluate(TRANSFER, [how, html, [b64encode(file).decode() for file in files]])


def picture(width):
    return photo((9, width)).read()


def widths(page):
    return page.locator(".post .prose img").evaluate_all(
        "(all) => Promise.all(all.map((each) => each.decode().then(() => each.naturalWidth)))"
    )


@pytest.mark.parametrize(
    ("html", "markup"),
    [
        (
            GOOGLE_DOCS,
            "—Qué p*ta [b]noche[/b] [i]tan larga[/i]\n\n"
            "[list=1]\n[*][url=https://a.example/m]mapa[/url]\n[*]llave\n[/list]",
        ),
        (
            WORD,
            "[b]Día 2[/b], [i]de noche[/i]\n\n[list]\n[*]cuerda\n\n[list=1]\n[*]larga\n[/list]\n[*]vela\n[/list]\n\n"
            "- ¿Vienes?\n\n[table][tr][td][/td][td]b[/td][/tr][/table]",
        ),
        (
            '<div style="white-space:pre-wrap"><b>Día 2</b>\n—No <img alt="😀">\n\n    Se fue.</div>'
            '<ol start="4"><li>a</ol>',
            "[b]Día 2[/b]\n—No 😀\n\n    Se fue.\n\n[list=4]\n[*]a\n[/list]",
        ),
        (
            "<p><b>10</b><sup>2</sup><span style='display:none;mso-hide:all'>ZAFIRO</span>"
            "<span class=msoDel><del>ZAFIRO</del></span><span class=MsoCommentReference>[GM1]</span></p>"
            "<div style='mso-element:comment-list'><hr><p>ZAFIRO</p></div>",
            "[b]10[/b][sup]2[/sup]",
        ),
        ('<span style="font-weight:400">nothing to keep</span>', "plain"),
    ],
    ids=["Google Docs", "Word", "a web page", "what Word hides", "unformatted"],
)
def test_a_paste_keeps_bold_italics_lists_and_links(table, window, html, markup):
    page = open_thread(table, window, table.ana)
    loaded = "() => performance.getEntriesByType('resource').some(({ name }) => name.includes('turndown'))"
    assert not page.evaluate(loaded)
    # A word processor sends a picture of the text too.
    transfer(page, "paste", html, [picture(1)])
    expect(story(page)).to_have_value(markup)
    assert page.evaluate(loaded)
    page.keyboard.press("Control+z")
    expect(story(page)).to_have_value("")


def test_pictures_are_pasted_dropped_and_chosen_and_added_in_an_edit(table, window, look):
    page = open_thread(table, window, table.ana)
    fill(page, {"text": "Antes  después"})
    story(page).evaluate("(box) => box.setSelectionRange(6, 6)")
    transfer(page, "paste", files=[picture(10), b"no picture"])
    expect(page.locator("#editor")).to_contain_text("a.jpg: That is not a whole")
    expect(story(page)).to_have_value(re.compile(r"^Antes \[img\]/c/\S+\[/img\]\s+después$"))
    page.keyboard.press("Control+End")

    held = []
    page.route("**/picture/", lambda route: held.append(route), times=1)
    with page.expect_request("**/picture/"):
        transfer(page, "drop", files=[picture(20), picture(30)])
    page.get_by_role("button", name="Post", exact=True).click()
    expect(page.locator("#editor")).to_have_text("Sending the picture…")
    with page.expect_navigation():
        held[0].continue_()
    assert widths(page) == [10, 20, 30]

    press(page, "Edit")
    page.set_input_files('[name="picture"]', {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": picture(40)})
    expect(story(page)).to_have_value(re.compile(r"(\[img\]/c/.*){4}", re.DOTALL))
    look(page, "edit-with-pictures")
    press(page, "Save")
    assert widths(page) == [10, 20, 30, 40]


@pytest.mark.parametrize("caret", [0, 99])
def test_a_picture_pasted_beside_nothing_but_a_whisper_is_whispered_too(table, window, caret):
    page = open_thread(table, window, table.gm)
    fill(page, {"text": "[i][Marga]Mira[/Marga][/i]"})
    story(page).evaluate("(box, at) => box.setSelectionRange(at, at)", caret)
    transfer(page, "paste", files=[picture(10)])
    expect(story(page)).to_have_value(re.compile(r"\[img\]/c/\S+\[/img\]\[/Marga\]"))
    press(page, "Post")
    assert not table.ana.open(table.scene).soup.select(".post")


def test_names_complete_after_an_at_sign_and_in_a_whisper(table, window, look):
    for name in ("Doji Emi", "Doji Ren"):
        table.character(name, table.join(UserFactory()))
    page = open_thread(table, window, table.ana)
    story(page).press_sequentially("Hola @doj")
    expect(page.get_by_role("listbox").get_by_role("option")).to_have_text(["Doji Emi", "Doji Ren"])
    look(page, "names")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="whisper").click()
    page.get_by_role("option", name="Marga").click()
    page.keyboard.type("ven")
    expect(story(page)).to_have_value("Hola @Doji Ren [whisper=Marga]ven[/whisper]")
    expect(page.get_by_role("listbox")).to_be_hidden()


@pytest.mark.parametrize("language", ["es", "en"])
def test_the_toolbar_is_one_row_on_a_small_phone(table, window, language):
    page = window(Visitor(table.ana.user), width=320, locale=language)
    page.goto(table.scene.get_absolute_url())
    edges = page.locator(".toolbar button").evaluate_all("(all) => all.map((each) => each.getBoundingClientRect())")
    assert (len(edges), len({edge["top"] for edge in edges})) == (7, 1)
    assert max(edge["right"] for edge in edges) <= 320


def verdicts(page):
    revisit(page, page.url)
    buttons = page.get_by_role("button", name="Verify").all()
    for button in buttons:
        button.click()
    expect(page.locator(".verdicts:has(.verdict)")).to_have_count(len(buttons))
    return page.locator(".verdicts").all_inner_texts()


def test_every_roll_of_a_post_is_mixed_and_verifies_and_back_rolls_nothing(table, window, look):
    page = open_thread(table, window, table.ana)
    page.get_by_label("Free roll").check()
    wide = "[table][tr]" + "[td]Percepción[/td]" * 9 + "[/tr][/table]"
    text = f"Escucho [dado=Oído]1d20+3[/dado] y [[4dF]].{wide}[whisper=gm][[9d10ro1o10k2 Robo]][/whisper]"
    fill(page, {"text": text, "dice": "5d10>=8"})
    expect(page.locator("#readers")).to_contain_text("It rolls: Oído; 4dF;")
    press(page, "Post")
    rolled = len(table.records("roll"))
    page.go_back(wait_until="commit")
    expect(story(page)).to_have_value("")
    said = verdicts(page)
    assert (len(said), Entry.objects.count(), len(table.records("roll"))) == (rolled, 1, rolled)
    assert all("This browser added its own chance" in each and "as it was signed" in each for each in said)
    look(page, "story-dice")
    assert audit(window, table.ana, table.scene.get_absolute_url()) == []

    fate = StoryRoll.objects.get(dice="4dF")
    faces = fate.events[0]["data"]["thrown"][0]["roll"]["faces"]
    faces[0][0] = faces[0][0] % 3 + 1
    fate.save()
    assert ["Warning" in each for each in verdicts(page)][:2] == [False, True]


@pytest.mark.parametrize("tag", ["/roll 1d20", "{dado}4dF{/dado}", "[tirar]5 g 2[/tirar]", "[ [1[b]d[/b]20] ]"])
def test_a_roll_is_announced_and_mixed_whatever_its_tag(table, window, tag):
    page = open_thread(table, window, table.ana)
    fill(page, {"text": tag})
    expect(page.locator("#readers")).to_contain_text("It rolls:")
    press(page, "Post")
    (said,) = verdicts(page)
    assert "This browser added its own chance" in said


def test_dice_taken_out_after_a_refusal_raise_no_alarm(table, window):
    page = open_thread(table, window, table.ana)
    table.post(table.bea, text="Meanwhile")
    fill(page, {"text": "[[1d6]] [whisper=gm][[1d8]][/whisper]"})
    press(page, "Post")
    fill(page, {"text": "[[1d6]]"})
    press(page, "Post")
    (said,) = verdicts(page)
    assert ("This browser added its own chance" in said, "Warning" in said) == (True, False)


def test_post_pressed_again_after_a_lost_answer_rolls_once_and_raises_no_alarm(table, window):
    page = open_thread(table, window, table.ana)
    page.get_by_label("Free roll").check()
    fill(page, {"text": "Una\n[[1d6]]", "dice": "1d8"})

    def lose_the_answer(route):
        if not route.request.is_navigation_request():
            return route.fallback()
        route.fetch(max_redirects=0)
        return route.fulfill(status=204)

    page.route(page.url, lose_the_answer)
    with page.expect_response(lambda response: response.status == 204 and response.url == page.url):
        page.get_by_role("button", name="Post", exact=True).click()
    page.unroute_all()
    press(page, "Post")
    said = verdicts(page)
    assert (len(said), len(table.records("seal"))) == (2, 2)
    assert all("This browser added its own chance" in each for each in said)
