"""Private tags from anywhere, and the names in whispers and mentions."""

import pytest
from django.core.exceptions import ValidationError
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from campaigns.models import Character, Entry
from campaigns.viewer import Viewer
from campaigns.writing import markup, posts, whispers
from tests.factories import UserFactory
from tests.visitor import Visitor
from tests.web.test_writing import photo
from tests.writing.test_prose import SIGNS
from threads.blocks import readable_html


def readers_of(table, word="ZAFIRO"):
    return [name for name in ("gm", "ana", "bea") if word in getattr(table, name).open(table.scene).text(".post")]


@pytest.mark.parametrize(
    "text",
    [
        *(
            '[note="bea"]ZAFIRO[/note]',
            "[NOTA=Marga]ZAFIRO[/nota]",
            "[pm=@BEA]ZAFIRO[/pm]",
            "[hide=Marga]ZAFIRO[/hide]",
        ),
        *("[Marga]ZAFIRO[/Marga]", "[marga]ZAFIRO[/MARGA]", "[bea]ZAFIRO[/bea]", "[Marga y gm]ZAFIRO[/Marga y gm]"),
        *(
            "<susurro=Marga>ZAFIRO</susurro>",
            "{whisper=Marga}ZAFIRO{/whisper}",
            "[ susurro : “Marga” ]ZAFIRO[/susurro ]",
        ),
        *("`[whisper=Marga]ZAFIRO[/whisper]`", "[code]a [whisper=Marga]ZAFIRO[/whisper][/code]"),
        "[whisper=Marga][spoiler=ZAFIRO]x[/whisper] y[/spoiler]",
    ],
)
def test_a_private_tag_with_plain_readers_is_a_whisper(table, text):
    table.post(table.gm, text=f"Llueve. {text}")
    assert (readers_of(table), "ZAFIRO" in table.ana.open(table.scene).html) == (["gm", "bea"], False)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[note]ZAFIRO[/note]", "“[note” is not a whisper"),
        ("[hide]ZAFIRO", "“[hide” is not a whisper"),
        ("[oculto]ZAFIRO[/oculto]", "“[oculto” is not a whisper"),
        ("[note=bea]ZAFIRO", "“[note” is not a whisper"),
        ("[note=nadie]ZAFIRO[/note]", "“nadie”, which is not one character"),
        ("[Magra]ZAFIRO[/Magra]", "“[Magra” is not a whisper"),
        ("[magra]ZAFIRO[/magra]", "“[magra” is not a whisper"),
        ("[Marga]ZAFIRO[/]", "“[Marga” is not a whisper"),
        *((f"[{name}]ZAFIRO[{name}{slash}]", "is not a whisper") for name in ("Marga", "nota") for slash in ("", "/")),
        *((f"[{name}]ZAFIRO[/{name}]", "is not a whisper") for name in ("mensaje privado", "gmnote", "que lea marga")),
        *((f"{tag}ZAFIRO", "is not a whisper") for tag in ("<susurro>", "<susurro a Marga>", '<whisper to="Marga">')),
        ("[ooc=Marga]ZAFIRO[/ooc]", "“[ooc” is not a whisper"),
        ("[spoiler=Solo para Marga]ZAFIRO[/spoiler]", "“[spoiler” is not a whisper"),
        ("[Narrador]ZAFIRO[/Narrador]", "If it is no secret"),
        ("[Pedro]ZAFIRO[/Pedro]", "If it is no secret"),
        ("[[b]Marga[/b]]ZAFIRO[/[b]Marga[/b]]", "A whisper is broken"),
        ("[Marga]ZAFIRO[/Marga", "A whisper is broken"),
        ("[Marga]ZAFIRO[/Inés]", "A whisper is broken"),
        ("[Solo para Marga] ZAFIRO", "“[Solo para Marga” is not a whisper"),
        ("[GM only] ZAFIRO", "“[GM only” is not a whisper"),
        ("(susurro=Marga)ZAFIRO(/susurro)", "A whisper is broken"),
        ("[[b]susurro[/b]=Marga]ZAFIRO", "A whisper is broken"),
        ("«susurro=Marga»ZAFIRO«/susurro»", "A whisper is broken"),
        ("(susurró=Marga)ZAFIRO(/susurró)", "A whisper is broken"),
        ("[Secreto de familia]", "take it out of its square brackets"),
        ("Hola [susurro=Marga] [/susurro]ZAFIRO", "A whisper is empty"),
        ("[keeper]ZAFIRO[/keeper]", "not one character"),
        *(
            (text, "is not a whisper")
            for text in (
                *("[For GM only] ZAFIRO", "[GM eyes only] ZAFIRO", "[Solo para el Guardián] ZAFIRO"),
                *("[Nota: solo para Marga] ZAFIRO", "[OOC: solo para el DJ] ZAFIRO", "[sblock=Marga only]ZAFIRO"),
                *(f"[spoiler{title}]ZAFIRO[/spoiler]" for title in ("=For the GM", "=GM only!", "=Privado: Marga")),
                *("[spoiler solo para Marga]ZAFIRO[/spoiler]", "[pvt]ZAFIRO[/pvt]", "[HIDEPOSTS=5]ZAFIRO[/HIDEPOSTS]"),
                *(
                    "(Marga)ZAFIRO(/Marga)",
                    "[Marga]ZAFIRO[/fin]",
                    "[Marga]\nZAFIRO\n[Fin Marga] Adiós",
                    "[Oculto: ZAFIRO]",
                    "[spoiler=Solo para los ojos de Marga]ZAFIRO[/spoiler]",
                    "[spoiler=Privado]ZAFIRO[/spoiler]",
                    "[al oído de Marga]ZAFIRO[/al oído]",
                    "Hola\n/w Marga ZAFIRO",
                    "[Marga]ZAFIRO [ja] y[Marga]",
                ),
            )
        ),
    ],
)
def test_one_without_is_refused_with_the_cause(table, text, cause):
    page = table.post(table.gm, text=text)
    assert (cause in page.error_beside("text"), page.value("text"), Entry.objects.count()) == (True, text, 0)


