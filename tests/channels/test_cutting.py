"""Nothing quoted is published, and no story is cut."""

import random

import pytest

from accounts.models import User
from inbox import body, cutting
from notifications.models import ReplyAddress
from tests.channels import programs
from tests.channels.programs import GMAIL, PROGRAMS, message, quoted
from tests.channels.steps import last_mail
from tests.moments.steps import ghoul_attacks_ines

STORIES = [
    "Abro la puerta.",
    "Inés se agacha.\n—No hagas ruido —susurra.\n- ¿Quién anda ahí?\n-- Nadie --dice él.\n\n---\n\nY entra.",
    "Leo el diario.\nEl 3 de marzo de 1936, a las 12:00, el abad escribió:",
    "De: el Conde\nPara: quien lo lea\nAsunto: vuestra muerte",
    "El reloj marca las 12:00.",
    "On Monday, at dusk, the abbot wrote:\n“Run.”",
    "Enviado desde mi castillo, el mensajero llega.",
    "Get Pixel out of the car",
    "Enviado desde el móvil de Marga, dice el mensaje",
    "Un saludo,\nInés",
    "Una frase larga que ningún programa de correo deja en una sola línea, porque pasa de los setenta caracteres. " * 3
    + "Fin.",
    "Tiro [tirada]1d20[/tirada] y <b>sigo</b> & *corro* 🎲",
]


@pytest.fixture
def sent(takes_replies, table, loaded_dice, request):
    """A turn mail with a recap and a narration."""
    ghoul_attacks_ines(table, loaded_dice, [5, 15])
    User.objects.update(language=getattr(request, "param", "es"))
    table.write("Las luces se apagan, y algo respira muy cerca de vosotras en la oscuridad del sótano.")
    return last_mail("ana")


def cut(reply):
    return cutting.cut(body.read(reply.as_bytes()).text, ReplyAddress.objects.get(user__username="ana").words.split())


@pytest.mark.parametrize(("sent", "language"), [("es", "es"), ("en", "en")], indirect=["sent"])
def test_every_program_gives_every_story_whole_and_nothing_else(sent, language):
    assert "algo respira" in sent.body
    for program in PROGRAMS:
        for story in STORIES:
            assert cut(program(sent, story, language)) == cutting.Cut(story), program.__name__


def test_any_story_is_whole_or_in_doubt_and_never_has_the_quoted_mail(sent):
    rng = random.Random(1)
    lines = [line for story in STORIES for line in story.split("\n")] + ["", "--", "> Eso dijo.", "Asalto escribió:"]
    published = 0
    for _ in range(300):
        story = "\n".join(["Empiezo.", *rng.choices(lines, k=rng.randint(0, 5))]).strip()
        result = cut(rng.choice(PROGRAMS)(sent, story, rng.choice(["es", "en"])))
        kept = result.text.split()
        assert ("respira" in kept, "/answer/" in result.text) == (False, False)
        if result.doubt:
            assert set(story.split()) - {">"} <= set(kept)
        else:
            assert kept == story.split()
            published += 1
    assert published > 150


def test_what_is_typed_below_or_among_the_quoted_lines_is_in_doubt_and_kept(sent):
    lines = sent.body.split("\n")
    with_mine = "\n".join([*lines[:4], "Y entonces disparo.", *lines[4:]])
    replies = [
        f"{GMAIL['es']}\n{quoted(sent.body)}\n\nY entonces disparo.",
        f"Hola.\n\n{GMAIL['es']}\n{quoted(with_mine)}",
        f"Hola.\n\n{GMAIL['es']}\n{quoted(with_mine).replace('> Y entonces', 'Y entonces')}",
        f"Hola.\n\n-----Mensaje original-----\nDe: {programs.SITE}\nAsunto: {sent.subject}\n\n{with_mine}",
    ]
    for reply in replies:
        result = cut(message(sent, reply))
        assert "below or among" in result.doubt
        assert result.text.removeprefix("Hola.\n\n") == "Y entonces disparo."


@pytest.mark.parametrize(
    "shape",
    [
        "{story}\n\nLe 01/03/2027 à 12:00, Asalto a écrit :\n{quoted}",
        "{story}\n\nAm Mo., 1. März 2027 um 12:00 Uhr schrieb Asalto <asalto@rol.example.org>\n{quoted}",
        "{story}\n\nExpéditeur : Asalto\nObjet : [Asalto] Te toca\n\n{body}",
        "{story} El lun, 1 mar 2027 a las 12:00, Asalto escribió:\n{quoted}",
        "{story}\n\nEl 1/3/27 a las 12:00, Asalto escribió:\n> Las luces se apagan",
        "> Las luces se apagan\n{story}",
        "{story}\n\nLas luces se apagan, y algo respira muy cerca de vosotras en la oscuridad del sótano.",
        "Hola.\n-- \n{story}\n\nEl 1/3/27 a las 12:00, Asalto escribió:\n{quoted}",
        "{story}\n--\nAna",
        "Enviado desde mi iPhone\n{story}",
        "{story}\n\nEnviado desde mi Chisme 9",
    ],
)
def test_what_cannot_be_told_apart_is_in_doubt_and_the_story_is_kept(sent, shape):
    story = "Al día siguiente vuelvo a la casa."
    result = cut(message(sent, shape.format(story=story, quoted=quoted(sent.body), body=sent.body)))
    assert result.doubt
    assert story in result.text


