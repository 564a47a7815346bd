// Links into a room, each with its QR code.

import { fill, h, messageOf, svg } from "../dom.js";
import { copyField, IS_LOOPBACK } from "../play/links.js";
import { askRoom, serverOptions } from "./calls.js";

/** Why friends cannot come, if they cannot. @param {string?} [reachable] */
export const unreachableNote = (reachable) =>
  IS_LOOPBACK &&
  !reachable &&
  h(
    "p",
    { class: "unreachable" },
    "Only this computer can reach this server. For other phones, stop it and start it again with ",
    h("code", {}, "warroom play --host 0.0.0.0"),
    ". Your rooms are kept.",
  );

/** The address that this page has is right for others too, unless it is one that every machine has
 *  for itself. */
async function reachableBase(/** @type {string} */ id) {
  const options = IS_LOOPBACK && (await serverOptions(id));
  return options ? options.reachable : location.origin;
}

/** Only the outline is taken from the server's picture, so no markup gets into the page.
 *  @param {string} text @param {string} label */
export function codePicture(text, label) {
  const picture = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
  const outline = picture.querySelector("path[stroke]");
  return svg(
    "svg",
    { viewBox: picture.getAttribute("viewBox"), role: "img", "aria-label": label },
    svg("path", { d: outline?.getAttribute("d") }),
  );
}

/** The link is in a field, since a browser may refuse to copy it. @param {string} link @param {string} name */
export function linkRow(link, name) {
  const field = h("input", {
    readonly: true,
    value: link,
    "aria-label": name,
    onfocus: () => field.select(),
  });
  const copy = async () => fill(copier, (await copyField(field)) ? "Copied" : "Copy by hand");
  const copier = h("button", { onclick: copy, "aria-live": "polite" }, "Copy");
  // It is refused when the player closes the sheet without sharing.
  const share = () => navigator.share({ url: link }).catch(() => null);
  return h(
    "div",
    { class: "row" },
    field,
    copier,
    "share" in navigator && h("button", { onclick: share }, "Share"),
  );
}

/** @param {string} id @param {"invite" | "seat"} kind @param {string} secret @param {string} name */
export function sharedLink(id, kind, secret, name) {
  const node = h("div", { class: "stack shared-link" });
  const code = h("div", { class: "code" });
  const draw = async () => {
    const base = await reachableBase(id);
    const link = new URL(base ?? location.origin);
    link.pathname = location.pathname;
    link.search = new URLSearchParams({ room: id }).toString();
    link.hash = new URLSearchParams({ [kind]: secret }).toString();
    fill(node, base ? code : unreachableNote(), linkRow(link.href, name));
    if (!base) return;
    const { svg: text } = await askRoom(id, "code", { link: link.href });
    fill(code, codePicture(text, `${name}, as a QR code`));
  };
  draw().catch((fault) => {
    code.remove();
    node.append(h("p", { class: "error", role: "alert" }, messageOf(fault)));
  });
  return node;
}

/** Its content is made when it is opened and dropped when it is shut, so that no key lies in the
 *  page unasked. @param {string} title @param {() => Child} content */
export function fold(title, content) {
  const body = h("div", { class: "stack" });
  return h(
    "details",
    { ontoggle: ({ target }) => fill(body, target.open && content()) },
    h("summary", {}, title),
    body,
  );
}

/** @param {string} id @param {string} key */
export const seatLinkFold = (id, key) =>
  fold("Move my seat to another device", () => [
    h(
      "p",
      { class: "soft" },
      "Keep this link private. Whoever opens it plays as you, and sees your cards.",
    ),
    sharedLink(id, "seat", key, "Your private link"),
  ]);

/** @param {string} id @param {string} invite */
export const watchLinkFold = (id, invite) =>
  fold("Link for watching only", () => [
    h("p", { class: "soft" }, "Watchers see only what is public, and cannot take a seat with it."),
    sharedLink(id, "invite", invite, "The link for watching"),
  ]);
