import re
import runpy
from pathlib import Path

import pytest

GUIDE = Path(__file__).parents[3] / "docs/python.md"


@pytest.mark.filterwarnings("ignore:chose the types", "ignore:left out, as")
def test_the_code_in_the_guide_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"(?s)```python\n(.*?)```", GUIDE.read_text(encoding="utf-8"))
    Path("guide.py").write_text("\n".join(blocks), encoding="utf-8")
    names = runpy.run_path("guide.py")
    assert names["found"].method == "exact" and names["trainer"].updates == 6