@pytest.mark.parametrize(
    "text",
    [
        *(
            "[Marga] Hola",
            "[Objetivo: Marga]",
            "[Nota] llueve",
            "[aparte] Qué frío",
            "(susurro) ven",
            "<secreto a voces>",
        ),
        *("[PM] 3/5 (PM=3, PV=10) [W=3] [Hide] 45%", "[A Marga] ¿oyes?", "<<Para Marga>>", "[Marga] Sí. [Marga] No."),
        "[Radio]a[/Radio] [Élfico]b[/Élfico] [Pensando]c[/Pensando] [Fuera de rol]d[/Fuera de rol]",
        *("[Flashback]Antes[/Flashback]", "[risas]ja[/risas]", "<div>x</div> </3"),
        *("Turno: [Marga] → [Inés] → [Marga]", "[Guardián] Alto", "[susurró] ven", "(/risas) y/o /w"),
    ],
)
def test_ordinary_brackets_are_text(table, text):
    assert table.post(table.gm, text=text).text(".post .prose") == text


@pytest.mark.parametrize(
    "text", ["[Marga]\nHola\n\n[Inés]\nAdiós\n\n[Marga]\nZAFIRO", "[b][Marga][/b] Hola\n[b][Marga][/b] ZAFIRO"]
)
def test_names_that_head_lines_say_who_speaks(table, text):
    table.post(table.gm, text=text)
    assert readers_of(table) == ["gm", "ana", "bea"]


@pytest.fixture
def clan(table):
    names = ("Doji Emi", "Doji Ren", "Sean O'Hara", "Luis, el Cojo", "El Director Gómez", 'Rosa "la Roja"')
    return {name: table.character(name, table.join(UserFactory())) for name in names}


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("Emi", ["Doji Emi"]),
        ("O’Hara", ["Sean O'Hara"]),
        ("ohara", ["Sean O'Hara"]),
        ("Luis, el Cojo", ["Luis, el Cojo"]),
        ("ren; Luis, el Cojo y la roja,", ["Doji Ren", "Luis, el Cojo", 'Rosa "la Roja"']),
        ('Rosa "la Roja"', ['Rosa "la Roja"']),
        ("director", []),
    ],
)
def test_any_part_of_a_name_that_one_character_has(clan, typed, names):
    assert whispers.listeners(typed, list(clan.values())) == [clan[name].uid for name in names]


@pytest.mark.parametrize("typed", ["Doji", "el", "Doji, Emi", "Em"])
def test_a_part_that_is_not_of_just_one_is_refused(clan, typed):
    with pytest.raises(ValidationError, match="not one character"):
        whispers.listeners(typed, list(clan.values()))


def test_a_username_that_is_part_of_anothers_character_is_refused(table):
    table.character("Ana Sol", table.bea_member)
    assert "not one character" in table.post(table.gm, text="[note=ana]ZAFIRO[/note]").error_beside("text")


def test_a_mention_of_a_username_does_not_tell_a_character_with_that_first_name(table):
    table.character("Ana Sol", table.bea_member)
    table.post(table.gm, text="@ana")
    assert Entry.objects.get().mentions == table.ana_member.uid


def test_a_username_reaches_a_member_with_no_character_and_not_a_stand_in(table):
    carlos = Visitor(table.join(UserFactory(username="carlos")).user)
    Character.objects.filter(pk=table.ines.pk).update(stand_in=table.bea_member)
    table.post(table.gm, text="[note=carlos, ana]ZAFIRO[/note]")
    assert readers_of(table) == ["gm", "ana"]
    assert carlos.open(table.scene).text(".whispered") == "Whisper to ana and carlos ZAFIRO"


