"""ESLint, as the project configures it, refuses the imports that the client's layout forbids."""

import json
import subprocess

import pytest

from tests.support.packages import ROOT

LINT = """
import { ESLint } from "eslint";
const eslint = new ESLint();
const found = [];
for (const [filePath, text] of JSON.parse(process.argv[1])) {
  const [{ messages }] = await eslint.lintText(text, { filePath });
  found.push(messages.map(({ ruleId, message }) => `${ruleId}: ${message}`));
}
console.log(JSON.stringify(found));
"""
UPWARD = "layout/order: ui/ may not import map/."
CIRCLE = "layout/no-circle: A circle of imports: core/feedback.js → core/dom.js → core/feedback.js."
EXAMPLE = "../../examples/liars-dice/tablehost_liars/web/index.js"
# A file of the client, the text that it is given, and how the one complaint about it starts.
CASES = {
    "downward": ("map/new.js", 'import "../ui/icons.js"; import "./camera.js";', None),
    "within a game": ("games/nimble/new.js", 'import "./rest.js"; import "../../pages/top-bar.js";', None),
    "upward": ("ui/new.js", 'import "../map/camera.js";', UPWARD),
    "upward by URL": ("ui/new.js", 'import "/static/map/camera.js";', UPWARD),
    "upward by re-export": ("ui/new.js", 'export * from "../map/camera.js";', UPWARD),
    "upward on demand": ("ui/new.js", 'await import("../map/camera.js");', UPWARD),
    "upward for a type": ("ui/new.js", '/** @typedef {import("../map/camera.js").Camera} C */', UPWARD),
    "upward in a cast": ("ui/new.js", 'alert.x = /** @type {import("../map/camera.js").C} */ (1);', UPWARD),
    "upward by tag": ("ui/new.js", '/** @import { Camera } from "../map/camera.js" */', UPWARD),
    "another game": ("games/travel/new.js", 'import "../nimble/rest.js";', "layout/order: travel may not"),
    "a stray folder": ("parts/new.js", 'import "../core/dom.js";', "layout/order: parts/ may not"),
    "computed": ("ui/new.js", "await import(location.hash);", "layout/order: The layout cannot"),
    "a moved URL": (EXAMPLE, 'import "/static/components/feed.js";', "layout/order: There is no file"),
    "a circle": ("core/feedback.js", 'import "./dom.js";', CIRCLE),
    "a circle by a type": ("core/feedback.js", '/** @typedef {import("./dom.js").VNode} V */', CIRCLE),
    "a longer circle": (
        "core/feedback.js",
        'import "./resource.js";',
        "layout/no-circle: A circle of imports: core/feedback.js → core/resource.js → core/dom.js →",
    ),
}


@pytest.fixture(scope="module")
def complaints():
    files = json.dumps([(f"client/tablehost_web/{file}", text) for file, text, _ in CASES.values()])
    found = subprocess.check_output(["node", "--input-type=module", "-e", LINT, files], cwd=ROOT)
    return dict(zip(CASES, json.loads(found), strict=True))


@pytest.mark.parametrize("case", CASES)
def test_an_import_is_judged_by_the_layout(complaints, case):
    expected = CASES[case][2]
    assert [one[: len(expected or one)] for one in complaints[case]] == ([expected] if expected else [])
