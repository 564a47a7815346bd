// What the workshop's routes answer, and what its scripts share.

type Spot = [x: number, y: number];
type Bounds = [left: number, top: number, width: number, height: number];
type SheetLand = {
  id: number;
  name: string;
  continent: number;
  point: Spot;
  shape: string;
  borders: number[];
};
/** A map in the making. Only Python changes it. */
type Sheet = { format: string; name: string; bounds: Bounds; lands: SheetLand[] };
type SheetContinent = Record<"id" | "bonus" | "size" | "doors", number> & {
  name: string;
  is_set: boolean;
};
type SheetProblem = { text: string; lands: number[]; stops_play: boolean; can_connect: boolean };
type WorkshopScreen = {
  sheet: Sheet;
  /** The map without its shapes, or null while it cannot be played. */
  played: PlayedMap | null;
  sizes: number[];
  touching: [number, number][];
  walls: string;
  frontiers: string;
  links: { path: string; arrow: [Spot, Spot] | null }[];
  continents: SheetContinent[];
  problems: SheetProblem[];
};
/** After a change: what happened, and the `land` or `continent` that it made. Or else why not. */
type Edited =
  (WorkshopScreen & { said?: string; land?: number; continent?: number }) | { detail: string };
type Change = { kind: string; [part: string]: unknown };
/** A picture to trace, and where it lies on the sheet. */
type Backdrop = { bytes: ArrayBuffer; bounds: Bounds };
type KeptMap = { revision: number; sheet: Sheet; past: Sheet[]; future: Sheet[] };
type KeptSummary = { id: string; name: string; lands: number; updated: number };

type Work = import("./work.js").Work;
type Bench = import("./bench.js").Bench;
/** A tool takes the line that was drawn, or else the lands that were picked, once it has `least`. */
type WorkshopTool = {
  name: string;
  key: string;
  icon: string;
  hint: string;
  /** Whether a drag uses the tool, rather than moving the map. */
  drags?: boolean;
  line?: (points: Spot[], reach: number) => Change;
  lands?: (lands: number[], bench: Bench) => Change;
  least?: number;
  /** What to do next, when too few lands are picked. */
  next?: string;
};
