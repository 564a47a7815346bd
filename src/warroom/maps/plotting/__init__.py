"""The board as a picture, in the pages' style, from the `Drawing` that the pages also paint."""
