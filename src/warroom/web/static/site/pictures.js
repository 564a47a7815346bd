// Decoding a map's picture for the worker, whose Python has no library that can.

import { base64 } from "../play/files.js";

/** @typedef {{ key: string, data: string, most_side: number, most_pixels: number }} Wanted */

/** An image knows its size before it has unpacked any pixel.
 *  @param {Blob} file @returns {Promise<HTMLImageElement>} */
function opened(file) {
  const src = URL.createObjectURL(file);
  return new Promise((onload, onerror) => {
    const image = Object.assign(new Image(), { onload: () => onload(image), onerror, src });
  }).finally(() => URL.revokeObjectURL(src));
}

/** Its size, and its deflated `pixels` unless it is past the limits. @param {Wanted} wanted */
async function decode({ data, most_side, most_pixels }) {
  const file = new Blob([Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0))]);
  const { naturalWidth: width, naturalHeight: height } = await opened(file);
  if (Math.max(width, height) > most_side || width * height > most_pixels) return { width, height };
  const canvas = new OffscreenCanvas(width, height);
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
  // A mask's colours are numbers, which a colour profile would change.
  pen.drawImage(await createImageBitmap(file, { colorSpaceConversion: "none" }), 0, 0);
  const pixels = new Blob([pen.getImageData(0, 0, width, height).data]).stream();
  const deflated = new Response(pixels.pipeThrough(new CompressionStream("deflate")));
  return { width, height, pixels: await base64(await deflated.blob()) };
}

/** Each picture by its key, or null if it is damaged. @param {Wanted[]} pictures */
export async function decoded(pictures) {
  /** @type {Record<string, object?>} */
  const found = {};
  for (const wanted of pictures) found[wanted.key] = await decode(wanted).catch(() => null);
  return found;
}
