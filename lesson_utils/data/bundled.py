"""The data sets that come with the course. Their files are in ``sets/``."""

from dataclasses import dataclass
from types import MappingProxyType


@dataclass(frozen=True)
class DataSet:
    """A bundled set's usual x and y columns, and readable names for its columns.

    >>> SETS["forbes"].labels[SETS["forbes"].x]
    'boiling point (°F)'
    """

    x: str
    y: str
    labels: dict[str, str]


SETS = MappingProxyType(
    {
        "seedlings": DataSet(
            "fertiliser_g",
            "height_cm",
            {"fertiliser_g": "fertiliser (g)", "height_cm": "height (cm)"},
        ),
        "penguins": DataSet(
            "flipper_length_mm",
            "body_mass_g",
            {
                "bill_length_mm": "bill length (mm)",
                "bill_depth_mm": "bill depth (mm)",
                "flipper_length_mm": "flipper length (mm)",
                "body_mass_g": "body mass (g)",
            },
        ),
        "galton": DataSet(
            "midparent_in",
            "child_in",
            {
                "father_in": "father's height (in)",
                "mother_in": "mother's height (in)",
                "midparent_in": "mid-parent height (in)",
                "child_in": "child's height (in)",
            },
        ),
        "forbes": DataSet(
            "boiling_point_f",
            "pressure_inhg",
            {"boiling_point_f": "boiling point (°F)", "pressure_inhg": "pressure (inHg)"},
        ),
        "mammals": DataSet(
            "body_kg", "brain_g", {"body_kg": "body mass (kg)", "brain_g": "brain mass (g)"}
        ),
        "pearson_1901": DataSet("x", "y", {}),
        "anscombe": DataSet("x", "y", {}),
        "nist_norris": DataSet("x", "y", {}),
        "mauna_loa_weekly": DataSet("date", "co2_ppm", {"co2_ppm": "CO₂ (ppm)"}),
    }
)
