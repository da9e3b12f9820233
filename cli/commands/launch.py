"""`sayso eval` begins here, so that its first worker starts while this process is still importing."""

from argparse import Namespace
from contextlib import nullcontext

from ...evals.running.workers import Process


def evaluate(arguments: Namespace) -> int:
    with nullcontext() if arguments.ray else Process.head_start(arguments.workers or 1, "sayso.evals.running.runner"):
        from .evaluate import evaluate

        return evaluate(arguments)
