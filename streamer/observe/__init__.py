"""What an operator sees of the daemon: metrics, probes and logs. None of it holds post text or authors."""
