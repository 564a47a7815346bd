"""Making a map from a seed. Start with `world.py`.

Every step uses whole numbers and the engine's own generator, and no library. So a seed gives the
very same map on every machine, and in a browser.
"""
