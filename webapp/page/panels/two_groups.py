"""The Summary, when there are two groups."""

from conjugate import Distribution
from conjugate.quantities import QUANTITIES

from ..groups import first_is_above, group_labels
from ..html import paragraphs, table
from ..scene import Scene
from .data import offer_html
from .describing import conflicts, described, hedge_offer, interval_title

MOST_ACROSS = 28  # characters that fit across a phone, in four columns


def html(scene: Scene) -> str:
    state, question, answer = scene.state, scene.question, scene.answer
    other, parameter, labels = question.second, state.parameter, group_labels(state)
    assert other

    def cells(belief: Distribution | None) -> list[str]:
        if not belief or not belief.proper:
            return ["", "", "", "improper"] if belief else ["?"] * 4
        return [*described(belief, state.credible, state.digits)]

    priors = [group.prior_of(parameter) for group in (question, other)]
    rows = [("prior", "Prior", cells(priors[0]))]
    if state.b and state.b.own_prior:
        rows = [("prior", f"{k}’s prior", cells(p)) for k, p in zip(labels, priors, strict=True)]
    second = answer and answer.second
    rows.append(("", labels[0], cells(answer and answer.posterior)))
    rows.append(("", labels[1], cells(second.posterior_of(parameter) if second else None)))
    notes = ["The groups are independent, and each has its own σ."]
    if parameter == "mu":
        rows.append(("", "Difference", cells(answer and answer.of("difference"))))
    if parameter == "mu" and answer and answer.of("difference").proper:
        notes.insert(0, first_is_above(state, answer))
    for label, group in zip(labels, (question, other), strict=True):
        notes += [f"{label}. {sentence}" for sentence in conflicts(group.surprises())]
    if conflicts(question.surprises() + other.surprises()):
        notes[-1] += f" {hedge_offer(scene)}"
    titles = [f"mean of {QUANTITIES[parameter].symbol}", "sd", "variance", interval_title(state)]
    across = max(sum(max(map(len, cell.split()), default=0) for cell in row[2]) for row in rows)
    numbers = table(titles, rows, long=across > MOST_ACROSS)
    return f"<div class='groups'>{numbers}{offer_html(scene)}</div><div>{paragraphs(*notes)}</div>"
