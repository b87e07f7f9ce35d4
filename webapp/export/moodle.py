"""Moodle XML. Each variant is one embedded-answers (Cloze) question, with a gap for each part.

A gap lists its answers as =right or wrong, each :tolerance#feedback, with ~ between. The first
that fits what was typed is the one that counts.
"""

from collections.abc import Sequence
from html import escape

from plots.letters import writable

from ..models import Model
from ..practice.answers import Answer, Problem, Selection
from ..practice.solutions import worked
from ..practice.variants import figures_wanted, tolerance

_RESERVED = str.maketrans({sign: f"&#{ord(sign)};" for sign in "{}\\$[]"})


def _html(text: str) -> str:
    """With no sign that would open a gap, or set off Moodle's filters."""
    return escape(writable(text), quote=False).translate(_RESERVED)


def _numerical(answer: Answer) -> str:
    """A slip within the right answer's tolerance cannot be told from it, and is left out."""
    slack = tolerance(answer, answer.right)
    slips = [(x, why) for x, why in answer.every_slip if abs(x - answer.right) > slack]
    choices = [f"={answer.right:.15g}:{slack:.4g}#Right."]
    choices += [
        f"{x:.15g}:{tolerance(answer, x):.4g}#{_html(why)}" for x, why in slips if abs(x) < 1e300
    ]
    return "{1:NUMERICAL:" + "~".join(choices) + "}"


def _multichoice(question: Selection) -> str:
    choices = (
        f"{'' if why else '='}{_html(text)}#{_html(why) or 'Right.'}"
        for text, why in question.options
    )
    return "{1:MULTICHOICE_V:" + "~".join(choices) + "}"


def _question(number: int, model: Model, problem: Problem) -> str:
    html = f"<p>{_html(problem.story)}</p>"
    for one in problem.answers:
        if isinstance(one, Answer):
            digits = f"to {figures_wanted(one)} significant figures or more"
            html += f"<p>{_html(one.label)} ({digits}): {_numerical(one)}</p>"
        else:
            html += f"<p>{_html(one.label)}</p>{_multichoice(one)}"
    return (
        f'<question type="cloze"><name><text>Variant {number}</text></name>'
        f'<questiontext format="html"><text>{escape(html)}</text></questiontext>'
        f'<generalfeedback format="html"><text>{escape(worked(model, problem))}</text>'
        "</generalfeedback>"
        "</question>\n"
    )


def moodle_xml(subject: str, model: Model, problems: Sequence[Problem]) -> str:
    """In a category of their own, from which a quiz can draw one at random."""
    category = escape(f"$course$/top/Conjugate Lab, {writable(subject).replace('/', '//')}")
    questions = (_question(k, model, problem) for k, problem in enumerate(problems, 1))
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n<quiz>\n'
        f'<question type="category"><category><text>{category}</text></category></question>\n'
        f"{''.join(questions)}</quiz>\n"
    )
