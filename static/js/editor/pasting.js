// What a word processor or a web page puts on the clipboard, as BBCode. Turndown walks it; the rules are ours.

import Turndown from "../../vendor/turndown/turndown.browser.es.js";
import { mendWordLists } from "./word_lists.js";

const LOOKS = {
  b: { tags: ["B", "STRONG"], property: "font-weight", isOn: /bold|[6-9]00/ },
  i: { tags: ["I", "EM"], property: "font-style", isOn: /italic|oblique/ },
  u: { tags: ["U"], property: "text-decoration(?:-line)?", isOn: /underline/ },
  s: { tags: ["S", "STRIKE", "DEL"], property: "text-decoration(?:-line)?", isOn: /line-through/ },
  sup: { tags: ["SUP"], property: "vertical-align", isOn: /super/ },
  sub: { tags: ["SUB"], property: "vertical-align", isOn: /sub/ },
};
const KEEPS_SPACE = { tags: [], property: "white-space(?:-collapse)?", isOn: /pre|break-spaces/ };
// What the writer does not see in the document: hidden text, comments in the margin and tracked deletions.
const UNSEEN = /display:\s*none|mso-hide:\s*all|mso-element:\s*comment|mso-special-character:\s*comment/i;
const UNSEEN_IN_WORD = ".msoDel, .MsoCommentReference, .msocomanchor";
const LINE_BREAK = "\u2028";
const BOXES = { BLOCKQUOTE: "quote", TABLE: "table", TR: "tr", TD: "td", TH: "th" };

// Google Docs wraps everything in a <b> whose style says that it is not bold.
function hasLook(element, look) {
  if (!element) return false;
  const { tags, property, isOn } = look;
  const styled = element.dataset.style?.match(new RegExp(String.raw`(?:^|;)\s*${property}\s*:([^;]*)`, "i"))?.[1];
  return styled ? isOn.test(styled) : tags.includes(element.tagName) || hasLook(element.parentElement, look);
}

function dropUnseen(page) {
  for (const element of page.body.querySelectorAll("*")) {
    if (element.hidden || element.matches(UNSEEN_IN_WORD) || UNSEEN.test(element.dataset.style ?? "")) element.remove();
  }
}

function textsIn(page) {
  const walker = page.createTreeWalker(page.body, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(walker.currentNode);
  return texts.filter((text) => !text.parentElement.closest("pre"));
}

// Turndown folds all white space, but a poem's steps and a chat's lines are made of it.
function keepSpace(page) {
  for (const text of textsIn(page).filter((text) => hasLook(text.parentElement, KEEPS_SPACE))) {
    const lines = text.data.replaceAll("\t", "    ").replace(/ {2,}/g, (run) => "\u00a0".repeat(run.length)).split(
      "\n",
    );
    text.replaceWith(...lines.flatMap((line) => [page.createElement("br"), line]).slice(1));
  }
}

// Puts each run of text in its own tags, since a style may come from any element around it.
function markText(page) {
  for (const text of textsIn(page)) {
    const parent = text.parentElement;
    if (!text.data.trim() || parent.closest("h1, h2, h3, h4, h5, h6")) continue;
    const looks = Object.keys(LOOKS).filter((name) => hasLook(parent, LOOKS[name]));
    for (const name of looks.filter((name) => name !== "u" || !parent.closest("a[href]"))) {
      text.data = text.data.replace(/\S(?:.*\S)?/s, (words) => `[${name}]${words}[/${name}]`);
    }
  }
}

function makeConverter() {
  const converter = new Turndown({ headingStyle: "atx", hr: "[hr]" });
  // What was typed in the document, a whisper or a dialogue dash, means here what it would if typed here.
  converter.escape = (text) => text;
  const rule = (filter, replacement) => converter.addRule(String(filter), { filter, replacement });
  rule(["b", "strong", "i", "em", "code"], (content) => content);
  // Turndown would merge two line breaks in a row.
  rule("br", () => LINE_BREAK);
  rule(["title", "script"], () => "");
  // Some sites draw an emoji as a picture.
  rule("img", (_content, { alt }) => (/^\p{Extended_Pictographic}/u.test(alt) ? alt : ""));
  rule("pre", (_content, node) => `\n\n[code]${node.textContent}[/code]\n\n`);
  rule("li", (content) => `[*]${content.trim()}\n`);
  rule(
    ["ul", "ol"],
    (content, node) => `\n\n[list${node.tagName === "OL" ? `=${node.start}` : ""}]\n${content.trim()}\n[/list]\n\n`,
  );
  rule(["blockquote", "table", "tr", "td", "th"], (content, node) => {
    const tagged = `[${BOXES[node.tagName]}]${content.trim()}[/${BOXES[node.tagName]}]`;
    return { TD: tagged, TH: tagged, TR: `\n${tagged}\n` }[node.tagName] ?? `\n\n${tagged}\n\n`;
  });
  rule("a", (content, node) => {
    const address = (node.getAttribute("href") ?? "").replace(/[\[\] ]/g, encodeURIComponent);
    const isLink = /^(https?:\/\/|mailto:)/i.test(address) && content.trim() && content.trim() !== address;
    return isLink ? `[url=${address}]${content}[/url]` : content;
  });
  // An empty cell still holds its column.
  const blank = converter.rules.blankRule.replacement;
  converter.rules.blankRule.replacement = (
    content,
    node,
  ) => (node.tagName === "TD" ? "[td][/td]" : blank(content, node));
  return converter;
}

// The markup, or "" if it has nothing that plain text lacks.
export function asMarkup(html) {
  // The site's security policy refuses styles, even in a page that is never shown.
  const unstyled = html.replace(/<style\b.*?<\/style>/gis, "").replace(/(<[a-z][^<>]*?\s)style=/gi, "$1data-style=");
  const page = new DOMParser().parseFromString(unstyled, "text/html");
  dropUnseen(page);
  mendWordLists(page);
  keepSpace(page);
  const before = page.body.textContent;
  markText(page);
  const hasStructure = page.querySelector("li, a[href], table, blockquote, h1, h2, h3, h4, h5, h6");
  if (!hasStructure && page.body.textContent === before) return "";
  const markup = makeConverter().turndown(page.body).replaceAll("\u00a0", " ").replaceAll(LINE_BREAK, "\n");
  // One word can be several runs.
  return markup.replace(/\[\/([bius])\]( ?)\[\1\]/g, "$2").replace(/\n\s*\n/g, "\n\n").replace(/^\n+|\n+$/g, "");
}
