"""Three papers, each reproduced with its tables, and the pack that runs the first two."""
