// What `screens/table/` tells the page of a followed game.

/** `kind` tells the sets apart, where their values differ. */
type RivalTurn = {
  title: string;
  summary: string;
  trades: { label: string; kind: number }[];
  arrows: Arrow[];
};
/** What the rules have that can be corrected. */
type Correctable = Record<"cards" | "next_set" | "capitals", boolean> & {
  card_earned: boolean;
  missions: string[];
};
