// A Warroom bot. It reads one JSON message a line, and answers those that ask for a move.
// Only answers may go to stdout, so debug with console.error.

let me; // our seat
let places; // by territory: its continent and its borders

function start({ seat, map }) {
  me = seat;
  places = new Map(map.territories.map((place) => [place.name, place]));
}

// Return one of `legal`, a move in words such as "end turn", or null to let `greedy` decide.
function move({ position, legal }) {
  const board = new Map(position.territories.map((land) => [land.territory, land]));
  const armies = (name) => board.get(name).armies;
  const isMine = (name) => board.get(name)?.owner === me;
  const enemies = (name) => places.get(name).borders.filter((to) => board.has(to) && !isMine(to));
  const options = (kind) => legal.filter((option) => option.move === kind);

  // How much of a territory's continent we hold, from 0 to 1.
  function share(name) {
    const { continent } = places.get(name);
    const members = [...places.values()].filter((place) => place.continent === continent);
    return members.filter((place) => isMine(place.name)).length / members.length;
  }

  if (position.phase === "reinforce") {
    // Trade as soon as we can, and then reinforce next to the continent that is nearest to ours.
    const fronts = options("place").filter(({ territory }) => enemies(territory).length > 0);
    const promise = ({ territory }) => Math.max(...enemies(territory).map(share));
    return options("trade")[0] ?? best(fronts, promise);
  }
  if (position.phase === "attack" || position.phase === "fortify") {
    // Attack where we outnumber the defender. Then bring idle armies to a front.
    const safe = options("attack").filter(
      ({ source, target }) => armies(source) > armies(target) + 1,
    );
    const useful = options("fortify").filter(
      ({ source, target }) => enemies(source).length === 0 && enemies(target).length > 0,
    );
    return (
      best(safe, ({ target }) => share(target) - armies(target) / 100) ??
      best(useful, ({ source }) => armies(source)) ??
      "end turn"
    );
  }
  return null; // set-up, moving in, and defending
}

// The option with the highest score, or null if there is none.
function best(options, score) {
  const scores = options.map(score);
  return options[scores.indexOf(Math.max(...scores))] ?? null;
}

import("node:readline").then(({ createInterface }) => {
  createInterface({ input: process.stdin }).on("line", (line) => {
    const message = JSON.parse(line);
    if (message.ask === "start") start(message);
    if (message.ask === "move") console.log(JSON.stringify(move(message)));
  });
});
