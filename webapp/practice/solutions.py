"""A problem, worked."""

from html import escape

from conjugate.digits import count, short

from ..maths.working import as_mathml
from ..models import Model
from .answers import LETTERS, Problem, Selection


def worked(model: Model, problem: Problem) -> str:
    """As HTML."""
    analysis = model.analysis(problem.inputs)
    html = as_mathml(model, problem.inputs, analysis)
    html += f'<p class="quiet">{model.key}</p>'
    if "prior_df" in problem.inputs.notations and any(one.how for one in problem.answers):
        after = analysis.posterior
        html += (
            f"<p>Below, shape = νₙ/2 = {count(after.shape)} and rate = νₙsₙ²/2 = "
            f"{short(after.rate)}.</p>"
        )
    given = ""
    for answer in problem.answers:
        how = answer.how
        if isinstance(answer, Selection):
            how = f"{how} {answer.label} {answer.options[LETTERS.index(answer.right)][0]}."
        elif answer.given not in ("", given):
            given = answer.given
            how = f"{given}. {how}".strip()
        html += f"<p>{escape(how)}</p>" if how else ""
    return html
