from .handout import Handout as Handout
from .nbgrader import require_correct as require_correct
