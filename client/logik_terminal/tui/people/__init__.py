"""Dealings with other players, in dialogs over any screen: the inbox, and a player's card."""
