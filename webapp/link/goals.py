"""What a slide asks a student to bring about, such as data_weight>=0.9."""

import operator
import re
from dataclasses import dataclass

from conjugate import InputError

from ..fields import Number, quoted, write_number
from ..models.inputs import SLIDERS

GUESSED, AND, MOST_CONDITIONS = "guess", " and ", 4
MEASURES = ("data_weight", "posterior_mean", "posterior_sd", "probability", "step")
RELATIONS = {">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt}
FORM = re.compile(r"(\w+)(>=|<=|>|<)(.+)")


@dataclass(frozen=True)
class Goal:
    name: str

    def read(self, text: str) -> str:
        typed = "".join(text.lower().split()).replace("≥", ">=").replace("≤", "<=")
        if typed in ("", GUESSED):
            return typed
        return AND.join(
            self._condition(one, text) for one in typed.split("and", MOST_CONDITIONS - 1)
        )

    def _condition(self, typed: str, whole: str) -> str:
        found = FORM.fullmatch(typed)
        if not found or found[1] not in (*MEASURES, *SLIDERS):
            measures = ", ".join(MEASURES)
            wanted = f"guess, or compare a slider or one of {measures} with a number, as in n>=50"
            raise InputError(self.name, f"must be {wanted}, not {quoted(whole)}")
        bound = Number(self.name, "", -1e70, 1e70, is_share=True).read(found[3])
        return found[1] + found[2] + write_number(bound)
