"""The Practice page's changing parts."""

from html import escape

from ..link.state import Attempt, State
from ..models import MODELS
from ..practice.answers import LETTERS, Selection
from ..practice.marking import mark
from ..practice.solutions import worked
from ..practice.tally import tally
from ..practice.topics import TOPICS
from .html import button, edit, menu


def practice_parts(state: State, attempt: Attempt) -> dict[str, str]:
    problem = attempt.drawn
    parts = {
        "problem-title": f"Problem {attempt.problem}",
        "story": problem.story,
        "solution": "",
        "topic": menu("choose_topic", "What to practise", TOPICS, attempt.topic or "parameters"),
        "tally": tally([one.record for one in (attempt, *state.kept.attempts)]),
    }
    for k, (answer, typed) in enumerate(zip(problem.answers, attempt.answers, strict=False), 1):
        parts[f"ask{k}"], parts[f"mark{k}"] = escape(answer.label), ""
        parts[f"options{k}"] = _options(answer, k, typed) if isinstance(answer, Selection) else ""
        if attempt.check and (typed or k == 1):
            right, comment = mark(answer, typed)
            kind = "right" if right else "wrong"
            parts[f"mark{k}"] = f'<span class="{kind}">{escape(comment)}</span>'
    if _shows_working(attempt):
        explore = button("Open in the explorer", edit("explore_problem"), "primary")
        parts["solution"] = f"<h3>Working</h3>{worked(MODELS[attempt.practice], problem)}{explore}"
    return parts


def _options(question: Selection, k: int, typed: str) -> str:
    return "".join(
        button(
            text,
            f'{edit("enter", f"answer{k}", letter)} aria-pressed="{str(letter == typed).lower()}"',
        )
        for letter, (text, _) in zip(LETTERS, question.options, strict=False)
    )


def practice_flags(attempt: Attempt) -> list[str]:
    answers = attempt.drawn.answers
    flags = [
        "practice",
        f"practice-{attempt.practice}",
        *(f"answer{k + 1}" for k in range(len(answers))),
    ]
    flags += ["choosing"] if isinstance(answers[0], Selection) else []
    flags += ["first-problem"] if attempt.problem == 1 else []
    return [*flags, "solved"] if _shows_working(attempt) else flags


def _shows_working(attempt: Attempt) -> bool:
    answers = zip(attempt.drawn.answers, attempt.answers, strict=False)
    return attempt.solution or (attempt.check and all(mark(*pair).right for pair in answers))
