"""A problem, worked."""

from html import escape

from ..maths.working import as_mathml
from ..models import Model
from .answers import LETTERS, Problem, Selection


def worked(model: Model, problem: Problem) -> str:
    """As HTML."""
    html = as_mathml(model, problem.inputs, model.analysis(problem.inputs))
    html += f'<p class="quiet">{model.key}</p>'
    for answer in problem.answers:
        how = answer.how
        if isinstance(answer, Selection):
            how = f"{how} {answer.label} {answer.options[LETTERS.index(answer.right)][0]}."
        html += f"<p>{escape(how)}</p>" if how else ""
    return html
