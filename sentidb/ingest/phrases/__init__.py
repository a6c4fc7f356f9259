"""A large corpus's frequent phrases, and which of them each review uses."""
