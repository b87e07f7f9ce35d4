"""The Practice page's changing parts."""

from html import escape

from ..fields import write_number
from ..state import State, read_state
from ..text import button
from .problems import draw, mark
from .working import as_mathml


def practice_view(state: State) -> tuple[dict[str, str], list[str]]:
    """Its parts, and its flags."""
    model, seed = state.words["practice"], int(state.numbers.get("problem", 1))
    problem = draw(model, seed)
    parts = {"problem-title": f"Problem {seed}", "story": problem.story, "solution": ""}
    flags = ["practice", f"practice-{model}"]
    solved = state.on("check")
    for k, answer in enumerate(problem.answers, 1):
        flags.append(f"answer{k}")
        parts[f"ask{k}"], parts[f"mark{k}"] = answer.label, ""
        typed = state.words.get(f"answer{k}", "")
        solved &= bool(typed)
        if state.on("check") and (typed or k == 1):
            right, comment = mark(answer, typed)
            solved &= right
            parts[f"mark{k}"] = (
                f'<span class="{"right" if right else "wrong"}">{escape(comment)}</span>'
            )
    if solved or state.on("solution"):
        link = {"model": model} | {name: write_number(v) for name, v in problem.inputs.items()}
        explore = button("Open in the explorer", link, "primary", does="open")
        worked = read_state(link)
        key = f'<p class="quiet">{worked.model.key}</p>'
        parts["solution"] = f"<h3>Working</h3>{as_mathml(worked)}{key}{explore}"
        flags.append("solved")
    return parts, flags
