type Tally = Record<string, number>;
type BalanceGames = { tally: Tally; next: number; done: boolean; games: number };
type ContinentFindings = {
  name: string;
  bonus: number;
  suggested: number;
  verdict: string;
  fair: { value: number; low: number; high: number; text: string } | null;
  details: [heading: string, text: string][];
};
type BalanceFindings = {
  headline: string;
  continents: ContinentFindings[];
  remarks: string[];
  seats: string[];
  length: string;
  method: string[];
};
/** The parts of a map's JSON that games depend on. */
type PlayedMap = {
  continents: { name: string; bonus: number }[];
  territories: { continent: string; borders: string[] }[];
};
