// The JSON that the pages read from Python. It is for `npm run check`: no browser loads it.

/** A territory's number on its map. The scripts call one `t`. */
type Territory = number;
/** A player's place in the turn order, from 0. */
type Seat = number;
type ByTerritory<Value> = Record<Territory, Value>;
type Way = { source: Territory; target: Territory };
type Arrow = Way & { kind?: "attack" | "plan" | "move" | "past"; label?: string };
type Sighting = { owner: Seat | null; armies: number | null; turn: number };
/** A territory whose armies do not show. They are given as 0, and a hidden owner as null. */
type Fogged = { owner_shows: boolean; last_seen: Sighting | null };
type Holdings = {
  owners: (Seat | null)[];
  armies: number[];
  fog?: ByTerritory<Fogged | undefined>;
};
/** The one form of a board, which `screens/board.py` writes for every page.
 *  A territory without `modifiers` has those that the rules give, and an empty text means none. */
type BoardData = Holdings & { modifiers: ByTerritory<string>; capitals: Capitals };
type Named = { name: string; summary: string };
type Continent = { name: string; bonus: number; territories: Territory[] };
type MapTerritory = { name: string; continent: number; borders: Territory[] };
type Sky = { blizzards: Territory[]; portals: Territory[][] };
/** The line for a border that is one-way, and so has a `head`, or whose lands do not touch. */
type Route = {
  ends: Territory[];
  path: string;
  ports: string;
  head?: string;
  bridge?: boolean; // It is too short for dashes.
  edges?: Point[]; // Where it leaves the map and comes back, if it wraps round.
};
/** `maps/drawing` decides all this. */
type Drawing = Size & {
  spacing: number; // The distance between the closest counters.
  order: Territory[]; // The order in which to paint the lands.
  lands: (Point & { path: string; above: boolean })[]; // A counter's place, and the side for its name.
  continents: (Point & { hue: number; frontier: string })[]; // The point is for the label.
  walls: string; // The path where lands touch that have no border.
  routes: Route[];
};
type GameMap = Sky & {
  name: string;
  drawing: Drawing;
  territories: MapTerritory[];
  continents: Continent[];
};

type RuleValue = boolean | string | number | number[];
/** An option does nothing while another has the value that `idle` gives. */
type RuleOption = Record<"key" | "label" | "group" | "kind", string> & {
  idle: [string, RuleValue][];
  choices?: string[];
  labels?: string[];
  least?: number;
  most?: number;
  word?: string | null;
  blank?: string | null;
};
type Preset = Named & {
  part: "game" | "dice" | "mode";
  label?: string;
  has_dice?: boolean;
  /** A mode that is meant to go on the classic rules. */
  whole?: boolean;
  game: Record<string, RuleValue>;
};
type SavedGame = {
  /** Only a game that was given colours has them. */
  colours?: number[] | null;
  id: string;
  players: string[];
  map: string;
  /** A summary that the static site stored may lack these two, until the game's next move. */
  rules?: string;
  followed?: boolean;
  /** Whether fog still hides a part of the game from a person in it. */
  fogged?: boolean;
  turn: number;
  over: boolean;
  winner: Seat | null;
  /** A summary that the static site stored may lack it. */
  winners?: Seat[];
  updated: number;
};
type DamagedGame = { id: string; damage: string; updated: number };
type Level = Named & { bot: string };
type SetupOptions = {
  bots: (Named & { own?: boolean })[];
  levels: Level[];
  usual_level: string;
  presets: Preset[];
  options: RuleOption[];
  maps: string[];
  games: SavedGame[];
  damaged: DamagedGame[];
  /** The address that other machines can open. */
  reachable?: string | null;
  longest_name: number;
  most_bytes: number;
};

type Player = {
  name: string;
  bot: string | null;
  level: string | null;
  alive: boolean;
  forfeited: string | null;
} & Record<"cards" | "set_value", number> &
  /** These are null where fog hides them. */
  Record<"territories" | "armies" | "income" | "reserve", number | null>;
