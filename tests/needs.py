"""A test that needs something from outside skips on a user's machine, and fails in CI."""

import importlib
import os
import shutil

import pytest


def _lacking(name):
    if os.environ.get("CI"):
        pytest.fail(f"{name} is not installed, and CI must run every test")
    pytest.skip(f"needs {name}")


def need_program(*names):
    path = os.pathsep.join([os.environ.get("PATH", ""), "/usr/sbin"])
    found = next(filter(None, (shutil.which(name, path=path) for name in names)), None)
    return found or _lacking(names[0])


def need_module(name):
    try:
        return importlib.import_module(name)
    except ModuleNotFoundError:
        return _lacking(name)
