"""Making a map from a seed. Start with `world.py`.

`layout` places the continents, `land` grows them on the small cells of `ground`, `division` cuts
them into territories, `coasts` draws those, and `sea_routes` joins them.

Every step uses whole numbers and the engine's own generator, and no library. So a seed gives the
very same map on every machine, and in a browser.
"""
