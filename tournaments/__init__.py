"""Running events: who plays whom, what the results were and who is ahead."""
