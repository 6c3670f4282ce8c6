"""HTTP routes and the socket. Handlers are thin: they check who is asking and hand over to a table."""
