"""Each command, declared once for the command line and the service, and running it in a batch."""
