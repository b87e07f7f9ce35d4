"""μ and σ together."""

from conjugate import JointAnalysis
from conjugate.digits import level_percent
from plots.figure import Figure, Viewport
from plots.joint import INNER_LEVEL, joint_figure

from ..scene import Scene
from ..text import HIDDEN, IMPROPER, paragraphs


def _drawable(scene: Scene) -> bool:
    return not scene.state.reference or (scene.posterior.proper and not scene.hidden)


def figure(scene: Scene, viewport: Viewport) -> Figure | None:
    analysis = scene.state.analysis
    if not isinstance(analysis, JointAnalysis) or not _drawable(scene):
        return None
    return joint_figure(analysis, scene.state.credible.level, viewport, scene.hidden)


def html(scene: Scene) -> str:
    if not _drawable(scene):
        return paragraphs(HIDDEN if scene.hidden else IMPROPER)
    levels = " and ".join(map(level_percent, sorted({INNER_LEVEL, scene.state.credible.level})))
    return "<div>{}</div>".format(
        paragraphs(
            f"The contours hold {levels} of the probability for μ and σ together.",
            "The larger σ is, the less is known about μ. Averaging over σ is "
            "what gives μ the heavy tails of a Student t.",
            "The reference prior is improper, so it has no contours." * scene.state.reference,
        )
    )
