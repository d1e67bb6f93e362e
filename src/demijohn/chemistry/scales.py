"""The units that a user reads gravity and temperature in."""

from dataclasses import dataclass
from typing import Literal

from demijohn.chemistry.gravity import plato_from_sg
from demijohn.units import Number, convert


@dataclass(frozen=True)
class Scales:
    units: Literal["metric", "us"] = "metric"
    scale: Literal["sg", "plato", "brix"] = "sg"

    @property
    def degrees(self) -> str:
        return "°F" if self.units == "us" else "°C"

    @property
    def scale_symbol(self) -> str:
        return {"sg": "SG", "plato": "°P", "brix": "°Bx"}[self.scale]

    def in_degrees(self, celsius: Number) -> Number:
        return convert(celsius, "°C", self.degrees)

    def on_scale(self, sg: Number) -> Number:
        return sg if self.scale == "sg" else plato_from_sg(sg)

    def temperature(self, celsius: float) -> str:
        return f"{round(self.in_degrees(celsius), 0 if self.units == 'us' else 1):zg} {self.degrees}"

    def gravity(self, sg: float) -> str:
        return f"{sg:.3f}" if self.scale == "sg" else f"{self.on_scale(sg):z.1f} {self.scale_symbol}"
