"""Practice. Answers belong to one problem, and each model keeps its own."""

from conjugate.quantities import FUTURE

from ...models import MODELS, PRACTISABLE
from ...practice.answers import Answer, Subject
from ...practice.marking import mark
from ...practice.problems import setting_of
from ...practice.tally import FIRST_TIME, LATER, UNMARKED, WRONG, Entry, record_in, with_entry
from ..keys import ANSWER_KEYS, PRACTICE, PROBLEM, TOPIC
from ..state import Attempt, State
from .models import close_practice, opening


def practise(state: State, model: str = "") -> State:
    """With no model named: the problem that was last open, or else one for the model on show."""
    state = close_practice(state)
    attempts = state.kept.attempts
    on_show = state.model.name if state.model.name in PRACTISABLE else next(iter(PRACTISABLE))
    latest = attempts[0] if attempts else Attempt(on_show)
    name = PRACTICE.read(model) if model else latest.practice
    new = Attempt(name, latest.problem, topic=latest.topic)
    attempt = next((a for a in attempts if a.practice == name), new)
    others = tuple(a for a in attempts if a.practice != name)
    return state._replace(attempt=attempt, kept=state.kept._replace(attempts=others))


def _entry(attempt: Attempt) -> Entry:
    return record_in(attempt.record).get(attempt.key, Entry())


def _noted(attempt: Attempt, outcome: str) -> Attempt:
    return attempt._replace(
        record=with_entry(attempt.record, attempt.key, Entry(outcome, attempt.answers))
    )


def _going_to(state: State, step: int, topic: str | None) -> State:
    if not (attempt := state.attempt):
        return state
    return state._replace(attempt=_at(attempt, int(PROBLEM.nearest(attempt.problem + step)), topic))


def _at(attempt: Attempt, problem: int, topic: str | None) -> Attempt:
    """The answers so far wait with their problem."""
    record = _noted(attempt, _entry(attempt).outcome).record
    there = Attempt(attempt.practice, problem, topic=topic, record=record)
    outcome, answers = _entry(there)
    typed = {key: text[:40] for key, text in zip(ANSWER_KEYS, answers, strict=False)}
    return there._replace(**typed)._replace(check=bool(answers) and outcome != UNMARKED)  # type: ignore[arg-type]


def revisited(earlier: Attempt, latest: Attempt) -> Attempt:
    """An earlier view's problem, with all that has been answered since."""
    if earlier.key == latest.key and any(latest.answers):
        return latest
    there = _at(latest, earlier.problem, earlier.topic)
    return there if any(there.answers) else earlier._replace(record=there.record)


def next_problem(state: State) -> State:
    return _going_to(state, 1, state.attempt and state.attempt.topic)


def previous_problem(state: State) -> State:
    return _going_to(state, -1, state.attempt and state.attempt.topic)


def choose_topic(state: State, name: str) -> State:
    topic = TOPIC.read(name)
    return _going_to(state, 0, None if topic == "parameters" else topic)


def check(state: State) -> State:
    """A box that is still empty is not yet wrong. Answers after the working do not count."""
    if not (attempt := state.attempt):
        return state
    outcome = _entry(attempt).outcome
    pairs = list(zip(attempt.drawn.answers, attempt.answers, strict=False))
    marks = [mark(answer, typed).right for answer, typed in pairs if typed.strip()]
    if outcome == UNMARKED and False in marks:
        outcome = WRONG
    elif len(marks) == len(pairs) and all(marks) and not attempt.solution:
        outcome = {UNMARKED: FIRST_TIME, WRONG: LATER}.get(outcome, outcome)
    return state._replace(attempt=_noted(attempt, outcome)._replace(check=True))


def show_solution(state: State) -> State:
    if not (attempt := state.attempt):
        return state
    outcome = _entry(attempt).outcome
    return state._replace(
        attempt=_noted(attempt, WRONG if outcome == UNMARKED else outcome)._replace(solution=True)
    )


def explore_problem(state: State) -> State:
    if not (attempt := state.attempt):
        return state
    problem, setting = attempt.drawn, setting_of(attempt.problem)
    new = State(MODELS[attempt.practice], problem.inputs, unit=setting.unit, story=setting.opening)
    state = opening(state, new)._replace(panel=None, hide=False, show=None)
    last = problem.answers[-1]
    return _showing(state, last.subject) if isinstance(last, Answer) and last.subject else state


def _showing(state: State, subject: Subject) -> State:
    quantity, level, threshold, side = subject
    is_future = quantity in FUTURE
    state = state._replace(about=quantity) if is_future else state._replace(show=quantity)
    if level:
        return state._replace(level=level, interval="equal-tailed")
    return state._replace(panel="ask", threshold=threshold, side=side)
