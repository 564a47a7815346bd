// Starts the page.

import { $, fill, h } from "../dom.js";
import { IS_SITE, keepOffline } from "../site/form.js";
import { showScreen } from "./screens.js";

if (IS_SITE)
  fill(
    $("screen"),
    h("p", { class: "lost soft", role: "status" }, "Starting… The first time takes longest."),
  );
showScreen().then(() => IS_SITE && keepOffline());
