"""Conjugate Lab, for `shiny run app.py` or any ASGI server."""

from webapp.serving.app import create_app

app = create_app()
