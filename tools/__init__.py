"""For people who work on streamer, or try it out. Not part of the wheel."""
