"""The scene in 3D: the table, the arm, and the things, which can be dragged and clicked."""

from collections.abc import Callable, Coroutine, Sequence
from itertools import count

import numpy as np
import trimesh
import viser
from numpy.typing import ArrayLike

from ...planning.vocabulary import TABLE, WORK_AREA
from ...sim import figure
from ...sim.engine import rotation_matrix
from ...sim.kinds import RGB
from ...sim.world import World
from ...world.objects import Object

WOOD = (200, 162, 116)
POINTER = (255, 196, 0)
THICKNESS = 0.03
FIELD_OF_VIEW = 38  # degrees across the shorter side of the view
CARRY_HEIGHT = 0.02
POINTER_SIZE = 0.035
SAME_THING = 0.015  # metres by which the middles of a body and of a believed thing may lie outside each other

Drop = Callable[[str, np.ndarray], object]
"""Told of a thing's name and how far it was dragged over the table, shape (2,)."""
Click = Callable[[Object | None], None]
"""Told of the believed thing that was clicked, or None if the robot knows of nothing there."""

_stages = count()


def furnish(server: viser.ViserServer) -> None:
    """What every scene has."""
    server.initial_camera.position, server.initial_camera.look_at = (0.35, -1.0, 0.85), (0, 0.03, 0.15)
    server.initial_camera.fov = float(np.radians(FIELD_OF_VIEW))
    server.on_client_connect(_keep_table_in_view)
    server.scene.configure_environment_map(None)  # these two are slow where there is no GPU
    server.scene.configure_default_lights(cast_shadow=False)
    server.scene.add_light_hemisphere("/sky", ground_color=(150, 135, 120), intensity=1.3, position=(0, 0, 1))
    middle, size = np.mean(TABLE, axis=1), np.ptp(TABLE, axis=1)
    server.scene.add_box("/table", WOOD, (*size, THICKNESS), position=(*middle, -THICKNESS / 2))
    (left, right), (bottom, top) = WORK_AREA
    corners = np.array([(left, bottom, 0), (right, bottom, 0), (right, top, 0), (left, top, 0)]) + (0, 0, 5e-4)
    edges = np.stack([corners, np.roll(corners, 1, 0)], 1)
    server.scene.add_line_segments("/work area", edges, (176, 146, 108), thickness=0.003)


async def _keep_table_in_view(client: viser.ClientHandle) -> None:
    """viser's field of view is the vertical one, so a view that is higher than wide needs more of it."""

    async def fit(camera: viser.CameraHandle) -> None:
        wanted = 2 * np.arctan(np.tan(np.radians(FIELD_OF_VIEW) / 2) / min(camera.aspect, 1))
        if abs(camera.fov - wanted) > 0.01:
            camera.fov = float(wanted)

    client.camera.on_update(fit)
    await fit(client.camera)


class Stage:
    """One physics world on show. `update` reads that world, and so belongs on the thread that steps it."""

    def __init__(self, scene: viser.SceneApi, world: World, drop: Drop, click: Click) -> None:
        self._scene, self._world, self._drop, self._click = scene, world, drop, click
        self._root = scene.add_frame(f"/world {next(_stages)}", show_axes=False)
        self._links: dict[int, dict[int, viser.FrameHandle]] = {}
        self._shown: dict[tuple[int, int], figure.Pose] = {}
        self._meshes: dict[tuple[int, int], viser.MeshHandle] = {}
        self._vertices: dict[tuple[int, int], np.ndarray] = {}
        """Of each body's links, in their own frames."""
        self._believed: Sequence[Object] = ()
        self._boxes: list[viser.SceneNodeHandle] = []
        self._holders: dict[str, viser.FrameHandle] = {}
        self._grabbed = np.zeros(3)
        self._draw(self._root.name, world.robot)
        for index, (name, body) in enumerate((world.bodies | world.waiting).items()):
            holder = self._holders[name] = scene.add_frame(f"{self._root.name}/thing {index}", show_axes=False)
            for mesh in (mesh for each in body.ids for mesh in self._draw(holder.name, each, body.centre)):
                mesh.on_drag(self._dragger(name))
                mesh.on_click(lambda _, ids=body.ids: self._click(self._believed_as(ids)))
        cone = trimesh.creation.cone(POINTER_SIZE / 2.5, POINTER_SIZE)
        self._pointer = scene.add_mesh_simple(
            f"{self._root.name}/pointer", cone.vertices, cone.faces, color=POINTER, wxyz=(0, 1, 0, 0), visible=False
        )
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

    def believe(self, things: Sequence[Object], draw: bool) -> None:
        """What a click can mean. On a real table, of which nothing else is known, `draw` each thing's box."""
        self._believed = [thing for thing in things if not thing.lost]
        for node in self._boxes:
            node.remove()
        self._boxes = []
        for thing in self._believed if draw else ():
            self._boxes.append(box := self._box(thing))
            box.on_click(lambda _, thing=thing: self._click(thing))

    def show_pointer(self, thing: Object | None) -> None:
        if thing:
            self._pointer.position = (*thing.xy, thing.top + 1.2 * POINTER_SIZE)
        self._pointer.visible = thing is not None

    def remove(self) -> None:
        self._root.remove()

    def _draw(self, parent: str, body: int, centre: ArrayLike = 0) -> list[viser.MeshHandle]:
        meshes, frames = [], self._links.setdefault(body, {})
        for link, pieces in figure.pieces(self._world.client, body, centre).items():
            name = f"{parent}/body {body} link {link}"
            frames[link] = self._scene.add_frame(name, show_axes=False)
            self._vertices[body, link] = np.vstack([piece.vertices for piece in pieces])
            for index, piece in enumerate(pieces):
                meshes.append(
                    self._scene.add_mesh_simple(f"{name}/{index}", piece.vertices, piece.faces, color=piece.rgb)
                )
                self._meshes[body, piece.shape] = meshes[-1]
        return meshes

    def _believed_as(self, bodies: Sequence[int]) -> Object | None:
        """The believed thing whose place and size best match these bodies as they are drawn."""
        links = [(self._vertices[key], *self._shown[key]) for key in self._vertices if key[0] in bodies]
        points = np.vstack([vertices @ rotation_matrix(turn).T + position for vertices, position, turn in links])
        low, high = points.min(axis=0), points.max(axis=0)
        middle, size = (low + high) / 2, high - low

        def is_there(thing: Object) -> bool:
            reach = np.minimum(size, max(thing.size)) / 2 + SAME_THING
            return bool((np.abs(middle - thing.position) < reach).all())

        def mismatch(thing: Object) -> float:
            return float(np.linalg.norm(middle - thing.position) + abs(size.max() - max(thing.size)))

        return min(filter(is_there, self._believed), key=mismatch, default=None)

    def _box(self, thing: Object) -> viser.BoxHandle | viser.CylinderHandle:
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
