"""Is a map fair? All but `running` also works in a browser, with no processes and no numpy."""
