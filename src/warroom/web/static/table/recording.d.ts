// What `screens/table/` tells the page of a followed game.

/** `kind` tells the sets apart, where their values differ. */
type RivalTurn = {
  title: string;
  summary: string;
  trades: { label: string; kind: number }[];
  guessed: Territory[];
  arrows: Arrow[];
};
/** What the rules have that can be corrected. */
type Correctable = Record<"cards" | "next_set" | "capitals", boolean> & {
  you: Seat;
  card_earned: boolean;
  missions: string[];
};
/** Both are null unless the game is followed, and `rival` also in your own turn. */
type Recording = { rival: RivalTurn | null; correctable: Correctable | null };
type GameRecording<Part extends keyof Recording> = Game & {
  state: { [Key in Part]: NonNullable<Recording[Key]> };
};
