// What the server tells the review as it judges a game.

type Mistake = DrawnTurn &
  BoardData &
  Record<"turn" | "player" | "cost" | "noise" | "moves", number> & { played: string };
/** The board is as it stood after so many `moves`. */
type Inaccuracy = BoardData & Record<"turn" | "player" | "moves", number> & { text: string };
/** `luck` is null if the turn was too large to judge. */
type TurnVerdict = {
  turn: number;
  player: Seat;
  luck: number | null;
  mistake: Mistake | null;
  inaccuracies: Inaccuracy[];
};
/** Everyone's chance after each of some turns, before any looking ahead. */
type FirstGuesses = { turns: number[]; wins: number[][] };
/** `seats` are those that may be judged, and `own` is that of a person who plays alone.
 *  Unless it `looks_ahead`, even the `wins` are first guesses. */
type ReviewPiece = {
  first_guesses: FirstGuesses | null;
  looks_ahead: boolean;
  wins: number[][];
  turns: TurnVerdict[];
  next: string | null;
  to_judge: number;
  seats: Seat[];
  own: Seat | null;
  notes: string[];
};
/** Where the player was in the review of a game, as it stood at a `version`. */
type ReviewPlace = {
  id: string;
  version: number;
  turn: number;
  finding: Mistake | Inaccuracy | null;
  measured: number;
  whose: string | null;
};