@pytest.mark.parametrize(
    ("typed", "marked", "told"),
    [
        ("@Doji Emi viene", "@Doji Emi", ["Doji Emi"]),
        ("@Doji Emi’s turn", "@Doji Emi", ["Doji Emi"]),
        ("Ella/@Emi, no casa.example/@ren.doji", "@Emi", ["Doji Emi"]),
        ("_@Emi_", "@Emi", ["Doji Emi"]),
        ("@emi, ven", "@emi", ["Doji Emi"]),
        ("@Luis, el Cojo.", "@Luis, el Cojo", ["Luis, el Cojo"]),
        ("@Luis, el perro", "@Luis", ["Luis, el Cojo"]),
        ("@O’Hara-dijo", "@O’Hara", ["Sean O'Hara"]),
    ],
)
def test_a_mention_tells_only_whom_it_names(table, clan, typed, marked, told):
    assert table.post(table.gm, text=typed).text(".mention") == marked
    assert Entry.objects.get().mentions.split() == [clan[name].uid for name in told]


@pytest.mark.parametrize(
    ("opens", "closes", "element"), [("[spoiler]", "[/spoiler]", "details"), ("[i]", "[/i]", "em"), ("*", "*", "em")]
)
def test_marks_around_a_whisper_work_for_all_and_leave_no_trace_of_it(table, opens, closes, element):
    table.post(table.gm, text=f"{opens}Antes [whisper=Marga]ZAFIRO[/whisper] después{closes}")
    assert "ZAFIRO" in table.bea.open(table.scene).text(f".whispered {element}")
    (shown,) = table.ana.open(table.scene).soup.select(f".post .prose {element}")
    assert shown.get_text().lstrip("…").split() == ["Antes", "después"]


@pytest.mark.parametrize(
    "text", ["[spoiler=Ojo][whisper=Marga]x[/whisper][/spoiler]", "[list][*][marga]x[/marga][/list]"]
)
def test_a_post_that_is_only_a_whisper_keeps_its_picture_secret(table, text):
    url = table.post(table.gm, text=text, picture=photo()).soup.select_one(".prose img")["src"]
    assert (table.bea.open(url).status, table.ana.open(url).status) == (200, 404)
    assert not table.ana.open(table.scene).soup.select(".post")


@pytest.mark.parametrize(
    ("text", "without"), [("a {} b", "a b"), ("a{}b", "a b"), ("a{} b", "a b"), ("a\n{}\nb", "a\nb"), ("a\n\n{}", "a")]
)
def test_for_others_a_post_is_as_if_it_had_no_whisper(text, without):
    assert posts.prepare(text.format("[whisper=gm]x[/whisper]"), "", [], ["me"]).html == markup.render(without)


def test_an_edit_keeps_a_whisper_whose_reader_was_renamed(table):
    form = table.post(table.gm, text="Hola [marga]ZAFIRO[/marga]").follow("Edit")
    Character.objects.filter(pk=table.marga.pk).update(name="Nieves")
    assert "Adiós" in form.press("Save", {"text": "Adiós [marga]ZAFIRO[/marga]"}).text(".post")
    assert readers_of(table) == ["gm", "bea"]


@pytest.mark.parametrize("pitch", ["[note=bea]ZAFIRO[/note]", "[Solo para el DJ] ZAFIRO", "[susuro=Eva]ZAFIRO"])
def test_a_pitch_takes_no_whisper(table, pitch):
    page = table.gm.open(table.url("edit_campaign")).press("Save", {"pitch": pitch})
    assert "only in posts" in page.error_beside("pitch")


TAG_NAMES = [
    "whisper",
    "susurro",
    "Secreto",
    "PRIVATE",
    "note",
    "nota",
    "hide",
    "pm",
    "oculto",
    "susuro",
    "wisper",
    "Marga",
    "marga",
    "Magra",
    "bea",
    "gm",
]
noise = st.lists(st.sampled_from([*SIGNS, " palabra "]), max_size=5).map("".join)


@st.composite
def something_like_a_private_tag(draw):
    name = draw(st.sampled_from(TAG_NAMES))
    left, right = draw(st.sampled_from(["[]", "[]", "[]", "<>", "{}"]))
    value = draw(st.sampled_from(["", "=Marga", "=Marga", '="bea"', " = marga", ":Marga", " Marga", "=Nadie", "="]))
    closing = draw(st.sampled_from(["/{}", "/{}", "/ {}", "\\{}"])).format(draw(st.sampled_from([name, name.upper()])))
    inside = f"{draw(noise)}ZAFIRO{draw(noise)}"
    return f"{draw(noise)}{left}{name}{value}{right}{inside}{left}{closing}{right}{draw(noise)}"


def test_no_text_inside_anything_like_a_private_tag_reaches_another_reader(table):
    ana, bea, delivered = Viewer(table.ana_member), Viewer(table.bea_member), []

    @settings(max_examples=500, suppress_health_check=list(HealthCheck))
    @given(st.lists(something_like_a_private_tag(), min_size=1, max_size=2).map("".join))
    def never_leaks(typed):
        try:
            written = posts.prepare(typed, "", ana.party_in(table.scene), [table.gm_member.uid], scene=table.scene)
        except ValidationError:
            return
        assert "ZAFIRO" not in written.html + readable_html(ana, written.html, written.parts, None)
        delivered.append("ZAFIRO" in readable_html(bea, written.html, written.parts, None))

    never_leaks()
    # Or refusing everything would pass.
    assert sum(delivered) > 30
