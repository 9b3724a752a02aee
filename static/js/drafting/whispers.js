// Whisper blocks in a draft's text. Unlike campaigns/writing/private_tags.py, this knows nobody's name, so it takes
// any pair of tags that is not markup for a whisper.

const OWN = "whisper|susurro|secreto|secret|private|privado";
const LOOKS = "[bius]|strike|su[bp]|color|size|font|highlight|left|justify|indent|center|right";
const AROUND = `${LOOKS}|quote|cita|spoiler|ooc|list|[uo]l|li|[*]|table|t[rdh]`;
const MARKUP = `${AROUND}|url|img|code|[hb]r|dice|die|rollv?|diceroll|dados?|tirada|tirar`;
const BLOCK = new RegExp(
  String.raw`([\[<{]\s*(?:(?:${OWN})|(?!(?:${MARKUP})\b)([^\[\]<>{}\n=:/]+?))\s*(?:[=:][^\[\]<>{}\n]*)?[\]>}].*?)` +
    String.raw`([\[<{]\s*/\s*(?:${OWN}|\2)\s*[\]>}])`,
  "gis",
);
const WRAPPERS = new RegExp(String.raw`\[/?(?:${AROUND})(?:=[^\[\]\n]*)?\]|[*_~>#\s]`, "gi");

export const hasWhispers = (text) =>
  new RegExp(String.raw`\[\s*/?\s*(?:${OWN})\b`, "i").test(text) || text.search(BLOCK) >= 0;

export function isOnlyWhispers(text) {
  return hasWhispers(text) && !text.replace(BLOCK, "").replace(WRAPPERS, "");
}

// In a text that is nothing but whispers, the ending goes inside each, as outside them everyone would see it.
export function withEnding(text, ending) {
  if (!isOnlyWhispers(text)) return `${text.trimEnd()}\n\n${ending}`.replace(/^\n+/, "");
  return text.replace(BLOCK, (_block, words, _name, closing) => `${words}\n\n${ending}${closing}`);
}
