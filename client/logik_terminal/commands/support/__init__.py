"""What several commands need. No command is defined here."""
