// A picture to trace. It never leaves the browser.

import { within } from "../play/files.js";

export const PICTURES = "image/png,image/jpeg,image/gif,image/webp,image/bmp";
const MOST_BYTES = 25_000_000;
/** A phone cannot show a canvas that is much larger. */
const MOST_PIXELS_ACROSS = 3000;

const decoded = (/** @type {ArrayBuffer} */ bytes) => createImageBitmap(new Blob([bytes]));

/** @param {File} file */
export async function readPicture(file) {
  const bytes = await within(file, MOST_BYTES).arrayBuffer();
  const { width, height } = await decoded(bytes).catch(() => {
    throw new Error(`${file.name} cannot be read as a picture. Choose a PNG, JPEG, GIF or WebP.`);
  });
  return { bytes, width, height };
}

/** The picture, as large as fits in the middle of the sheet.
 *  @param {Size & { bytes: ArrayBuffer }} picture @param {Bounds} bounds @returns {Backdrop} */
export function laidOn({ bytes, width, height }, [left, top, across, down]) {
  const scale = Math.min(across / width, down / height);
  const [wide, high] = [width * scale, height * scale];
  return { bytes, bounds: [left + (across - wide) / 2, top + (down - high) / 2, wide, high] };
}

/** It goes on a canvas, because the server lets the page load no image from elsewhere.
 *  @param {HTMLCanvasElement} canvas @param {Backdrop} backdrop */
export async function paintBackdrop(canvas, { bytes }) {
  const picture = await decoded(bytes);
  const scale = Math.min(1, MOST_PIXELS_ACROSS / Math.max(picture.width, picture.height));
  canvas.width = Math.ceil(picture.width * scale);
  canvas.height = Math.ceil(picture.height * scale);
  canvas.getContext("2d")?.drawImage(picture, 0, 0, canvas.width, canvas.height);
  picture.close();
}
