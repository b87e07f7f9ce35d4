"""How far the student's guess was from the posterior."""

from conjugate.digits import figures, located, short

from ..scene import Scene

ON_TARGET = 0.25


def verdict(scene: Scene) -> str:
    guess, posterior = scene.guess, scene.posterior
    if scene.hidden or not guess or not posterior.proper:
        return ""
    peak, width = posterior.peaks[0]
    miss = guess.mean - peak
    unit = posterior.sd
    where = f"{figures(abs(miss))} too {'high' if miss > 0 else 'low'}"
    if unit:
        where += f" ({short(abs(miss) / unit, 2)} posterior sds)"
    if abs(miss) < ON_TARGET * width:
        where = f"on target, within {figures(abs(miss), 2)}"
    sentence = f'<b class="guess">Your guess</b> peaked at {located(guess.mean, width)}: {where}.'
    if not unit or "guess_sd" not in scene.state.numbers:
        return sentence
    ratio = guess.sd / unit
    if abs(ratio - 1) < ON_TARGET / 2:
        return f"{sentence} Its width was about right."
    factor = short(max(ratio, 1 / ratio), 2)
    return f"{sentence} It was {factor} × too {'wide' if ratio > 1 else 'narrow'}."
