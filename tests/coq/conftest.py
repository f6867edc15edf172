import shutil

import pytest

from rrla.coq import project
from rrla.ledger.discovery import get_proofs_directory


@pytest.fixture
def coq_directory(tmp_path, monkeypatch):
    """A copy of proofs/coq, which the product reads in place of the original."""
    monkeypatch.setattr(project, "get_proofs_directory", lambda: tmp_path)
    return shutil.copytree(get_proofs_directory() / "coq", tmp_path / "coq")
