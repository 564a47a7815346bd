"""Rooms, in which each person plays on their own device. Only a server has them."""
