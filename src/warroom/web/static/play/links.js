// Data in a link. It goes after the #, which a browser never sends to the host.

const MOST_CHARACTERS = 100_000;
const MOST_BYTES = 2_000_000;
const MOST_FOR_OUTLINES = 20_000;
const LOOPBACK = /^(localhost|.*\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;
/** Whether this page's address would lead any other machine to itself. */
export const IS_LOOPBACK = LOOPBACK.test(location.hostname);

/** The data as text for an address, or null if it is too large to be unpacked again.
 *  @param {object} data */
export async function packed(data) {
  const json = new Blob([JSON.stringify(data)]);
  if (json.size > MOST_BYTES) return null;
  const deflated = json.stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(deflated).arrayBuffer());
  const text = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");
  return text.length > MOST_CHARACTERS ? null : text;
}

/** The same for data that holds a map. Play needs no outlines, so they are left out if they would
 *  make the link much longer, or too long. Resolves to the `text`, and whether it `lacksOutlines`.
 *  @param {Position["map"]} map @param {(map: Position["map"]) => object} dataWith */
export async function packedWithMap(map, dataWith) {
  const whole = await packed(dataWith(map));
  if (typeof map === "string" || (whole && whole.length <= MOST_FOR_OUTLINES))
    return { text: whole, lacksOutlines: false };
  const plain = JSON.stringify(map, (key, value) => (key === "shape" ? undefined : value));
  const bare = await packed(dataWith(JSON.parse(plain)));
  const fits = whole && bare && whole.length - bare.length <= MOST_FOR_OUTLINES;
  return { text: fits ? whole : bare, lacksOutlines: !fits };
}

/** A few characters can unpack to gigabytes, so the bytes are counted as they come. @param {string} text */
export function unpacked(text) {
  const bytes = Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (letter) =>
    letter.charCodeAt(0),
  );
  let size = 0;
  return new Response(
    new Blob([bytes])
      .stream()
      .pipeThrough(new DecompressionStream("deflate"))
      .pipeThrough(
        new TransformStream({
          transform(chunk, rest) {
            size += chunk.length;
            if (size > MOST_BYTES) throw new RangeError();
            rest.enqueue(chunk);
          },
        }),
      ),
  ).json();
}

/** Selects a field's text, and resolves to whether it could be copied. Over plain http, as on a home
 *  network, a browser has no clipboard object and only the older command.
 *  @param {HTMLInputElement} field */
export async function copyField(field) {
  field.focus();
  field.select();
  if (!navigator.clipboard) return document.execCommand("copy");
  return navigator.clipboard.writeText(field.value).then(
    () => true,
    () => false,
  );
}

/** Shows a link in a field and tries to copy it. Resolves to what the player should be told.
 *  @param {HTMLInputElement} field @param {{ link: string, lacksOutlines: boolean }} made
 *  @param {string} holds A sentence on what the link gives away. */
export async function offerLink(field, { link, lacksOutlines }, holds) {
  Object.assign(field, { value: link, hidden: false });
  const copied = await copyField(field);
  const reach = IS_LOOPBACK ? " It opens only on this machine." : "";
  const loss = lacksOutlines
    ? " The map’s outlines are too large for a link, so it opens with made-up ones."
    : "";
  return `${copied ? "The link is copied" : "Copy the link"}. ${holds}${loss}${reach}`;
}
