"""Pictures as lists of marks, which are laid out once and then written as SVG or painted."""
