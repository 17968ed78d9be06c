"""The manual's route from the JSON Schema to TypeScript, with the real tools."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "views.md").read_text(encoding="utf-8")
MISTAKES = """
import type { Action, View } from "./uno";
declare const view: View;
// @ts-expect-error
view.is_ovr;
// @ts-expect-error
const noCards: Action = { type: "play" };
// @ts-expect-error
const misspelt: Action = { type: "play", cards: ["W"], colour: "red" };
view.memory["any_plugin"];
"""


def run_tool(name, *arguments):
    tool = shutil.which(name, path=ROOT / "node_modules" / ".bin")
    if not tool and not os.environ.get("REQUIRE_BROWSER"):
        pytest.skip("needs npm ci")
    result = subprocess.run([tool, *arguments], capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr


def test_the_example_compiles_and_mistakes_do_not(cli):
    Path("uno.schema.json").write_text(cli("schema"), encoding="utf-8")
    Path("example.ts").write_text(re.search(r"(?s)```ts\n(.*?)```", PAGE)[1], encoding="utf-8")
    Path("mistakes.ts").write_text(MISTAKES, encoding="utf-8")
    run_tool("json2ts", *re.search("json2ts (.*)", PAGE)[1].split())
    run_tool("tsc", "--strict", "--noEmit", "example.ts", "mistakes.ts")
