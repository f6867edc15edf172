"""Claims as Coq theorems: generating their propositions, running Coq, and the record of a run."""

from rrla.coq.api import prove
from rrla.coq.project import CoqRun
from rrla.coq.record import get_certificates

__all__ = ["CoqRun", "get_certificates", "prove"]
