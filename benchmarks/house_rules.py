"""What each bundled house rule does to a round: `python benchmarks/house_rules.py CHART.png`."""

import json
import subprocess
import sys
from importlib.metadata import distribution
from pathlib import Path
from tempfile import TemporaryDirectory

ROUNDS = 5_000


def main(chart: str) -> None:
    groups = ("uno_rules", "uno_rules.replaceable")
    names = [it.name for it in distribution("uno-rules").entry_points if it.group in groups]
    tables: dict[str, list[str]] = {"no house rule": []} | {name: [name] for name in sorted(names)}
    with TemporaryDirectory() as folder:
        files = [Path(folder, f"{label}.json") for label in tables]
        for file, variants in zip(files, tables.values(), strict=True):
            file.write_text(
                json.dumps({"preset": "classic", "max_rounds": 1, "variants": variants})
            )
        command = [
            sys.executable,
            "-m",
            "uno_rules",
            "simulate",
            "--bots=tips",
            "--seed=1",
            "--json",
        ]
        command += [f"--matches={ROUNDS}", f"--plot={chart}", "--rules", *map(str, files)]
        reports = json.loads(subprocess.check_output(command))
    print("| House rule | Moves per round | Starter wins | Stopped at the cap |")
    print("| --- | --- | --- | --- |")
    for label, report in zip(tables, reports, strict=True):
        length = "{value:.1f} ({low:.1f} to {high:.1f})".format(**report["round_length"])
        wins = "{value:.1%} ({low:.1%} to {high:.1%})".format(**report["starter_win_rate"])
        print(f"| {label} | {length} | {wins} | {report['unfinished']} |")


if __name__ == "__main__":
    main(sys.argv[1])
