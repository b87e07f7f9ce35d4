"""The update in symbols and numbers, with a few words on what it means."""

from ..lessons.working import as_mathml
from ..scene import Scene
from ..text import IMPROPER, paragraphs, wide

MEANINGS = paragraphs(
    'The <b class="prior">prior</b> is your belief before the data. The '
    '<b class="likelihood">likelihood</b> says how well each value explains the data. Their '
    'product, rescaled to area 1, is the <b class="posterior">posterior</b>: your belief after.',
    "A constant factor cancels in that rescaling, so the likelihood may be drawn at any height.",
)


def html(scene: Scene) -> str:
    state = scene.state
    if not scene.posterior.proper:
        return f"<div>{paragraphs(IMPROPER)}</div><div>{MEANINGS}</div>"
    result = f'So the posterior is <b class="posterior">{state.analysis.posterior}</b>. '
    copy = '<button type="button" class="link" data-act="copyLatex">Copy as LaTeX</button>'
    words = paragraphs(result * (not scene.hidden) + copy, state.model.key) + MEANINGS
    return wide("Working", as_mathml(state, scene.hidden)) + f"<div>{words}</div>"
