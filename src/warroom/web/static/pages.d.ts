// The types that several scripts share. The server's JSON is in server.d.ts.

type Tags = HTMLElementTagNameMap;
type SvgTags = SVGElementTagNameMap;
type Child = Node | string | number | false | null | undefined | Child[];
type Listeners<Target> = {
  [Type in keyof HTMLElementEventMap as `on${Type}`]?: (
    event: HTMLElementEventMap[Type] & { target: Target },
  ) => void;
};
type Attributes<Target = Element> = Listeners<Target> & {
  style?: Record<string, string | number>;
  [name: string]: unknown;
};

type Point = { x: number; y: number };
type Size = { width: number; height: number };
/** A counter's `seat` is null for the neutral, and undefined for nobody. */
type Counter = {
  seat?: Seat | null;
  armies: number;
  roles: string[];
  label: string;
  modifier: string;
  weather: Weather;
  capital?: Seat | null;
  fog?: Fogged;
};
/** A `portal` is its letter, if it needs one, and `words` say where it leads. */
type Weather = { frozen: boolean; portal?: string; words: string };
/** What a screen lays over the owners and armies of the board. */
type Marks = {
  selected?: Territory | null;
  target?: Territory | null;
  options?: Territory[];
  marked?: Territory[];
  labels?: ByTerritory<string>;
  arrows?: Arrow[];
  armies?: number[];
};
type Board = import("./board/board.js").Board;
/** Hears of a click, a tap or Enter on a territory. */
type PickListener = (t: Territory, event: UIEvent) => void;

type Game = import("./game/game.js").Game;
type RoomTable = import("./room/table.js").RoomTable;
/** A game in the phase that fills in this part of its state. */
type GameWith<Part extends keyof GameState> = Game & {
  state: { [Key in Part]: NonNullable<GameState[Key]> };
};
/** What the game screen shows and does in one phase or mode. */
interface Stage<In = Game> {
  enter?(game: In): void;
  title(game: In): string;
  marks?(game: In): Marks;
  pick?(game: In, t: Territory, event?: UIEvent): unknown;
  controls(game: In): Child;
}
/** What a plan is for. `breaking` has continents by number, and `hold` is a number of territories. */
type Goals = {
  take: Territory[];
  eliminate: Seat[];
  breaking: number[];
  hold: number | null;
  mission: boolean;
  leave: ByTerritory<number>;
};
/** What the person has chosen on the game screen, and the server does not know yet. */
type Choices = {
  mode: "fortify" | "plan" | "draw" | null;
  source: Territory | null;
  target: Territory | null;
  count: number | null;
  keep: number;
  nextSource: Territory | null;
  cards: number[] | null;
  hint: Hint | null;
  /** The latest hint, which the next one goes on from, and the version that it was for. */
  lastHint?: { version: number; hint: Hint } | null;
  note: string;
  undone?: boolean; // Whether a move was undone this turn.
  advised?: boolean; // Whether the fortification is still the advised one.
  goals: Goals;
  plan?: Partial<Plan & Complaint> | null;
  thinking?: boolean;
  blitz?: { question: string; odds?: BlitzOdds }; // The odds last asked for the slider.
  unfinished?: boolean; // Whether the goal is that of a plan which paused in this turn.
};

/** What the real board asks about its position. `place` is as typed, or null for the player's income. */
type Question = Goals & {
  mode: string;
  /** The latest mode that was a question, which a link opens in. */
  asked?: string;
  player: Seat;
  place: string | null;
  reinforcements: string;
  keep: Territory[];
  survive: boolean;
  fortify?: boolean;
};
/** What the real board gives each of its panes. `attempt` runs an action and shows its error, if any. */
type Editor = {
  draft: import("./editor/draft.js").Draft;
  choices: EditorChoices;
  redraw(): void;
  reveal(t: Territory): void;
  say(text: string, how?: { fine?: boolean }): void;
  attempt(action: () => unknown): Promise<void>;
};
