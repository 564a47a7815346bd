"""A map while it is being made, and the changes that its maker can make to it.

The geometry is plain Python, because the static site runs it in a browser that has no shapely.
"""
