# Compiled as it stands, since it runs for each move of a bot in another process.
