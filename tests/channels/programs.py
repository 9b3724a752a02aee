"""Replies in the shapes that mail programs give them, made around a mail that the site really sent."""

import html
import re
import textwrap
from email.message import EmailMessage
from email.utils import make_msgid

SITE = "Asalto <asalto@rol.example.org>"
GMAIL = {
    "es": "El lun, 1 mar 2027 a las 12:00, Asalto (<asalto@rol.example.org>) escribió:",
    "en": f"On Mon, Mar 1, 2027 at 12:00\u202fPM {SITE} wrote:",
}
IPHONE = {
    "es": ("Enviado desde mi iPhone", f"El 1 mar 2027, a las 12:00, {SITE} escribió:"),
    "en": ("Sent from my iPhone", f"On Mar 1, 2027, at 12:00\u202fPM, {SITE} wrote:"),
}
OUTLOOK = {
    "es": ("Obtener", "Outlook para Android", "De", "Enviado", "lunes, 1 de marzo de 2027 12:00", "Para", "Asunto"),
    "en": ("Get", "Outlook for Android", "From", "Sent", "Monday, March 1, 2027 12:00 PM", "To", "Subject"),
}
THUNDERBIRD = {"es": "El 1/3/27 a las 12:00, Asalto escribió:", "en": "On 3/1/27 12:00, Asalto wrote:"}


def message(sent, plain=None, rich=None, **params):
    reply = EmailMessage()
    reply["From"], reply["To"] = f"Alguien <{sent.to[0]}>", sent.reply_to[0]
    reply["Subject"], reply["Message-ID"] = f"Re: {sent.subject}", make_msgid(domain="example.com")
    if plain is None:
        reply.set_content(rich, subtype="html")
        return reply
    reply.set_content(plain, params=params, cte="quoted-printable")
    if rich:
        reply.add_alternative(rich, subtype="html")
    return reply


def quoted(text, width=None):
    lines = text.splitlines()
    if width:
        lines = [piece for line in lines for piece in textwrap.wrap(line, width, break_long_words=False) or [""]]
    return "\n".join(f"> {line}".rstrip() for line in lines)


def inner_html(sent):
    return re.search(r"<body[^>]*>(.*)</body>", sent.alternatives[0][0], re.DOTALL)[1]


def as_divs(story):
    return "".join(f"<div>{html.escape(line) or '<br>'}</div>" for line in story.split("\n"))


def gmail_plain(sent, story, language):
    attribution = textwrap.fill(GMAIL[language], 60)
    return message(sent, f"{story}\n\n{attribution}\n\n{quoted(sent.body, 72)}\n\n\n-- \nAna García\n600 123 456\n")


def gmail(sent, story, language):
    attribution = html.escape(GMAIL[language]).replace("Asalto", '<strong class="gmail_sendername">Asalto</strong>')
    rich = (
        f'<div dir="auto">{as_divs(story)}</div><div><br></div><span class="gmail_signature_prefix">-- </span><br>'
        '<div class="gmail_signature">Ana García</div><br>'
        f'<div class="gmail_quote"><div dir="ltr" class="gmail_attr">{attribution}<br></div>'
        f'<blockquote class="gmail_quote">{inner_html(sent)}</blockquote></div>'
    )
    return message(sent, f"{textwrap.fill(story, 76)}\n\n{GMAIL[language]}\n\n{quoted(sent.body, 72)}\n", rich)


def iphone_plain(sent, story, language):
    signature, attribution = IPHONE[language]
    return message(sent, f"{story}\n\n{signature}\n\n> {attribution}\n> \n{quoted(chr(0xFEFF) + sent.body)}\n")


def iphone(sent, story, language):
    signature, attribution = IPHONE[language]
    rich = (
        f'<html><head><meta charset="utf-8"></head><body dir="auto">{as_divs(story)}<br id="lineBreakAtBeginning">'
        f'<div dir="ltr">{signature}</div><div dir="ltr"><br><blockquote type="cite">{html.escape(attribution)}<br><br>'
        f'</blockquote></div><blockquote type="cite"><div dir="ltr">\ufeff{sent.alternatives[0][0]}</div></blockquote>'
    )
    return message(sent, rich=rich)


def _headers(sent, language):
    _get, _app, sender, date, day, to, subject = OUTLOOK[language]
    return {sender: SITE, date: day, to: f"{sent.to[0]} <{sent.to[0]}>", subject: sent.subject}


def outlook_plain(sent, story, language):
    get, app, *_rest = OUTLOOK[language]
    headers = "\n".join(f"{name}: {value}" for name, value in _headers(sent, language).items())
    return message(sent, f"{story}\n\n{get} {app}<https://aka.ms/AAb9ysg>\n{'_' * 32}\n{headers}\n\n{sent.body}")


def outlook(sent, story, language):
    get, app, *_rest = OUTLOOK[language]
    lines = (html.escape(line) or "<o:p>&nbsp;</o:p>" for line in story.split("\n"))
    headers = "<br>\n".join(f"<b>{name}:</b> {html.escape(value)}" for name, value in _headers(sent, language).items())
    rich = (
        "<html><head><style>p.MsoNormal {margin:0cm}</style></head><body><!--[if mso]>x<![endif]-->\n"
        + "\n".join(f'<p class="MsoNormal"><span>{line}</span></p>' for line in lines)
        + f'<div>{get} <a href="https://aka.ms/AAb9ysg">{app}</a></div><hr style="width:98%">\n'
        + f'<div id="divRplyFwdMsg"><font>{headers}</font><div>&nbsp;</div></div><div>{inner_html(sent)}</div>'
    )
    return message(sent, rich=rich)


def _flowed(text, marks=""):
    lines = (textwrap.wrap(line, 66, break_long_words=False, break_on_hyphens=False) for line in text.split("\n"))
    return "\n".join(" \n".join(marks + piece for piece in pieces) or marks.strip() for pieces in lines)


def thunderbird_plain(sent, story, language):
    text = f"{_flowed(story)}\n\n{THUNDERBIRD[language]}\n{_flowed(sent.body, '> ')}\n-- \nAna García\n"
    return message(sent, text, format="flowed")


def thunderbird(sent, story, language):
    paragraphs = "".join(f"<p>{html.escape(each).replace(chr(10), '<br>')}</p>\n" for each in story.split("\n\n"))
    rich = (
        f'<html><body>{paragraphs}<div class="moz-cite-prefix">{THUNDERBIRD[language]}<br>\n</div>'
        f'<blockquote type="cite">{inner_html(sent)}</blockquote><pre class="moz-signature">-- \nAna García</pre>'
    )
    return message(sent, rich=rich)


PROGRAMS = [gmail, gmail_plain, iphone, iphone_plain, outlook, outlook_plain, thunderbird, thunderbird_plain]


def reply(sent, story):
    return iphone_plain(sent, story, "es").as_bytes()
