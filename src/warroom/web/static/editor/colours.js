// The board's colours, as the players at a table would call them.

/** In the board's own order. */
const WORDS = [
  "Red",
  "Blue",
  "Yellow",
  "Green",
  "Purple|Violet",
  "Orange",
  "Cyan|Teal",
  "Pink",
  "Brown",
  "Black|White",
];
export const COLOURS = [...WORDS.keys()];
export const colourName = (/** @type {number} */ colour) => WORDS[colour].split("|")[0];
export const freeColour = (/** @type {number[]} */ taken) =>
  COLOURS.findIndex((colour) => !taken.includes(colour));

/** The colour in each name, as in "Ann (green)", or else a free one. @param {string[]} players */
export function coloursInNames(players) {
  const colours = players.map(() => -1);
  const assign = (/** @type {(name: string, seat: Seat) => number} */ choose) =>
    players.forEach((name, seat) => {
      const colour = choose(name, seat);
      if (colours[seat] < 0 && colour >= 0 && !colours.includes(colour)) colours[seat] = colour;
    });
  assign((name) => WORDS.findIndex((words) => new RegExp(`\\b(${words})\\b`, "i").test(name)));
  assign((_, seat) => seat);
  assign(() => freeColour(colours));
  return colours;
}
