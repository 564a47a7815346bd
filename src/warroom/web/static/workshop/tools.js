// The tools, and the change that each asks Python for.

/** @type {WorkshopTool[]} */
export const TOOLS = [
  {
    name: "Select",
    key: "v",
    icon: "M5,3V16L8.5,12.5L11,17.5L13,16.5L10.7,11.7H15.5Z",
    hint: "Tap a territory to name it and see its borders. Drag to move the map.",
  },
  {
    name: "Draw",
    key: "d",
    icon: "M3,17L4,13L14,3L17,6L7,16ZM12,5L15,8",
    hint: "Draw a loop on the water to make land. A line across the land splits it.",
    drags: true,
    line: (points, reach) => ({ kind: "draw", points, reach }),
  },
  {
    name: "Split",
    key: "s",
    icon: "M8,4H3V16H5.5M12,16H17V4H14.5M12,2L8,18",
    hint: "Draw a line right across one territory, or across several.",
    drags: true,
    line: (points, reach) => ({ kind: "split", points, reach }),
  },
  {
    name: "Join",
    key: "j",
    icon: "M2,10H8M5.5,7L8.5,10L5.5,13M18,10H12M14.5,7L11.5,10L14.5,13",
    hint: "Tap two territories, or drag across several. The first keeps its name.",
    drags: true,
    lands: (lands) => ({ kind: "join", lands }),
    least: 2,
    next: "Now tap the territory to join to it.",
  },
  {
    name: "Border",
    key: "b",
    icon: "M2,15a2,2 0 1 0 4,0a2,2 0 1 0-4,0M14,5a2,2 0 1 0 4,0a2,2 0 1 0-4,0M7.5,12L9,10.8M11,9.2L12.5,8",
    hint: "Tap two territories, or drag from one to the other.",
    drags: true,
    lands: (lands, { ways }) => ({ kind: "border", source: lands[0], target: lands.at(-1), ways }),
    least: 2,
    next: "Now tap the territory at the other end.",
  },
  {
    name: "Paint",
    key: "p",
    icon: "M4,3H15V8H4ZM15,5.5H17.5V11H10V17",
    hint: "Drag across territories to put them in the continent. Press New for the next one.",
    drags: true,
    lands: (lands, { brush }) => ({ kind: "paint", lands, continent: brush }),
  },
  {
    name: "Erase",
    key: "e",
    icon: "M8,17L3,12L12,3L18,9L10,17ZM7,8L13,14M10,17H17",
    hint: "Tap a territory to turn it back into water.",
    lands: (lands) => ({ kind: "erase", lands }),
  },
];

/** What the Border tool can make of a pair, by Python's word for it. */
export const WAYS = { both: "Both ways", one: "One way", none: "No border" };
