"""The register machine that runs a compiled script."""
