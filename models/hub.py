"""Pinned files from the Hugging Face hub, downloaded once."""

from collections.abc import Sequence
from pathlib import Path

from ..errors import Unreachable


def fetch(repo: str, revision: str, files: Sequence[str]) -> Path:
    """The folder that holds `files` as of the commit `revision`. The network is used only for those not yet there."""
    from huggingface_hub import constants

    folder = Path(constants.HF_HUB_CACHE) / f"models--{repo.replace('/', '--')}" / "snapshots" / revision
    for name in files:
        if not (folder / name).is_file():
            _download(repo, revision, name)
    return folder


def _download(repo: str, revision: str, name: str) -> None:
    from huggingface_hub import constants, hf_hub_download

    try:
        hf_hub_download(repo, name, revision=revision, cache_dir=constants.HF_HUB_CACHE)
    except Exception as error:  # The hub client lets through the errors of whichever HTTP library it is built on.
        cause = str(error).strip().partition("\n")[0] or type(error).__name__
        raise Unreachable(
            f"Could not download {name} of {repo}, which is needed once: {cause} "
            f"Connect to the internet and try again, or copy the model into {constants.HF_HUB_CACHE}."
        ) from error
