"""What a cell says: a rating, a label, a date or a language."""
