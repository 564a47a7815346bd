"""The champion bot. Like the other built-in bots, it uses only public names."""

from warroom.bots.marshal.bot import Marshal as Marshal
