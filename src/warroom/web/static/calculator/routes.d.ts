/** The calculator's routes, with those of the answers that are folded away. */
type AskedRoutes = CalculatorRoutes & { stop: Explanation; hold: Explanation };
