"""The package keeps up with the header, and with nothing else."""

import ast
import re
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import rbm
from rbm._errors import KINDS
from rbm._library import ffi

PACKAGE = Path(rbm.__file__).parent


def test_every_function_of_the_header_is_bound_or_names_one_that_is():
    header = (PACKAGE / "rbm.h").read_text()
    declared = set(re.findall(r"\b(rbm_\w+)\(", re.sub(r"(?s)/\*.*?\*/", "", header)))
    twins = {old: new for new, old in re.findall(r"@see (\w+)\n \*/\n\w+ (\w+)\(", header)}
    used = {
        node.attr
        for file in PACKAGE.glob("*.py")
        for node in ast.walk(ast.parse(file.read_text()))
        if isinstance(node, ast.Attribute) and node.attr.startswith("rbm_")
    }
    assert "rbm_model_train" in declared
    assert used == {twins.get(name, name) for name in declared}


def test_every_status_has_its_own_public_exception():
    assert {0, *KINDS} == set(ffi.typeof("rbm_status").elements)
    assert len({kind.__name__ for kind in KINDS.values()} & set(rbm.__all__)) == len(KINDS)


def test_the_package_is_typed_and_has_the_version_of_the_library():
    assert (PACKAGE / "py.typed").exists()
    assert version("librbm") == rbm.__version__


def python(code, folder=None):
    command = [sys.executable, "-c", code]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)


def test_a_library_of_another_version_is_refused(tmp_path):
    header = Path(shutil.copytree(PACKAGE, tmp_path / "rbm"), "rbm.h")
    header.write_text(header.read_text().replace(f'"{rbm.__version__}"', '"99.0.0"'))
    assert "ImportError: this package needs librbm 99.0.0" in python("import rbm", tmp_path).stderr


def test_only_the_estimator_needs_scikit_learn():
    absent = "import sys; sys.modules.update(sklearn=None, scipy=None); import rbm"
    ran = python(f"{absent}; print(rbm.train([[0, 1]], updates=1).shape)")
    assert ran.stdout == "(2, 16)\n", ran.stderr
