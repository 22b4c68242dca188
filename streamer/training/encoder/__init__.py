"""Fine-tunes the encoder and the heads that come with it. Only this needs the `train` extra."""
