"""The scene in 3D: the table, the arm, and the things, which can be dragged."""

from collections.abc import Callable, Coroutine, Iterable
from itertools import count

import numpy as np
import viser
from numpy.typing import ArrayLike

from ...planning.vocabulary import TABLE, WORK_AREA
from ...sim import figure
from ...sim.kinds import RGB
from ...sim.world import World
from ...world.objects import Object

WOOD = (200, 162, 116)
ROOM = (186, 199, 214)
THICKNESS = 0.03
CARRY_HEIGHT = 0.02

Drop = Callable[[str, np.ndarray], object]
"""Told of a thing's name and how far it was dragged over the table, shape (2,)."""

_stages = count()


def furnish(server: viser.ViserServer) -> None:
    """What every scene has."""
    server.initial_camera.position, server.initial_camera.look_at = (0.5, -1.15, 0.95), (0, 0.08, 0.25)
    server.initial_camera.fov = float(np.radians(48))
    server.scene.configure_environment_map(None)  # these two are slow where there is no GPU
    server.scene.configure_default_lights(cast_shadow=False)
    server.scene.add_light_hemisphere("/sky", ground_color=(150, 135, 120), intensity=1.3, position=(0, 0, 1))
    server.scene.set_background_image(np.linspace([ROOM] * 2, [(240, 243, 246)] * 2, 64).astype(np.uint8), format="png")
    middle, size = np.mean(TABLE, axis=1), np.ptp(TABLE, axis=1)
    server.scene.add_box("/table", WOOD, (*size, THICKNESS), position=(*middle, -THICKNESS / 2))
    (left, right), (bottom, top) = WORK_AREA
    corners = np.array([(left, bottom, 0), (right, bottom, 0), (right, top, 0), (left, top, 0)]) + (0, 0, 5e-4)
    edges = np.stack([corners, np.roll(corners, 1, 0)], 1)
    server.scene.add_line_segments("/work area", edges, (176, 146, 108), thickness=0.003)


class Stage:
    """One physics world on show. `update` reads that world, and so belongs on the thread that steps it."""

    def __init__(self, scene: viser.SceneApi, world: World, drop: Drop) -> None:
        self._scene, self._world, self._drop = scene, world, drop
        self._root = scene.add_frame(f"/world {next(_stages)}", show_axes=False)
        self._links: dict[int, dict[int, viser.FrameHandle]] = {}
        self._shown: dict[tuple[int, int], figure.Pose] = {}
        self._meshes: dict[tuple[int, int], viser.MeshHandle] = {}
        self._believed: list[viser.SceneNodeHandle] = []
        self._holders: dict[str, viser.FrameHandle] = {}
        self._grabbed = np.zeros(3)
        self._draw(self._root.name, world.robot)
        for index, (name, body) in enumerate((world.bodies | world.waiting).items()):
            holder = self._holders[name] = scene.add_frame(f"{self._root.name}/thing {index}", show_axes=False)
            for mesh in (mesh for each in body.ids for mesh in self._draw(holder.name, each, body.centre)):
                mesh.on_drag(self._dragger(name))
        self.update()

    def update(self) -> None:
        for body, frames in self._links.items():
            for link, pose in figure.poses(self._world.client, body).items():
                if link in frames and self._shown.get((body, link)) != pose:
                    position, (x, y, z, w) = self._shown[body, link] = pose
                    frames[link].position, frames[link].wxyz = position, (w, x, y, z)
        for name, holder in self._holders.items():
            holder.visible = name in self._world.bodies
        for smear in self._world.wiped:
            self._meshes[smear].visible = False

    def let_go(self, name: str) -> None:
        """Show a dragged thing where the physics has it."""
        if name in self._holders:
            self._holders[name].position = (0, 0, 0)

    def show_believed(self, things: Iterable[Object]) -> None:
        """For a real table, of which nothing else is known: each thing's box."""
        for node in self._believed:
            node.remove()
        self._believed = [self._box(thing) for thing in things if not thing.lost]

    def remove(self) -> None:
        self._root.remove()

    def _draw(self, parent: str, body: int, centre: ArrayLike = 0) -> list[viser.MeshHandle]:
        meshes, frames = [], self._links.setdefault(body, {})
        for link, pieces in figure.pieces(self._world.client, body, centre).items():
            name = f"{parent}/body {body} link {link}"
            frames[link] = self._scene.add_frame(name, show_axes=False)
            for index, piece in enumerate(pieces):
                meshes.append(
                    self._scene.add_mesh_simple(f"{name}/{index}", piece.vertices, piece.faces, color=piece.rgb)
                )
                self._meshes[body, piece.shape] = meshes[-1]
        return meshes

    def _box(self, thing: Object) -> viser.SceneNodeHandle:
        name, color, opacity = f"{self._root.name}/belief {thing.id}", RGB[thing.color], 0.5 if thing.hollow else 0.9
        if thing.form.round:
            radius, height = thing.size[1] / 2, thing.size[2]
            return self._scene.add_cylinder(name, radius, height, color, opacity=opacity, position=thing.position)
        half = np.radians(thing.yaw) / 2
        wxyz = (np.cos(half), 0, 0, np.sin(half))
        return self._scene.add_box(name, color, thing.size, opacity=opacity, position=thing.position, wxyz=wxyz)

    def _dragger(self, name: str) -> Callable[[viser.SceneNodeDragEvent], Coroutine]:
        async def drag(event: viser.SceneNodeDragEvent) -> None:  # async, so that the events keep their order
            holder = self._holders[name]
            if event.phase == "start":
                self._grabbed = np.array(event.start_position)
            eye = event.client.camera.position
            ray = event.end_position - eye
            if (fall := self._grabbed[2] - eye[2]) * ray[2] > 0:
                holder.position = (*(eye + ray * fall / ray[2] - self._grabbed)[:2], CARRY_HEIGHT)
            if event.phase == "end":
                self._drop(name, holder.position[:2].copy())

        return drag
