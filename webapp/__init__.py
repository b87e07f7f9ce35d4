"""The app, its command and its server."""
