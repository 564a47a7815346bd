// The players' colours, names and order, with what each holds and a button that removes them.

import { fill, h, refill, whole } from "../dom.js";
import { swatch } from "../board/owners.js";
import { COLOURS, colourName } from "./colours.js";
import { swapSeats } from "./order.js";

const LONGEST_NAME = 500;

/** @param {Editor} editor @param {Seat} seat */
function remove({ draft, say }, seat) {
  const { owners, turn } = draft.position;
  const name = draft.nameOf(seat);
  const wasMe = seat === draft.ask.player;
  draft.removePlayer(seat);
  const told = [
    owners.includes(seat) && `The armies of ${name} are now neutral.`,
    wasMe && `You now play as ${draft.nameOf(draft.ask.player)}.`,
    turn && "The game’s turn no longer counts.",
  ];
  say(told.filter(Boolean).join(" "), { fine: true });
}

/** @param {Editor} editor @param {Seat} seat */
const playerRow = (editor, seat) =>
  h(
    "div",
    { class: "row" },
    h("span"),
    h(
      "select",
      {
        "aria-label": `Colour of player ${seat + 1}`,
        onchange: ({ target }) => editor.draft.recolour(seat, Number(target.value)),
      },
      COLOURS.map((colour) => h("option", { value: colour }, colourName(colour))),
    ),
    h("input", {
      maxlength: LONGEST_NAME,
      autocomplete: "off",
      "aria-label": `Name of player ${seat + 1}`,
      oninput: ({ target }) => editor.draft.rename(seat, target.value),
    }),
    h("span", { class: "soft" }),
    h(
      "button",
      {
        class: "quiet",
        "aria-label": `Move player ${seat + 1} earlier`,
        title: "Earlier in the order of play",
        disabled: !seat,
        onclick: () => swapSeats(editor, seat, seat - 1),
      },
      "↑",
    ),
    h(
      "button",
      {
        class: "quiet",
        "data-key": `remove-${seat}`,
        "aria-label": `Remove player ${seat + 1}`,
        title: "Remove",
        onclick: () => remove(editor, seat),
      },
      "✕",
    ),
  );

export function playersField(/** @type {Editor} */ editor) {
  const { draft } = editor;
  const rows = h("div", { class: "stack editor-players" });

  function draw() {
    const { players, armies, fog } = draft.position;
    const colours = draft.colours();
    if (rows.children.length !== players.length)
      refill(
        rows,
        players.map((_, seat) => playerRow(editor, seat)),
      );
    players.forEach((name, seat) => {
      const parts = /** @type {HTMLInputElement[]} */ ([...rows.children[seat].children]);
      const [mark, colour, input, tally, , button] = parts;
      const held = draft.heldBy(seat).filter((t) => !fog?.[t]);
      fill(mark, swatch(seat));
      colour.value = String(colours[seat]);
      if (input.value !== name) input.value = name;
      const seen = `${whole(held.reduce((sum, t) => sum + armies[t], 0))} on ${held.length}`;
      tally.textContent = fog ? `${seen} in sight` : seen;
      button.disabled = players.length < 2;
    });
  }

  const node = h("details", {}, h("summary", {}, "Names of the players, colours and order"), rows);
  return { node, draw };
}
