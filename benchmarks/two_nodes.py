"""Runs a `sayso` command on a two-node Ray cluster: `python benchmarks/two_nodes.py eval basics --episodes 2`.

The cluster lives in Linux namespaces of its own, so it has only loopback and none of its processes outlasts it.
"""

import os
import subprocess
import sys
import tempfile

from sayso.cli.main import main as sayso
from sayso.evals.running.cluster import ON_LOOPBACK, QUIET

ISOLATED = ["unshare", "--map-root-user", "--net", "--pid", "--fork", "--kill-child", "--mount-proc"]
INSIDE = "--inside"


def main() -> int:
    if sys.argv[1:2] == [INSIDE]:
        return on_two_nodes(sys.argv[2:])
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:  # Ray's sockets need a short path.
        environment = os.environ | QUIET | ON_LOOPBACK | {"RAY_TMPDIR": folder, "RAY_worker_niceness": "0"}
        return subprocess.run([*ISOLATED, sys.executable, __file__, INSIDE, *sys.argv[1:]], env=environment).returncode


def on_two_nodes(command: list[str]) -> int:
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    import ray
    from ray.cluster_utils import Cluster

    cluster = Cluster(shutdown_at_exit=False, enable_token_auth=False)
    for _ in range(2):
        cluster.add_node(num_cpus=1, include_dashboard=False)
    status = sayso([*command, "--ray", cluster.address])
    actors = cluster.global_state.actor_table(None).values()
    print(f"Workers ran on {len({actor['Address']['NodeID'] for actor in actors})} nodes of Ray {ray.__version__}.")
    return status


if __name__ == "__main__":
    sys.exit(main())
