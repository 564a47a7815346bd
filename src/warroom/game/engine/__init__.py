"""The compiled state machine. Only `warroom.game` may import it."""
