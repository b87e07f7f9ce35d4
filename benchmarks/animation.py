"""`make animation`: record a real drag for the README."""

import io

from PIL import Image

from .dragmeter import lab_hooks, take_hold
from .rig import ROOT, Server, chromium

FRAMES = 14
SIZE = (1280, 720)
# Slider, where its thumb starts, and where it is taken to and back from.
DRAGS = (("prior_sd", 0.395, 0.6), ("ybar", 0.41, 0.62))

with Server() as lab, chromium() as browser:
    page = browser.new_page(viewport={"width": SIZE[0], "height": SIZE[1]})
    page.goto(lab.url)
    frames = []
    for name, start, end in DRAGS:
        move = take_hold(page, lab_hooks(name))
        for k in [*range(FRAMES), *range(FRAMES, -1, -1)]:
            share = k / FRAMES
            move(start + (end - start) * share * share * (3 - 2 * share))
            page.wait_for_timeout(60)
            frames.append(Image.open(io.BytesIO(page.screenshot())).convert("RGB"))
        page.goto(lab.url)

palette = frames[0].quantize(128)
first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
first.save(ROOT / "docs" / "drag.gif", save_all=True, append_images=rest, duration=70, loop=0)
