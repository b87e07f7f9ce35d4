"""Conjugate Lab inside an ordinary Shiny app. Run it with `shiny run docs/own_app.py`."""

from shiny import App, render, req, ui

from plots import plot
from webapp.serving.module import lab_server, lab_ui

app_ui = ui.page_sidebar(
    ui.sidebar(
        ui.input_numeric("mark", "A child's score", 100),
        ui.input_slider("level", "Interval", 0.5, 0.99, 0.9),
    ),
    lab_ui("lab", "example=kid-iq-mean&embed=n,prior_sd"),
    ui.output_text("chance"),
    ui.output_plot("predictive", height="auto", fill=False),
    ui.tags.style("#predictive img { max-width: 624px; height: auto }"),
)


def server(input):
    analysis = lab_server("lab")

    @render.text
    def chance():
        req(input.mark() is not None)
        above = analysis().posterior_of("next_y").probability_above(input.mark())
        return f"The next child scores above {input.mark()} with probability {above:.3f}."

    @render.plot(width=624, height=365)  # the size that its labels were placed for
    def predictive():
        return plot(analysis(), "next_y", level=input.level())


app = App(app_ui, server)
