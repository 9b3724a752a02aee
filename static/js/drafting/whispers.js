// Whisper blocks in a draft's text, as campaigns/writing/whispers.py reads them.

const NAMES = "whisper|susurro|secreto|secret|private|privado";
const OPENING = String.raw`\[(?:${NAMES}) ?=[^\]\[\n]*\]`;
const CLOSING = String.raw`\[/(?:${NAMES})\]`;

export const hasWhispers = (text) => new RegExp(String.raw`\[\s*/?\s*(?:${NAMES})\b`, "i").test(text);

export function isOnlyWhispers(text) {
  return hasWhispers(text) && !text.replace(new RegExp(`${OPENING}.*?${CLOSING}`, "gis"), "").trim();
}

// In a text that is nothing but whispers, the ending goes inside each, as outside them everyone would see it.
export function withEnding(text, ending) {
  if (!isOnlyWhispers(text)) return `${text.trimEnd()}\n\n${ending}`.trim();
  return text.replace(new RegExp(CLOSING, "gi"), (tag) => `\n\n${ending}${tag}`);
}