def test_signatures_and_other_introductions_are_dropped(sent):
    endings = [
        "",
        "\n\nEnviado desde mi Galaxy",
        "\n\nEnviado desde mi smartphone Samsung Galaxy.",
        "\n\nEnviado desde mi teléfono Huawei",
        "\nEnviado desde Yahoo Mail para Android",
        "\n\nSent from Mail for Windows",
        "\n\nEnviado desde el móvil",
        "\n\nEnviado desde mi Mi 11 Lite 5G NE",
        "\n-- \nAna\n\nLibre de virus. www.avast.com",
    ]
    introductions = [
        "",
        "Asalto escribió:",
        f"El El lun, 1 de mar. de 2027 a la(s) 12:00, {programs.SITE} escribió:",
        f"De: {programs.SITE}\nAsunto: {sent.subject}\n\nNo suele recibir correo electrónico de esta dirección.\n",
        "Asalto wrote on 01/03/2027 12:00:",
        "El lun., 1 de marzo de 2027 12:00 p. m., La Mesa <asalto@rol.example.org>\nescribió:",
        f"En lunes, 1 de marzo de 2027, 12:00:00 CET, {programs.SITE} escribió:",
        f"On Monday, March 1st, 2027 at 12:00, {programs.SITE} wrote:",
        f"-------- Mensaje original --------\nDe: {programs.SITE}\nFecha: 1/3/27\nPara: ana\nAsunto: {sent.subject}",
    ]
    for ending in endings:
        assert cut(message(sent, f"Entro.{ending}")) == cutting.Cut("Entro."), ending
        for introduction in introductions:
            reply = f"Entro.{ending}\n\n{introduction}\n{quoted(sent.body)}"
            assert cut(message(sent, reply)) == cutting.Cut("Entro."), reply[:200]


def test_bold_italics_links_and_lists_come_through(sent):
    rich = (
        '<div><b>Muy <i>alto</i></b>, <a href="https://example.org/a">aquí</a></div><ul><li>uno</li><li>dos</li></ul>'
    )
    expected = "[b]Muy [i]alto[/i][/b], [url=https://example.org/a]aquí[/url]\n- uno\n- dos"
    assert cut(message(sent, rich=rich)).text == expected


def test_text_on_both_sides_of_a_photo_is_whole(sent):
    reply = message(sent, "Antes.")
    reply.add_attachment(b"x" * 40_000, "image", "jpeg", disposition="inline", filename="foto.jpg")
    reply.add_attachment(f"Después.\n\n{GMAIL['es']}\n{quoted(sent.body)}", disposition="inline")
    assert (cut(reply), body.read(reply.as_bytes()).has_files) == (cutting.Cut("Antes.\n\nDespués."), True)


@pytest.mark.parametrize("charset", ["iso-8859-1", "windows-1252", "utf-16"])
def test_the_declared_character_set_is_read(sent, charset):
    reply = message(sent, "")
    reply.set_content("¿Añoras?".encode(charset), "text", "plain", params={"charset": charset})
    assert cut(reply) == cutting.Cut("¿Añoras?")


def test_letters_that_cannot_be_read_are_not_published(sent):
    reply = message(sent, "")
    reply.set_content("¿Añoras?".encode("latin-1"), "text", "plain", params={"charset": "utf-8"})
    assert "could not be read" in cut(reply).doubt


@pytest.mark.parametrize(
    "rest",
    ["Nadie responde.\nSaco el cuchillo.", "Off: mañana no puedo postear, que me lleve Bea", "«¿Hay alguien?», grito"],
)
def test_a_story_that_goes_on_after_two_dashes_and_a_space_is_kept(sent, rest):
    for program in PROGRAMS:
        result = cut(program(sent, f"Entro.\n-- \n{rest}", "es"))
        assert rest in result.text, program.__name__


def test_a_signature_that_the_mail_program_marks_goes_unless_it_may_have_been_typed_in(sent):
    def with_signature(words, dashes="", story="<div>Entro.</div>", mark='class="gmail_signature"'):
        return cut(message(sent, rich=f"{story}{dashes}<div {mark}><div>{words}</div></div>"))

    motto, dashes = "Antes de imprimir este correo piensa en el medio ambiente.", "<span>-- </span><br>"
    assert with_signature(motto, dashes) == cutting.Cut("Entro.")
    assert with_signature("Ana García<br>600 123 456", mark='id="Signature"') == cutting.Cut("Entro.")
    assert with_signature("") == cutting.Cut("Entro.")
    for words, more in (("—Alto.", {"dashes": dashes}), (motto, {}), (motto, {"dashes": dashes, "story": ""})):
        result = with_signature(words, **more)
        assert (bool(result.doubt), words in result.text) == (True, True)


def test_dice_typed_under_a_quotation_with_no_marks_are_kept(sent):
    for dice in ("/roll 1d20", "[tirada]1d20[/tirada]"):
        result = cut(message(sent, f"Tiro.\n\nDe: {programs.SITE}\nAsunto: {sent.subject}\n\n{sent.body}\n{dice}"))
        assert (bool(result.doubt), result.text) == (True, f"Tiro.\n\n{dice}")


def test_a_reply_to_ones_own_reply_is_a_draft_of_only_the_new_text(sent):
    first = f"Ya publicado.\n\n{GMAIL['es']}\n{quoted(sent.body)}"
    second = f"Y algo más.\n\nEl lun, 1 mar 2027 a las 13:00, Ana (<ana@example.com>) escribió:\n{quoted(first)}"
    result = cut(message(sent, second))
    assert (bool(result.doubt), result.text) == (True, "Y algo más.")


def test_lists_of_paragraphs_struck_words_and_table_heads_read_as_they_looked(sent):
    rich = "<ol><li><p>uno</p></li><li><div>dos</div></li></ol>Le <s>mato</s> saludo<table><th>a</th><th>b</th></table>"
    assert cut(message(sent, rich=rich)).text == "1. uno\n1. dos\nLe [s]mato[/s] saludo\na b"