type Card = {
  kind: "infantry" | "cavalry" | "artillery" | "wild";
  territory: Territory | null;
  bonus: number;
};
/** An attack on a stack in fog has no `win`. */
type Attack = Way & { win: number | null; chance: string; most_lost: number };
type LogLine = { player: Seat; text: string };
type Move = { move: string; [detail: string]: unknown };
type Goal = { text: string; progress: string };
type Ending = { why: string; missions: (Goal | null)[] };
/** The seat that chose each capital. */
type Capitals = ByTerritory<Seat | null>;
type BlitzOdds = { win: number | null; chance: string; by_hand: string | null; stop?: string };
type GameState = BoardData & {
  goal: { seat: Seat; parts: Goal[] };
  mission: Goal | null;
  has_missions: boolean;
  quick_win: boolean;
  ending: Ending | null;
  covered: boolean;
  /** In fog, the seat through whose eyes the board is, and whether rivals take turns to look. */
  sight: { seat: Seat | null; handed_over: boolean } | null;
  /** Whether the record is withheld until the end. */
  fogged: boolean;
  capital: [Territory, Seat] | null;
  secret_capitals: boolean;
  slider: boolean;
  fixed_sets: [string, number][];
  pictured_per: "turn" | "set" | "card" | "territory";
  movable: ByTerritory<number>;
  /** The armies that a fortifying move takes by default. */
  spare: ByTerritory<number>;
  /** With real dice: whether the turn has earned a card, and what the rules make matter. */
  real_turn: Record<"draws" | "pictures" | "defender_picks", boolean> | null;
  fortify_left: number | null;
  id: string;
  version: number;
  rules: string;
  notices: string[];
  headline: string;
  followed?: string;
  unfinished?: boolean;
  phase: string;
  turn: number;
  round: number;
  over: boolean;
  winner: Seat | null;
  winners: Seat[];
  /** The seats of each team. A player with no teammate is a team alone. */
  teams: Seat[][];
  teammates_hands: { seat: Seat; kinds: Card["kind"][] }[];
  /** In a game at a real table, the seat of the person who follows it. */
  you: Seat | null;
  /** Whether this is one viewer's state, in a room. */
  own_screen: boolean;
  colours: number[];
  rival: RivalTurn | null;
  guessed: Territory[];
  correctable: Correctable | null;
  players: Player[];
  player: Seat;
  mover: Seat;
  /** In a room, "other" is a person at another screen. */
  waiting: "person" | "other" | "bot" | null;
  hand: Card[];
  sets: { cards: number[]; value: number }[];
  could_trade: boolean;
  may_trade: boolean;
  must_trade: boolean;
  can_undo: boolean;
  /** Under trench, this turn's conquests, which cannot attack. */
  taken: Territory[];
  shared: boolean;
  card_bonus: { territory: Territory; armies: number } | null;
  places: Territory[];
  most_to_place: number;
  attacks: Attack[];
  fortify: ByTerritory<Territory[]>;
  fortify_advice: (Way & { armies: number }) | null;
  occupy: (Way & { least: number; most: number; advised: number }) | null;
  defend:
    | (Way & {
        roll: number[];
        advised: number;
        choices: { dice: number; chance: string; kills: number; loses: number }[];
      })
    | null;
  battle:
    | (Way & {
        player: Seat;
        defender: Seat | null;
        attack: number[];
        defence: number[];
        took: boolean;
        blitz: boolean;
      } & Record<"rolls" | "lost" | "killed", number>)
    | null;
  arrows: Arrow[];
  log: (LogLine & { turn: number })[];
  news: { lines: LogLine[]; labels: ByTerritory<string>; arrows: Arrow[] };
};
/** The `course` is the turn that the hint is a step of, and goes back with the next question. Only
 *  a hint that has thought afresh says `why`. */
type Hint = {
  text: string;
  move: Move;
  arrows: Arrow[];
  labels: ByTerritory<string>;
  course: object | null;
  why: { threat: string; reasons: string[]; note: string } | null;
};
/** A win of the game that was not asked for, and the goals that would ask for it. */
type WinOffer = { text: string; goals: { mission: boolean; eliminate: Seat[] } };
type Plan = Record<"chance" | "verdict" | "left" | "opening" | "caution", string> & {
  steps: string[];
  offer: WinOffer | null;
  arrows: Arrow[];
  labels: ByTerritory<string>;
};

type Luck = { words: string; sentence: string } & Record<
  "rolls" | "lost" | "killed" | "expected_lost" | "expected_killed" | "rank",
  number
