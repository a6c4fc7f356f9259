"""What a clause says of what."""
