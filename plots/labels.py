"""Name each line, so that no name can be taken for another's.

A name touches its own line and keeps clear of the rest. Where there is no such place, as when two
curves coincide, it carries a short sample of its line.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, tee
from typing import NamedTuple

from .figure import Axes, Handle, Label
from .names import LINE_HEIGHT, SAMPLE, SAMPLE_GAP, Size, broken, shortened, size_of, text_width
from .outlines import Box, Corner, Outline

CLEAR = 0.75  # from the other lines, for a name with no sample
HANDLE_RADIUS = 0.42
OVERHANG = 0.4  # above the plot


class Name(NamedTuple):
    role: str
    text: str
    outline: Outline
    style: str = ""
    """Its line's style, if that is not the role's."""
    term: str = ""
    """The glossary's key for it, if that is not the role."""

    @property
    def look(self) -> str:
        return self.style or self.role

    @property
    def means(self) -> str:
        return self.term or self.role


def place_names(
    names: Sequence[Name],
    axes: Axes,
    unnamed: Sequence[Outline] = (),
    handles: Sequence[Handle] = (),
    fixed: Sequence[Label] = (),
) -> list[Label]:
    """Earlier names get the better places."""
    outlines = [*(name.outline for name in names), *unnamed]
    reserved = [_box_of(handle, axes) for handle in handles] + [_box_of(f, axes) for f in fixed]
    labels = _arranged(names, outlines, reserved, axes)
    if labels and len(labels) > 1 and _first_took_seconds_place(names, labels, axes):
        swapped = _arranged([names[1], names[0], *names[2:]], outlines, reserved, axes)
        if swapped and _samples(swapped) < _samples(labels):
            return swapped
    return labels or _key(names, reserved, axes)


def _first_took_seconds_place(names: Sequence[Name], labels: list[Label], axes: Axes) -> bool:
    if labels[0].sample or not labels[1].sample:
        return False
    size = size_of(labels[1].role, labels[1].text)
    best = [*islice(names[1].outline.places(*size), 3)]
    free = [*_free(best, size, [_box_of(labels[0], axes)], axes)]
    blocked = (box for corner in best if (box := _box_at(corner, size)) not in free)
    return bool(_first_clear(blocked, [names[0].outline], []))


def _samples(labels: list[Label]) -> int:
    return sum(bool(label.sample) for label in labels)


def _arranged(
    names: Sequence[Name], outlines: list[Outline], reserved: list[Box], axes: Axes
) -> list[Label] | None:
    taken, labels = [*reserved], []
    for name in names:
        own, text, sample = name.outline, broken(name.look, name.text, axes.width), ""
        wide, tall = size = size_of(name.look, text)
        others = [outline for outline in outlines if outline is not own]
        box = None
        if not any(map(own.lies_on, others)):
            box = _first_clear(_free(own.places(wide, tall), size, taken, axes), others, [own])
        if not box:
            sample = name.look
            box = _with_sample(own, others, (wide + SAMPLE + SAMPLE_GAP, tall), taken, axes)
        if not box:
            return None
        taken.append(box)
        labels.append(_label(name.look, text, sample, box, axes, name.means))
    return labels


def name_rule(
    handle: Handle, text: str, lines: Sequence[Outline], others: Sequence[Handle], axes: Axes
) -> Label:
    """Beside an upright line's handle, on the freer side. Failing that, lower down."""
    wide, tall = size = size_of(handle.role, text)
    knob = _box_of(handle, axes)
    taken = [_box_of(mark, axes) for mark in (handle, *others)]
    uprights = [_box_of(mark, axes) for mark in others if mark.role.endswith("rule")]
    sides = [knob.right + 0.45, *(one.left - 0.45 - wide for one in (knob, *uprights))]
    across = max(min(knob.left - wide / 2, axes.width - wide), 0)
    beside = [(left, axes.height - 1) for left in sides]
    lower = [(left, knob.bottom - tall - 0.01) for left in (*sides, across)]
    elsewhere = _free(chain(lower, _rows(size, taken, axes)), size, taken, axes)
    clear = [box for box in _free(beside, size, taken, axes) if _passes_none(box, uprights)]
    below = (box for box in elsewhere if _passes_none(box, [knob, *uprights]) or not uprights)
    box = _least_crossed(clear, lines) or next(below, None)
    # With no room beside them, it stands over the plot, where the lines have ended.
    over = min(max(across, 2), axes.width - wide), axes.height + 0.1
    box = box or _box_at(over if uprights else lower[-1], size)
    return _label(handle.role, text, "", box, axes, handle.role)


def _passes_none(box: Box, knobs: Sequence[Box]) -> bool:
    return not any(box.left < (knob.left + knob.right) / 2 < box.right for knob in knobs)


