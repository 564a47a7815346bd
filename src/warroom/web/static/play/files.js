// Files that a player picks or saves.

import { h } from "../dom.js";

/** The file, unless it is too large to send. @param {File} file @param {number} mostBytes */
export function within(file, mostBytes) {
  if (file.size > mostBytes)
    throw new Error(`${file.name} is past the limit of ${mostBytes / 1e6} MB.`);
  return file;
}

/** @param {string} name @param {string | Blob} text @param {string} type */
export function download(name, text, type) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A file's bytes in Base64, for a JSON request. @param {Blob} file @returns {Promise<string>} */
export const base64 = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split("base64,")[1] ?? "");
    reader.onerror = () => reject(new Error("It cannot be read. Choose it again."));
    reader.readAsDataURL(file);
  });

/** @param {string} label @param {{ accept: string, multiple?: boolean }} kinds
 *  @param {(files: File[]) => Promise<unknown>} take @param {(error: Error) => void} [complain] */
export function filesButton(label, kinds, take, complain) {
  const input = h("input", {
    type: "file",
    ...kinds,
    hidden: true,
    "aria-label": label,
    onchange: async () => {
      const files = [...(input.files ?? [])];
      if (files.length) await take(files).catch(complain);
      input.value = "";
    },
  });
  return [h("button", { onclick: () => input.click() }, label), input];
}

/** @param {string} label @param {string} accept @param {(file: File) => Promise<void>} take
 *  @param {(error: Error) => void} [complain] */
export const fileButton = (label, accept, take, complain) =>
  filesButton(label, { accept }, ([file]) => take(file), complain);
