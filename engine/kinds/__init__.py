"""What families of labs share: their parameters, metrics and pictures."""
