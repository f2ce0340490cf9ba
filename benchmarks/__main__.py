"""`python -m benchmarks` repeats every comparison; `python -m benchmarks fitting` repeats one.

Run it from the project's folder, with the "benchmark" extra installed, on an idle machine.
"""

import subprocess
import sys

for name in sys.argv[1:] or ["checking", "explorers", "fitting", "grading", "lessons", "site"]:
    print(f"\n## {name.capitalize()}\n", flush=True)
    subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)
