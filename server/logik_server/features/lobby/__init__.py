"""The lobby: who is waiting, the open invitations, the live matches, and one's own."""
