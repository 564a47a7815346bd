"""TurboRisk scripts: the language, and the host that they were written for."""
