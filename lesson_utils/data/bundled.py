"""The data sets that come with the course. Their files are in ``sets/``."""

# Each set's usual x and y columns.
SETS = {
    "seedlings": ("fertiliser_g", "height_cm"),
    "penguins": ("flipper_length_mm", "body_mass_g"),
    "galton": ("midparent_in", "child_in"),
    "forbes": ("boiling_point_f", "pressure_inhg"),
    "mammals": ("body_kg", "brain_g"),
    "pearson_1901": ("x", "y"),
    "anscombe": ("x", "y"),
    "nist_norris": ("x", "y"),
    "mauna_loa_weekly": ("date", "co2_ppm"),
}
# Readable names for their columns.
LABELS = {
    "fertiliser_g": "fertiliser (g)",
    "height_cm": "height (cm)",
    "bill_length_mm": "bill length (mm)",
    "bill_depth_mm": "bill depth (mm)",
    "flipper_length_mm": "flipper length (mm)",
    "body_mass_g": "body mass (g)",
    "father_in": "father's height (in)",
    "mother_in": "mother's height (in)",
    "midparent_in": "mid-parent height (in)",
    "child_in": "child's height (in)",
    "boiling_point_f": "boiling point (°F)",
    "pressure_inhg": "pressure (inHg)",
    "body_kg": "body mass (kg)",
    "brain_g": "brain mass (g)",
    "co2_ppm": "CO₂ (ppm)",
}
