"""What a thread remembers, and the signals that follow from a post's place in it."""
