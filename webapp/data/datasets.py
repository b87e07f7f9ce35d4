"""The built-in data."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .column import Column


@dataclass(frozen=True)
class Dataset:
    name: str
    variable: str
    credit: str
    values: str

    @cached_property  # a browser's Python starts sooner for not making them all
    def column(self) -> Column:
        return Column.of(np.array(self.values.split(), dtype=float), self.name, self.variable)


DATASETS = {
    "midge": Dataset(
        "Midge wings",
        "wing length (mm)",
        "Grogan and Wirth (1981), from Hoff’s A First Course in Bayesian Statistical Methods.",
        "1.64 1.70 1.72 1.74 1.82 1.82 1.82 1.90 2.08",
    ),
    "michelson": Dataset(
        "Michelson’s light",
        "speed of light (km/s) − 299000",
        "Michelson’s measurements of 1879, from Stigler (1977) by way of R’s morley data.",
        """850 740 900 1070 930 850 950 980 980 880 1000 980 930 650 760 810 1000 1000 960 960
        960 940 960 940 880 800 850 880 900 840 830 790 810 880 880 830 800 790 760 800
        880 880 880 860 720 720 620 860 970 950 880 910 850 870 840 840 850 840 840 840
        890 810 810 820 800 770 760 740 750 760 910 920 890 860 880 720 840 850 850 780
        890 840 780 810 760 810 790 810 820 850 870 870 810 740 810 940 950 800 810 870""",
    ),
    "newcomb": Dataset(
        "Newcomb’s light",
        "passage time (ns) − 24800",
        "Newcomb’s measurements of 1882, from Stigler (1977) by way of R’s MASS package.",
        """28 -44 29 30 24 28 37 32 36 27 26 28 29 26 27 22 23 20 25 25 36 23
        31 32 24 27 33 16 24 29 36 21 28 26 27 27 32 25 28 24 40 21 31 32
        28 26 30 27 26 24 32 29 34 -2 25 19 36 29 30 22 28 33 39 25 16 23""",
    ),
}