def _first_clear(
    boxes: Iterable[Box], far_from: Sequence[Outline], not_over: Sequence[Outline]
) -> Box | None:
    for box in boxes:
        for outline in far_from:
            if outline.comes_within(CLEAR, box):
                break
        else:
            if not any(outline.comes_within(0.1, box) for outline in not_over):
                return box
    return None


def _with_sample(
    own: Outline, others: list[Outline], size: Size, taken: list[Box], axes: Axes
) -> Box | None:
    """Still by its own line if it can be, and away from all but those that run along with it."""
    (x, y), wide = own.tip, size[0]
    best = _box_at((x - 0.5, y + 0.3), (1, 1))
    along = [own, *(other for other in others if other.comes_within(CLEAR, best))]
    strangers = [other for other in others if other not in along]
    touching, again = tee(_free(own.places(*size), size, taken, axes))
    if box := _first_clear(touching, strangers, along):
        return box

    def distance(box: Box) -> float:
        return abs(box.left + wide / 2 - best.left) + abs(box.bottom - best.bottom)

    nearby = (
        (left, best.bottom + row * (LINE_HEIGHT + 0.01))
        for gap in (0, 1.5, 3)
        for left in (best.left - gap - wide, best.right + gap)
        for row in (-2, -1, 0, 1)
    )
    boxes = sorted(_free(chain(nearby, _rows(size, taken, axes)), size, taken, axes), key=distance)
    if box := _first_clear(boxes, strangers, along):
        return box
    return _least_crossed(sorted([*again, *boxes], key=distance), [own, *others])


def _least_crossed(boxes: Iterable[Box], outlines: Sequence[Outline]) -> Box | None:
    best, fewest = None, len(outlines) + 1
    for box in boxes:
        crossings = sum(outline.comes_within(0.1, box) for outline in outlines)
        if crossings == 0:
            return box
        if crossings < fewest:
            best, fewest = box, crossings
    return best


def _key(names: Sequence[Name], taken: list[Box], axes: Axes) -> list[Label]:
    """For a plot too small for the names to choose: short ones, packed in rows while they fit."""
    labels = []
    for name in names:
        text = shortened(name.text)
        wide, tall = size_of(name.look, text)
        size = wide + SAMPLE + SAMPLE_GAP, tall
        if box := next(_free(_rows(size, taken, axes), size, taken, axes), None):
            taken.append(box)
            labels.append(_label(name.look, text, name.look, box, axes, name.means))
    return labels


def _rows(size: Size, taken: list[Box], axes: Axes) -> Iterator[Corner]:
    """From the top down: against either edge, and then after whatever is in that row."""
    (wide, tall), highest = size, axes.height + OVERHANG - 0.01
    tops = {highest - 2 * LINE_HEIGHT * row for row in range(3)}
    for top in sorted(tops | {box.bottom - 0.01 for box in taken}, reverse=True):
        yield 0.2, top - tall
        yield axes.width - wide, top - tall
        for box in taken:
            if box.bottom < top and box.top > top - tall:
                yield box.right + 0.5, top - tall


def _free(corners: Iterable[Corner], size: Size, taken: list[Box], axes: Axes) -> Iterator[Box]:
    """The boxes there that are inside the plot and overprint nothing."""
    (wide, tall), widest, highest = size, axes.width + 0.001, axes.height + OVERHANG
    kept_clear = [(box.left - 0.4, box.right + 0.4, box.bottom, box.top) for box in taken]
    for left, bottom in corners:
        right, top = left + wide, bottom + tall
        if left >= 0 and right <= widest and bottom >= 0 and top <= highest:
            for before, after, under, over in kept_clear:
                if bottom < over and top > under and left <= after and right >= before:
                    break
            else:
                yield Box(left, right, bottom, top)


def _box_of(mark: Handle | Label, axes: Axes) -> Box:
    window = axes.window
    x = (mark.x - window.left) / window.width * axes.width
    y = (mark.y - window.bottom) / window.height * axes.height
    if isinstance(mark, Handle):
        return Box(x - HANDLE_RADIUS, x + HANDLE_RADIUS, y - HANDLE_RADIUS, y + HANDLE_RADIUS)
    size = size_of(mark.role, mark.text)
    return _box_at((x - size[0] / 2, y), size)


def _box_at(corner: Corner, size: Size) -> Box:
    (left, bottom), (wide, tall) = corner, size
    return Box(left, left + wide, bottom, bottom + tall)


def _label(role: str, text: str, sample: str, box: Box, axes: Axes, term: str) -> Label:
    window, middle = axes.window, box.right - text_width(role, text) / 2
    x = window.left + middle / axes.width * window.width
    y = window.bottom + box.bottom / axes.height * window.height
    return Label(role, x, y, text, sample, term)
