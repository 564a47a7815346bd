// Files that a player picks.

import { h } from "../dom.js";

const MOST_BYTES = 20_000_000;

/** Follow a BOM; otherwise try UTF-8, then Latin-1. @param {File} file */
export async function fileText(file) {
  if (file.size > MOST_BYTES) throw new Error(`${file.name} is past the limit of ${MOST_BYTES / 1e6} MB.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const start = bytes[0] * 256 + bytes[1];
  if (start === 0xfeff || bytes[0] === 0) return new TextDecoder("utf-16be").decode(bytes);
  if (start === 0xfffe || bytes[1] === 0) return new TextDecoder("utf-16le").decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

/** A file's bytes in Base64, for a JSON request. @param {File} file @returns {Promise<string>} */
export const base64 = (file) => new Promise((resolve, reject) => {
  const reader = new FileReader();
  reader.onload = () => resolve(String(reader.result).split("base64,")[1] ?? "");
  reader.onerror = () => reject(new Error("It cannot be read. Choose it again."));
  reader.readAsDataURL(file);
});

/** @param {string} label @param {string} accept @param {(file: File) => Promise<void>} take @param {(error: Error) => void} [complain] */
export function fileButton(label, accept, take, complain) {
  const input = h("input", {
    type: "file", accept, hidden: true, "aria-label": label,
    onchange: async () => {
      const file = input.files?.[0];
      if (file) await take(file).catch(complain);
      input.value = "";
    },
  });
  return [h("button", { onclick: () => input.click() }, label), input];
}
