"""`sayso doctor` and `sayso train`."""

from argparse import Namespace


def doctor(arguments: Namespace) -> int:
    from .doctor import doctor

    return doctor(arguments.model, arguments.vlm, arguments.base_url)


def train(arguments: Namespace) -> int:
    arguments.out.mkdir(parents=True, exist_ok=True)
    for part, trainer in {"affordances": _affordances, "naming": _naming, "language": _language}.items():
        if arguments.part in (part, "all"):
            trainer(arguments)
    print(f"The weights and their cards are in {arguments.out}")
    return 0


def _affordances(arguments: Namespace) -> None:
    from ..learning.affordances import train_affordances

    train_affordances(arguments.out, seed=arguments.seed, **({"tries": arguments.tries} if arguments.tries else {}))


def _naming(arguments: Namespace) -> None:
    from ..learning.naming import train_naming

    train_naming(arguments.out, seed=arguments.seed, **({"scenes": arguments.scenes} if arguments.scenes else {}))


def _language(arguments: Namespace) -> None:
    from .language import train

    train(arguments)
