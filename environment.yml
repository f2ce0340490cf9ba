# The course's dependencies stand in pyproject.toml; pip reads them from there.
name: least-squares
channels:
  - conda-forge
dependencies:
  - python>=3.11
  - pip
  - pip:
      - -e .
      - nbval  # so that `pytest notebooks` can check this environment
