// Word copies a list as paragraphs, each with its bullet as text. This makes them a list again.

const levelOf = (paragraph) => Number(paragraph?.dataset.style?.match(/mso-list:\s*l\d+ level(\d)/i)?.[1] ?? 0);

function takeBullet(paragraph) {
  const bullet = paragraph.querySelector('[data-style*="mso-list:ignore" i], [data-style*="mso-list: ignore" i]');
  const sign = bullet?.textContent.trim() ?? "";
  bullet?.remove();
  return sign;
}

export function mendWordLists(page) {
  // The list that is open at each level.
  let open = [];
  for (const paragraph of [...page.querySelectorAll("p")].filter(levelOf)) {
    const sign = takeBullet(paragraph);
    // Word turns lines of dialogue into a list by itself.
    if (/^[-–—]$/.test(sign)) {
      paragraph.prepend(`${sign} `);
      continue;
    }
    const isOrdered = /\d|[.)]$/.test(sign);
    const goesOn = open.length && paragraph.previousElementSibling === open[0];
    open = goesOn ? open.slice(0, levelOf(paragraph)) : [];
    if (open.length === levelOf(paragraph) && (open.at(-1).tagName === "OL") !== isOrdered) open.pop();
    if (open.length < levelOf(paragraph)) {
      const list = page.createElement(isOrdered ? "ol" : "ul");
      if (open.length) open.at(-1).lastElementChild.append(list);
      else paragraph.before(list);
      open.push(list);
    }
    open.at(-1).appendChild(page.createElement("li")).append(paragraph);
  }
}
