// The calculator's tabs, and showing the one that the address names.
import { $, fill, h, set } from "../dom.js";
import { change, get, onChange } from "./address.js";
import { showCampaign } from "./campaign.js";
import { showEdition } from "./edition.js";
import { showBlitz, showDefend, showRoll, showTable } from "./tabs.js";

/** @type {[string, string, () => void][]} */
const TABS = [
  ["campaign", "Campaign", showCampaign],
  ["roll", "One roll", showRoll],
  ["table", "Win table", showTable],
  ["defend", "One die or two?", showDefend],
  ["blitz", "Roll or blitz?", showBlitz],
];

function open(/** @type {number} */ place) {
  const [key] = TABS[(place + TABS.length) % TABS.length];
  change({ tab: key === "campaign" ? null : key });
  $(`${key}-tab`).focus();
}

fill(
  $("tabs"),
  TABS.map(([key, label], place) =>
    h(
      "button",
      {
        id: `${key}-tab`,
        role: "tab",
        "aria-controls": key,
        onclick: () => open(place),
        onkeydown: (event) => {
          const to = { ArrowLeft: place - 1, ArrowRight: place + 1, Home: 0, End: -1 }[event.key];
          if (to === undefined || event.altKey) return;
          event.preventDefault();
          open(to);
        },
      },
      label,
    ),
  ),
);

function show() {
  const [current, , showTab] = TABS.find(([key]) => key === get("tab")) ?? TABS[0];
  for (const [key] of TABS) {
    $(key).hidden = key !== current;
    set($(`${key}-tab`), { "aria-selected": key === current, tabindex: key === current ? 0 : -1 });
  }
  showEdition();
  showTab();
}
onChange(show);
show();