>;
type ReviewPlayer = {
  name: string;
  left: { turn: number; by: Seat | null } | null;
  armies: number[];
  territories: number[];
  luck: { all?: Luck; attacking?: Luck; defending?: Luck };
};
type Review = Pick<GameState, "over" | "winners" | "teams" | "turn" | "rules" | "ending"> & {
  first: number;
  last: number;
  moves: Moment;
  /** Whether the game has fog, and whether it still hides a part of the game. */
  has_fog: boolean;
  fogged: boolean;
  pages: number[];
  charted: number[];
  version: number;
  real_dice: boolean;
  /** What the luck of the dice leaves out. */
  left_out: string[];
  players: ReviewPlayer[];
};
/** A count of moves, or in fog the name of a turn's start. */
type Moment = number | string;
type ReviewTurn = {
  player: Seat | null;
  text: string;
  moves: Moment;
  arrows: Arrow[];
  changes: [Territory, Seat | null, number, Fogged?][];
  modifiers?: ByTerritory<string>;
};

/** A card that was tapped in is only a kind. One from a game also names its territory. */
type HeldCard = Card["kind"] | { kind: Card["kind"]; territory: string | null };
/** The cards in a hand, or only their number. */
type Holding = HeldCard[] | number;
/** A mission that was picked is only words. One from a game also has its rule. */
type HeldMission = string | { text: string };
/** The turn under way in the game that a board came from. Only Python reads the rest of it. */
type TurnInPlay = { set_values?: number[] };
/** The real board. Its map and its rules are each a name, or else the whole document. */
type Position = BoardData &
  Record<"map" | "rules", string | { name: string }> & {
    players: string[];
    /** By seat, if they were chosen. */
    colours?: number[];
    cards?: Record<Seat, Holding>;
    /** As it was typed. If it is blank, the turn or the rules say. */
    next_set?: string;
    missions?: Record<Seat, HeldMission>;
    weather?: Sky;
    /** In fog, the players who are known to hold none of the hidden land. */
    out?: Seat[];
    turn?: TurnInPlay;
    /** Where the game stood, in a sentence. */
    origin?: string;
    /** The page's own: the rules that were chosen before a game brought its own. */
    usualRules?: string | { name: string };
    /** The page's own: whether the board is still as it was opened. */
    untouched?: boolean;
  };
type LoadedPosition = Position & { player?: Seat | null; place?: number | null };
type EditorChoices = {
  maps: string[];
  presets: Named[];
  modes: { name: string; label: string }[];
  bots: string[];
  levels: Level[];
} & Record<`most_${"players" | "armies" | "effort" | "bytes"}`, number>;
type EditorSetting = {
  map: GameMap;
  grounds: ByTerritory<string>;
  modifiers: { name: string; text: string; effect: string }[];
  first_set: number;
  team_size: number;
  has: Record<
    | "cards"
    | "next_set"
    | "missions"
    | "capitals"
    | "blizzards"
    | "portals"
    | "portal_pairs"
    | "fog"
    | "fogged_owners"
    | "quick_win",
    boolean
  >;
};
/** The hand, the armies to place and the next set as they are after a trade. */
type TradeOffer = { label: string; hand: HeldCard[]; place: string; next_set: string | null };
/** A step of advice in a followed game, as a move of that game. */
type Tick = { text: string; move: Move };
/** What a followed game adds to a plan, a guard or a turn. The `course` is as a hint's. */
type Tickable = { ticks?: Tick[]; course?: object };
type EditorAnswer = Tickable & {
  value: number;
  optimal: boolean;
  chance: string;
  goal: string;
  caution: string;
  advice: string;
  steps: string[];
  notes: string[];
  assumed: string;
  arrows: Arrow[];
  placed: ByTerritory<number>;
  offer?: WinOffer | null;
  trade?: (TradeOffer & { move?: Move }) | null;
  threat?: string;
  rivals?: ({ seat: Seat } & Record<"name" | "place" | "with" | "chance", string>)[];
};

/** A whole turn in words, and as the board draws it. */
type DrawnTurn = { summary: string; steps: string[]; arrows: Arrow[]; placed: ByTerritory<number> };
type BestTurns = Pick<EditorAnswer, "optimal" | "caution" | "advice" | "assumed"> & {
  players: { seats: Seat[]; name: string; win: number }[];
  threats: string[];
  turns: PricedTurn[];
  under_way?: boolean;
};
type PricedTurn = DrawnTurn &
  Tickable &
  Record<"chance" | "success" | "words", string> &
  Record<"close" | "tried", boolean> & { reasons: string[] };
