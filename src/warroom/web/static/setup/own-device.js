// Brings the owner's key to another of the owner's devices.

import { fill, h, messageOf } from "../dom.js";
import { ownerKey } from "../keys.js";
import { post } from "../play/api.js";
import { codePicture, fold, linkRow } from "../room/invitation.js";

const NAME = "The link with your key";

/** @param {string} link */
function linkWithCode(link) {
  const code = h("div", { class: "code" });
  post("code", { link }).then(
    ({ svg }) => fill(code, codePicture(svg, `${NAME}, as a QR code`)),
    (fault) => code.replaceWith(h("p", { class: "error", role: "alert" }, messageOf(fault))),
  );
  return h("div", { class: "stack shared-link" }, code, linkRow(link, NAME));
}

/** @param {SetupOptions} options */
export function ownDeviceCard({ reachable }) {
  const key = ownerKey();
  if (!reachable || !key) return null;
  return h(
    "section",
    { class: "card" },
    fold("Open your games on another device", () => [
      h(
        "p",
        {},
        "This code is not for friends. Whoever scans it can open or delete all your games.",
      ),
      linkWithCode(`${reachable}${location.pathname}#key=${encodeURIComponent(key)}`),
    ]),
  );
}
