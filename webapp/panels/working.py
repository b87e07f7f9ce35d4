"""The update in symbols and numbers, with a few words on what it means."""

from conjugate.quantities import QUANTITIES

from ..lessons.working import as_mathml
from ..scene import Scene
from ..text import IMPROPER, paragraphs, wide

MEANINGS = paragraphs(
    'The <b class="prior">prior</b> is belief before the data; the '
    '<b class="likelihood">likelihood</b> is how well each value explains them. Their '
    'product, rescaled to area 1, is the <b class="posterior">posterior</b>.',
    "Constants cancel in that rescaling, so the likelihood may be drawn at any height.",
)


def html(scene: Scene) -> str:
    state = scene.state
    if not scene.posterior.proper:
        return f"<div>{paragraphs(IMPROPER)}</div><div>{MEANINGS}</div>"
    first = state.model.parameters[0]
    claim = f"{QUANTITIES[first].symbol} ~ {state.analysis.posterior_of(first)}"
    result = f'So <b class="posterior">{claim}</b>. '
    copy = '<button type="button" class="link" data-act="copyLatex">Copy as LaTeX</button>'
    words = paragraphs(result * (not scene.hidden) + copy, state.model.key) + MEANINGS
    return wide("Working", as_mathml(state, scene.hidden)) + f'<div class="gloss">{words}</div>'
