// A chosen picture goes to the server with the draft, and from then on the form holds only its id.

import { isOnlyWhispers, withEnding } from "./whispers.js";

const addressOf = (form, id) => form.querySelector("#attached").dataset.address.replace("PICTURE", id);

export const withPicture = (form, text, id) => withEnding(text, `[img]${addressOf(form, id)}[/img]`);

// Call it before other text joins the form's. The picture of whispers goes inside them, not after that text.
export function keepPictureSecret(form) {
  const { text, attached } = form.elements;
  if (!attached?.checked || !isOnlyWhispers(text.value)) return;
  text.value = withPicture(form, text.value, attached.value);
  showAttached(form, "");
}

export function showAttached(form, id) {
  const frame = form.querySelector("#attached");
  if (!frame) return;
  frame.hidden = !id;
  Object.assign(form.elements.attached, { value: id, checked: Boolean(id) });
  if (!id) return;
  const picture = frame.querySelector("img") ?? frame.appendChild(document.createElement("img"));
  Object.assign(picture, { alt: "", src: addressOf(form, id) });
  frame.closest("details").open = true;
}

const refused = new WeakSet();

export function pictureToSend(form) {
  const file = form.elements.picture?.files[0];
  return file && !refused.has(file) ? file : null;
}

// Takes in the server's answer to a picture. A refused one stays in its box, so that Post is refused too.
export async function pictureAnswered(form, file, response) {
  if (form.elements.picture.files[0] !== file) return;
  const complaint = form.querySelector("#bad-picture");
  complaint.hidden = response.status !== 422;
  if (response.status === 422) {
    refused.add(file);
    complaint.textContent = await response.text();
  }
  const id = response.headers.get("Draft-Picture");
  if (!id) return;
  form.elements.picture.value = "";
  showAttached(form, id);
}
