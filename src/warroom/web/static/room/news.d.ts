// What a room's stream tells a page.

type RoomSeat = {
  name: string | null;
  colour: number;
  bot: string | null;
  open: boolean;
  away: boolean;
  team: number;
};
/** A `notice` is the room's own word, such as that a seat has changed hands. */
type ChatLine = {
  number: number;
  seat: Seat | null;
  name: string;
  text: string;
  to: "table" | "team";
  notice?: boolean;
};
type Room = {
  id: string;
  stage: "lobby" | "playing" | "over";
  /** It rises with each rematch. */
  game: number;
  revision: number;
  you: Seat | null;
  is_host: boolean;
  rules: string;
  rules_in_words: string[];
  map: string;
  advice: boolean;
  turn_seconds: number | null;
  seconds_left: number | null;
  seal: string | null;
  /** Why the room cannot go on, such as a full disk. */
  trouble: string | null;
  watchers: number;
  seats: RoomSeat[];
  chat: ChatLine[];
  invite?: string;
  watch?: string;
};
/** There is no `state` in the lobby. */
type RoomNews = { room: Room; state: GameState | null };