/** The board is that of the decision, after so many `moves`, and the drawn turn is the better one. */
/** `win` goes by seat. */
type LiveChances = {
  version: number;
  win: number[];
  settled: boolean;
  can_settle: boolean;
  caution: string;
};

type GameRoutes = {
  map: GameMap;
  chances: LiveChances;
  "chances/settled": LiveChances;
  blitz: BlitzOdds;
  hint: Hint;
  "advice/best": BestTurns;
  "advice/plan": EditorAnswer;
  "advice/guard": EditorAnswer;
  plan: Plan;
  review: Review;
  record: { record: string };
  shared: { id: string };
  "play-on": { id: string };
};
/** A map from a user's files, and what it had to do without. */
type ReadMap = { map: Exclude<Position["map"], string>; notes: string[] };
type Routes = {
  "maps/balance/games": BalanceGames;
  "maps/balance/findings": BalanceFindings;
  scripts: { text: string };
  "maps/read": ReadMap;
  options: SetupOptions;
  "maps/generate": object;
  "workshop/start": WorkshopScreen;
  "workshop/show": WorkshopScreen;
  "workshop/edit": Edited;
  "workshop/finish": { text: string };
  "editor/choices": EditorChoices;
  "editor/setting": EditorSetting;
  "editor/incomes": number[];
  "editor/modifiers": { modifiers: string };
  "editor/read": LoadedPosition & { caveats?: string[] };
  code: { svg: string };
  "editor/write": { csv: string };
  "editor/plan": EditorAnswer;
  "editor/guard": EditorAnswer;
  "editor/best": BestTurns;
  "editor/check": object;
  "editor/missions": string[][];
  "editor/play": { id: string };
  "editor/follow": { id: string };
  "games/open": GameState & { warning?: string };
};
/** What a path under /api/play answers. */
type AnswerTo<Path> = Path extends keyof Routes
  ? Routes[Path]
  : Path extends `games/${string}/review/${string}`
    ? BoardData & { first: number; turns: ReviewTurn[] }
    : Path extends `games/${string}/verdicts/${string}`
      ? ReviewPiece
      : Path extends `games/${string}/position${string}`
        ? LoadedPosition
        : Path extends `games/${string}/${infer Last extends keyof GameRoutes}`
          ? GameRoutes[Last]
          : Path extends `games${string}`
            ? GameState
            : never;

type Role = "attacker" | "defender";
type Edition = {
  key: string;
  label: string;
  rules?: string;
  blitz?: boolean;
  counted?: Record<string, number>;
} & Record<Role, Record<string, string>>;
/** `see_also` names other fields that offer a way out. A `passing` complaint may be gone at the next try. */
type Complaint = { detail: string; field?: string | null; see_also?: string[]; passing?: boolean };
type Standing = { armies: string; vs: string[]; ended: string | null };
type NextRoll = Standing & { lost: number; killed: number; news: string };
type Recorded = { before: Standing; after: Standing; news: string };
type Odds = Record<"win" | "mean" | "sd" | "keep" | "assumed", string> & {
  share: number;
  simulated: boolean;
  missiles: boolean;
  notes: string[];
  if_won: string | null;
  rolls: NextRoll[];
  losses: Explanation | null;
  survivors: { cells: string[]; size: number; failed: boolean; kept: boolean; at_least: number }[];
  territories: Record<"defenders" | "modifiers" | "reached" | "taken" | "left", string>[];
};
type Grid = {
  title: string;
  header: string[];
  rows: string[][];
  bars: number[];
  shades: number[][];
};
type Explanation = { headline: string; blocks: (string | Grid)[]; assumed: string };
/** What each of the calculator's routes answers, unless it complains. */
type CalculatorRoutes = {
  campaign: Odds;
  needs: { levels: { chance: string; armies: number }[]; note: string | null };
  roll: Explanation;
  table: Explanation;
  blitz: Explanation;
  stop: Explanation;
  hold: Explanation;
  missile: { faces: number[][]; size: number; advice: Explanation | null };
  defend: { faces: number[]; size: number } & (
    | { pick: null; problem?: string }
    | { pick: string; rows: string[][]; assumed: string }
  );
};
