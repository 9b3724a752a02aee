"""The names of the BBCode tags that everyone may read."""

MARKS = {"b": "strong", "i": "em", "u": "u", "s": "s", "strike": "s", "sub": "sub", "sup": "sup"}
"""Tags within a line, each with its HTML element."""

BOXES = {
    "quote": ("blockquote", ""),
    "cita": ("blockquote", ""),
    "spoiler": ("details", "spoiler"),
    "ooc": ("div", "notes"),
    "center": ("div", "center"),
    "right": ("div", "right"),
    "list": ("ul", ""),
    "ul": ("ul", ""),
    "ol": ("ol", ""),
    "table": ("table", ""),
}
"""Tags around whole lines, each with its element and class."""

PARTS = {"*": "li", "li": "li", "tr": "tr", "td": "td", "th": "th"}
"""The parts of a list or a table. They need no closing tag."""

# A chosen colour may be unreadable in the light theme or the dark.
DROPPED = ("color", "size", "font", "highlight", "left", "justify", "indent")
DICE = ("dice", "die", "roll", "dado", "dados", "tirada", "tirar", "rollv", "diceroll")

PUBLIC = frozenset((*MARKS, *BOXES, *PARTS, *DROPPED, *DICE, "url", "img", "code", "hr", "br"))
