"""The student's guess, and how far it was from the posterior."""

from html import escape

from conjugate import Normal
from conjugate.digits import figures, located, short

from ..link.state import State
from ..link.suggestions import landmarks
from .scene import Scene

ON_TARGET = 0.25


def guessed_curve(state: State) -> Normal | None:
    if state.guess is None:
        return None
    return Normal(mean=state.guess, sd=state.guess_sd or landmarks(state)[0].width)


def verdict(scene: Scene) -> str:
    guess = guessed_curve(scene.state)
    nothing_seen = scene.progress and scene.progress.stream.n and not scene.progress.seen
    if not guess or not scene.proper_answer or nothing_seen:
        return ""
    posterior = scene.proper_answer.posterior
    peak, width = posterior.peaks[0]
    miss = guess.mean - peak
    unit = posterior.sd
    where = f"{figures(abs(miss))} too far {'right' if miss > 0 else 'left'}"
    if unit:
        sds = short(abs(miss) / unit, 2)
        where += f" ({sds} posterior sd{'' if sds == '1' else 's'})"
    if abs(miss) < ON_TARGET * width:
        where = f"on target, within {figures(abs(miss), 2)}"
    guessed = f"peaked at {located(guess.mean, width)}"
    if scene.state.second:  # the headline is then about both, and does not give this one's peak
        name = escape(scene.state.group_names[0])
        guessed = f"for {name} {guessed}, against {located(peak, width)}"
    sentence = f'<b class="guess">Your guess</b> {guessed}: {where}.'
    if len(posterior.peaks) > 1:
        return f"{sentence} That is against the higher of two peaks."
    if not unit or scene.state.guess_sd is None:
        return sentence
    ratio = guess.sd / unit
    if abs(ratio - 1) < ON_TARGET / 2:
        return f"{sentence} Its width was about right."
    factor = short(max(ratio, 1 / ratio), 2)
    return f"{sentence} It was {factor} × too {'wide' if ratio > 1 else 'narrow'}."
