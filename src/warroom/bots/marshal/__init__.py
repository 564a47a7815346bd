"""The champion bot."""

from warroom.bots.marshal.bot import Marshal as Marshal
