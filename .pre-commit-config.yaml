# The hooks use the tools of the active environment, so pyproject.toml alone sets their versions.
repos:
  - repo: local
    hooks:
      - id: ruff-check
        name: ruff check
        entry: ruff check --fix --force-exclude
        language: system
        types: [python]
      - id: ruff-format
        name: ruff format
        entry: ruff format --force-exclude
        language: system
        types_or: [python, markdown]
      - id: lint-imports
        name: import layers
        entry: lint-imports
        language: system
        files: ^(src|plugins)/.*\.py$
        pass_filenames: false
