"""Random rules that do not contradict themselves."""

from hypothesis import strategies as st

PARTS = ["leader", "commander", "bonus-die", "clamp", "reroll-ones", "zombie", "sides=4"]
PARTS += ["high=-2", "high=+3", "low=+2", "low=-1", "each=+1"]
DEFENCE = ["bunker", "ammo-shortage", "fortified", "capital", "stronghold"]

attackers = st.lists(st.sampled_from([*PARTS, "wins-ties"]), max_size=3, unique=True).map(tuple)
defenders = st.lists(st.sampled_from(PARTS + DEFENCE), max_size=3, unique=True).map(tuple)
presets = st.sampled_from(["classic", "classic", "risiko", "risiko-tournament", "dutch"])
