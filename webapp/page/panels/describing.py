"""What a Summary says of one belief, whether there is one group or two."""

from functools import lru_cache

from conjugate import Distribution
from conjugate.analysis import Surprise
from conjugate.digits import short
from plots.update import Credible

from ...link.state import State
from ...models import MIXTURES
from ...wording import mean_text, sd_text, variance_text
from ..html import button, edit, unit_of
from ..scene import Scene

CONFLICT = 0.005  # the prior's probability of data at least this far out, on that side


@lru_cache(maxsize=64)  # most drags leave the prior alone
def described(belief: Distribution, credible: Credible, digits: int) -> tuple[str, ...]:
    moments = (text(belief, digits) for text in (mean_text, sd_text, variance_text))
    return *moments, credible.of(belief).text(digits)


def interval_title(state: State) -> str:
    title, unit = state.credible.title, unit_of(state, state.parameter)
    # A projector has no room for it, and its headline and axis have the unit too.
    return f"{title} ({unit})" if unit and not state.present else title


def hedge_offer(scene: Scene) -> str:
    is_possible = scene.question.prior_worth and scene.state.model.name in MIXTURES
    return button("Hedge the prior", edit("add_hedge"), "link") if is_possible else ""


def conflicts(surprises: tuple[Surprise, ...]) -> list[str]:
    sentences = []
    for statistic, high, tail, sds in surprises:
        if tail >= CONFLICT:
            continue
        if sds:
            how = f"ȳ is {short(sds, 2)} sds from what the prior predicts"
        elif high is None:
            how = "ȳ is far from what either part of the prior predicts"
        elif statistic == "mean":
            how = f"ȳ is far {'above' if high else 'below'} what the prior predicts"
        else:
            how = f"the data vary far {'more' if high else 'less'} than the prior predicts"
        sentences.append(f'<b data-term="disagree">Prior and data disagree:</b> {how}.')
    return sentences
