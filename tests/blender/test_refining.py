"""Refine: what a cut mesh keeps, and that the artist's own is never lost."""

import math
import random
from pathlib import Path

import bmesh
import bpy
import numpy as np
import pytest
from driving import census, duplicate, import_world, records, refused, reopen, reports, select
from mathutils import Vector
from mathutils.bvhtree import BVHTree
from mathutils.geometry import barycentric_transform
from modelling import lamp, link, package, rgb, square, trace, world

CORNER_WEIGHTS = [Vector(row) for row in np.eye(3)]


@pytest.fixture(autouse=True)
def awning():
    """With a sun that throws its sharp shadow straight down, round the origin."""
    world(0.1)
    lamp("SUN", 2, angle=0)
    item = square("Awning", 0.9, (0.1, 0.2, 3))
    item.rotation_euler.z = 0.5
    return item


@pytest.fixture
def floor():
    return square(half=2)


def refine(*objects, **settings):
    select(*objects)
    assert bpy.ops.rglight.refine(**({"triangles": 100} | settings)) == {"FINISHED"}


def run_on(operator, *objects):
    select(*objects)
    assert operator() == {"FINISHED"}


def triangles(item):
    return len(item.data.loops) - 2 * len(item.data.polygons)


def shape(mesh):
    return [each.co[:] for each in mesh.vertices], [each.vertices[:] for each in mesh.polygons]


def hills(seed, *, smooth):
    """Bent quads, with every kind of data that a mesh can have."""
    chance = random.Random(seed)
    bpy.ops.mesh.primitive_grid_add(x_subdivisions=4, y_subdivisions=4, size=4)
    item = bpy.context.object
    mesh = item.data
    item.scale = chance.choice([(1, 1, 1), (-1, 1.2, 0.8)])
    for vertex in mesh.vertices:
        vertex.co.z = chance.uniform(0, 0.3)
    for name in ("First", "Second"):
        mesh.materials.append(bpy.data.materials.new(name))
    for face in mesh.polygons:
        face.material_index, face.use_smooth = chance.randrange(2), smooth and chance.random() < 0.9
    for edge in mesh.edges:
        edge.use_seam, edge.use_edge_sharp = chance.random() < 0.3, chance.random() < 0.2
    mesh.uv_layers.new(name="Other")
    mesh.attributes.new("Col", "BYTE_COLOR", "CORNER")
    mesh.attributes.new("Wet", "FLOAT_COLOR", "POINT")
    mesh.attributes.new("Room", "INT", "FACE")
    for corner in mesh.uv_layers["Other"].data:
        corner.uv = chance.random(), chance.random()
    for name in ("Col", "Wet"):
        for each in mesh.attributes[name].data:
            each.color = [chance.random() for _ in range(4)]
    for each in mesh.attributes["Room"].data:
        each.value = chance.randrange(99)
    group = item.vertex_groups.new(name="Sway")
    for index in chance.sample(range(len(mesh.vertices)), 15):
        group.add([index], chance.random(), "REPLACE")
    item.shape_key_add(name="Basis")
    for point in item.shape_key_add(name="Bulge").data:
        point.co.z += chance.random()
    mesh.shape_keys.key_blocks["Bulge"].value = 0
    return item


class Looks:
    """What an object shows at any place of its surface."""

    def __init__(self, item):
        bpy.context.view_layer.update()
        shown = item.evaluated_get(bpy.context.evaluated_depsgraph_get()).data
        mesh = item.data
        shown.calc_loop_triangles()
        self.points = [vertex.co.copy() for vertex in shown.vertices]
        self.triangles = [(each.vertices[:], each.loops[:]) for each in shown.loop_triangles]
        self.tree = BVHTree.FromPolygons(self.points, [each for each, _ in self.triangles])
        faces = [mesh.polygons[each.polygon_index] for each in shown.loop_triangles]
        rooms = mesh.attributes["Room"].data
        self.faces = [(face.material_index, rooms[face.index].value) for face in faces]
        of_corners = [loop.vertex_index for loop in mesh.loops]
        keys = mesh.shape_keys.key_blocks
        of_vertices = {
            "Wet": [each.color[:] for each in mesh.attributes["Wet"].data],
            "Sway": [[sum(each.weight for each in vertex.groups)] for vertex in mesh.vertices],
            **{block.name: [each.co[:] for each in block.data] for block in keys},
        }
        self.corners = {
            **{name: np.array(rows)[of_corners] for name, rows in of_vertices.items()},
            **{uvs.name: np.array([each.uv[:] for each in uvs.data]) for uvs in mesh.uv_layers},
            "Col": np.array([each.color[:] for each in mesh.attributes["Col"].data]),
            "normal": package("base.compat").corner_normals(shown).reshape(-1, 3),
        }

    def at(self, point):
        place, _, index, distance = self.tree.find_nearest(point)
        assert distance < 1e-5
        vertices, loops = self.triangles[index]
        outline = (self.points[each] for each in vertices)
        weights = np.array(barycentric_transform(place, *outline, *CORNER_WEIGHTS))
        values = {name: weights @ rows[list(loops)] for name, rows in self.corners.items()}
        values["normal"] /= np.linalg.norm(values["normal"])
        return values | {"face": self.faces[index]}

    def middles(self):
        return [sum((self.points[i] for i in each), Vector()) / 3 for each, _ in self.triangles]


def assert_looks_alike(before, after):
    # Col has bytes, and Blender stores custom normals to about a hundredth.
    tolerances = {"Col": 0.01, "normal": 0.02}
    for point in after.middles():
        old, new = before.at(point), after.at(point)
        for name, value in old.items():
            assert np.allclose(new[name], value, atol=tolerances.get(name, 1e-3)), name


def marked_length(mesh, flag):
    ends = (
        [mesh.vertices[i].co for i in edge.vertices] for edge in mesh.edges if getattr(edge, flag)
    )
    return sum((start - end).length for start, end in ends)


def rim_length(*objects):
    """It grows with every crack and T-junction."""
    joined = bmesh.new()
    for item in objects:
        count = len(joined.verts)
        joined.from_mesh(item.data)
        bmesh.ops.transform(joined, matrix=item.matrix_world, verts=list(joined.verts)[count:])
    bmesh.ops.remove_doubles(joined, verts=joined.verts, dist=1e-5)
    assert all(edge.link_faces for edge in joined.edges)
    return sum(edge.calc_length() for edge in joined.edges if edge.is_boundary)


@pytest.mark.parametrize(("seed", "smooth"), [(1, True), (2, False), (5, True)])
def test_cut_mesh_looks_and_deforms_as_before(seed, smooth):
    item = hills(seed, smooth=smooth)
    if seed == 5 and bpy.app.version < (4, 1):
        item.data.use_auto_smooth = True
    old, before, rim = item.data, Looks(item), rim_length(item)
    refine(item, triangles=200)
    assert 32 + 150 < triangles(item) <= 32 + 200
    assert not item.data.validate()
    assert_looks_alike(before, Looks(item))
    assert rim_length(item) == pytest.approx(rim)
    assert marked_length(item.data, "use_seam") == pytest.approx(marked_length(old, "use_seam"))
    assert marked_length(item.data, "use_edge_sharp") >= marked_length(old, "use_edge_sharp") - 1e-4


@pytest.mark.skipif(bpy.app.version < (4, 2), reason="Auto Smooth is no modifier yet")
def test_smooth_by_angle_still_shows_the_same_normals():
    item = hills(1, smooth=True)
    assets = Path(bpy.utils.system_resource("DATAFILES"), "assets")
    for path in (
        *assets.rglob("smooth_by_angle.blend"),
        *assets.rglob("geometry_nodes_essentials.blend"),
    ):
        with bpy.data.libraries.load(str(path)) as (_, wanted):
            wanted.node_groups = ["Smooth by Angle"]
    modifier = item.modifiers.new("Smooth", "NODES")
    modifier.node_group = bpy.data.node_groups["Smooth by Angle"]
    angle = modifier.node_group.interface.items_tree["Angle"].identifier
    if hasattr(modifier, "properties"):
        getattr(modifier.properties.inputs, angle).value = 0.2
    else:
        modifier[angle] = 0.2
    before = Looks(item)
    refine(item)
    assert triangles(item) > 100
    assert_looks_alike(before, Looks(item))


@pytest.mark.parametrize("model", ["PHYSICAL", "CLASSIC"])
def test_shadow_becomes_sharp_and_the_scene_tells_the_figures(floor, model, capfd):
    refine(floor, model=model)
    last = bpy.context.scene.rglight.refined
    assert (last.triangles_before, last.triangles_after) == (2, triangles(floor))
    assert last.error_after < last.error_before / 4
    assert f"Added {triangles(floor) - 2} triangles" in reports(capfd)
    assert not floor.data.has_custom_normals
    light, inside, outside = rgb(floor)[:, 0], [], []
    for face in floor.data.polygons:
        offset = face.center - Vector((0.1, 0.2, 0))
        along, across = Vector((math.cos(0.5), math.sin(0.5), 0)), Vector((-0.479, 0.878, 0))
        out = max(abs(offset.dot(along)), abs(offset.dot(across))) - 0.9
        if abs(out) > 0.15:
            (outside if out > 0 else inside).append(light[list(face.loop_indices)].mean())
    assert max(inside) + 50 < min(outside)


def test_far_faces_keep_their_quads_and_an_even_object_its_mesh(floor):
    bpy.ops.mesh.primitive_grid_add(x_subdivisions=6, y_subdivisions=6, size=24)
    ground, far = bpy.context.object, square("Far", location=(60, 0, 0))
    bpy.data.objects.remove(floor)
    own = far.data
    refine(ground, far)
    assert far.data == own
    assert "Traced" in own.color_attributes
    rim = [face for face in ground.data.polygons if max(map(abs, face.center)) > 8]
    assert [len(face.vertices) for face in rim] == [4] * 20


def test_each_kind_of_budget(floor):
    settings = bpy.context.scene.rglight.refining
    select(floor)
    bpy.ops.rglight.refine(percent=1000)
    assert 20 <= triangles(floor) <= 22
    bpy.ops.rglight.refine(percent=1000, triangles=10)
    assert 10 <= triangles(floor) <= 12
    settings.limit, settings.error = "ERROR", 12
    bpy.ops.rglight.refine()
    assert 6 < bpy.context.scene.rglight.refined.error_after <= 12
    settings.limit, settings.triangles = "TRIANGLES", 0
    bpy.ops.rglight.refine()
    assert floor.data.name == "Floor"


def test_refining_again_starts_from_the_artists_mesh(floor, awning):
    refine(floor)
    first, counts = shape(floor.data), census()
    awning.location.x += 0.7
    refine(floor)
    assert shape(floor.data) != first
    awning.location.x = 0.1
    refine(floor)
    assert shape(floor.data) == first
    assert census() == counts
    assert floor.data.name == "Floor Refined"


def test_unrefine_brings_back_the_very_mesh_after_reopening(tmp_path):
    item = hills(3, smooth=True)
    name, before, own = item.name, Looks(item), (item.data.name, shape(item.data))
    refine(item)
    reopen(tmp_path)
    reopen(tmp_path)
    item = bpy.data.objects[name]
    refine(item, triangles=50)
    assert triangles(item) <= 32 + 50
    run_on(bpy.ops.rglight.unrefine, item)
    assert (item.data.name, shape(item.data)) == own
    assert_looks_alike(before, Looks(item))
    assert len(bpy.data.meshes) == 2
    assert "None of the selected" in refused(bpy.ops.rglight.unrefine)


def test_linked_duplicate_is_left_alone_and_linked_again(floor):
    twin = link("Twin", floor.data, (9, 0, 0))
    refine(floor)
    assert triangles(twin) == 2
    assert not twin.data.color_attributes
    run_on(bpy.ops.rglight.unrefine, floor)
    assert floor.data == twin.data


def move_vertex(item):
    item.data.shape_keys.key_blocks["Basis"].data[30].co.z += 0.01


def paint_on(name):
    def paint(item):
        item.data.color_attributes[name].data[7].color = 1, 0, 1, 1

    return paint


def paint_alpha(item):
    item.data.color_attributes["Traced"].data[7].color[3] = 0.5


def delete_face(item):
    edited = bmesh.new()
    edited.from_mesh(item.data)
    edited.faces.remove(next(iter(edited.faces)))
    edited.to_mesh(item.data)


EDITS = {
    "vertex": move_vertex,
    "face": delete_face,
    "paint": paint_on("Col"),
    "light": paint_on("Traced"),
    "alpha": paint_alpha,
    "uv": lambda item: setattr(item.data.uv_layers[0].data[3], "uv", (9, 9)),
    "seam": lambda item: setattr(item.data.edges[-1], "use_seam", not item.data.edges[-1].use_seam),
    "weight": lambda item: item.vertex_groups[0].add([30], 0.123, "REPLACE"),
    "group": lambda item: item.vertex_groups.new(),
    "key": lambda item: item.shape_key_add(),
    "driver": lambda item: item.data.shape_keys.key_blocks[1].driver_add("value"),
    "layer": lambda item: item.data.attributes.new("New", "FLOAT", "POINT"),
    "property": lambda item: item.data.__setitem__("collision", "mesh"),
}


@pytest.mark.parametrize("edit", EDITS)
def test_edit_is_never_dropped(edit, capfd, tmp_path):
    item = hills(1, smooth=True)
    refine(item, triangles=40, rays=8)
    EDITS[edit](item)
    edited = item.data
    assert "Not cut" in refused(bpy.ops.rglight.refine)
    assert item.data == edited
    run_on(bpy.ops.rglight.unrefine, item)
    assert 'stays in the file: Grid in "Grid Refined"' in reports(capfd)
    assert triangles(item) == 32
    reopen(tmp_path)
    assert "Grid Refined" in bpy.data.meshes


def test_looking_tracing_and_dressing_are_no_edits():
    item = hills(1, smooth=True)
    refine(item)
    for mode in ("EDIT", "VERTEX_PAINT"):
        bpy.ops.object.mode_set(mode=mode)
        if mode == "EDIT":
            bpy.ops.mesh.select_all(action="INVERT")
        bpy.ops.object.mode_set(mode="OBJECT")
    bpy.data.lights[0].energy = 1
    trace(item, float_layer=True)
    bpy.ops.rglight.show_traced(light="SKY")
    moss = item.data.materials[0] = bpy.data.materials.new("Moss")
    item.data.materials.append(moss)
    item.data.shape_keys.key_blocks["Bulge"].value = 0.25
    for operator in (lambda: bpy.ops.rglight.refine(triangles=20), bpy.ops.rglight.unrefine):
        run_on(operator, item)
        assert triangles(item) <= 52
        assert item.data.materials[:][::2] == [moss, moss]
        assert item.data.shape_keys.key_blocks["Bulge"].value == 0.25
    assert len(bpy.data.meshes) == 2


def test_edited_mesh_is_traced_with_the_rest_until_it_is_kept(floor, capfd):
    other = square("Other", 2, (0, 0, -5))
    refine(floor)
    floor.data.vertices[0].co.x -= 1
    edited, light = shape(floor.data), rgb(floor)
    bpy.data.lights[0].energy = 1
    refine(floor, other)
    assert "edited after refining" in reports(capfd)
    assert shape(floor.data) == edited
    assert rgb(floor).mean() < light.mean() - 10
    run_on(bpy.ops.rglight.keep_refined, floor)
    assert bpy.data.meshes["Floor"].use_fake_user
    refine(floor, triangles=20)
    assert triangles(floor) > len(edited[1])
    run_on(bpy.ops.rglight.unrefine, floor)
    assert shape(floor.data) == edited


@pytest.fixture
def kit():
    first = square("Tile", 1, (-1, -1, 0))
    tiles = [first, *(link("Tile", first.data, (x, y, 0)) for x, y in ((1, -1), (-1, 1), (1, 1)))]
    tiles[1].rotation_euler.z, tiles[2].scale.x = math.pi / 2, -1
    return tiles


def test_modules_are_cut_and_brought_back_together(kit, awning, capfd):
    refine(*kit)
    assert rim_length(*kit) == pytest.approx(16)
    awning.location.y -= 0.4
    refine(kit[0], triangles=10)
    assert "Also cut again" in reports(capfd)
    assert rim_length(*kit) == pytest.approx(16)
    assert 60 < sum(map(triangles, kit)) <= 8 + 110
    run_on(bpy.ops.rglight.unrefine, kit[3])
    assert len({item.data for item in kit}) == 1


def test_module_is_not_cut_along_one_that_stays(kit):
    refine(kit[0], kit[1])
    assert sum(map(triangles, kit)) > 50
    assert rim_length(*kit) == pytest.approx(16)


def test_module_beside_an_edited_one_keeps_its_cuts(kit):
    refine(*kit)
    kit[0].data.uv_layers[0].data[0].uv = 5, 5
    select(kit[1])
    assert "share cut edges" in refused(bpy.ops.rglight.refine)


def test_copy_of_a_refined_object_has_the_same_original(floor):
    refine(floor)
    copy = duplicate(floor)
    copy.location.x = 20
    run_on(bpy.ops.rglight.unrefine, copy)
    assert (triangles(copy), triangles(floor) > 50) == (2, True)


def test_applied_light_follows_and_the_painting_stays_clean():
    item = hills(1, smooth=False)
    before = Looks(item)
    trace(item)
    bpy.ops.rglight.apply_traced(layer="Col", mode="MULTIPLY")
    for count in (100, 60):
        refine(item, triangles=count)
        assert 32 + count - 2 <= triangles(item) <= 32 + count
        assert item.data.rglight.applied.is_set
    bpy.ops.rglight.unapply_traced()
    assert_looks_alike(before, Looks(item))
    bpy.ops.rglight.apply_traced(layer="Col", mode="MULTIPLY")
    bpy.ops.rglight.unrefine()
    assert item.data.rglight.applied.is_set
    bpy.ops.rglight.unapply_traced()
    assert_looks_alike(before, Looks(item))


@pytest.mark.parametrize("kind", ["SIMPLE_DEFORM", "ARMATURE"])
def test_mesh_with_a_modifier_is_traced_but_not_cut(floor, kind, capfd):
    thick = square("Thick", 2, (0, 0, -4))
    thick.modifiers.new("Bend", kind)
    refine(floor, thick)
    assert "apply the modifiers of: Thick" in reports(capfd)
    assert (triangles(thick), "Traced" in thick.data.color_attributes) == (2, True)


def test_world_is_not_cut_along_with_other_meshes():
    import_world()
    static, own = records("MPSO")[2], square("Own")
    count = len(static.data.polygons)
    select(static, own)
    bpy.ops.rglight.refine(rays=4)
    assert len(static.data.polygons) == count


def test_normals_are_those_of_the_pose_that_shows():
    item = hills(1, smooth=True)
    item.data.shape_keys.key_blocks["Bulge"].value = 1
    before, rest = Looks(item), shape(item.data)[0]
    refine(item)
    assert_looks_alike(before, Looks(item))
    assert shape(item.data)[0][: len(rest)] == rest


def animated(item):
    keys = item.data.shape_keys
    keys.key_blocks["Bulge"].keyframe_insert("slider_max")
    driver = keys.key_blocks["Bulge"].driver_add("value").driver
    driver.variables.new().targets[0].id = bpy.data.objects["Awning"]
    return item


ANIMATION_EDITS = {
    "none": lambda _: bpy.context.scene.frame_set(9),
    "action": lambda data: setattr(data, "action", bpy.data.actions.new("Other")),
    "target": lambda data: setattr(data.drivers[0].driver.variables[0].targets[0], "id", None),
    "curve": lambda data: data.drivers[0].keyframe_points.insert(5, 0),
}


@pytest.mark.parametrize("edit", ANIMATION_EDITS)
def test_change_of_animation_is_an_edit(edit, tmp_path):
    refine(animated(hills(1, smooth=False)), rays=8)
    reopen(tmp_path)
    item = bpy.data.objects["Grid"]
    ANIMATION_EDITS[edit](item.data.shape_keys.animation_data)
    if edit == "none":
        refine(item, triangles=10)
    else:
        assert "edited after refining" in refused(bpy.ops.rglight.refine)


@pytest.mark.parametrize("domain", ["POINT", "EDGE", "FACE", "CORNER"])
def test_every_kind_of_attribute_comes_through(floor, domain):
    kinds = floor.data.attributes.bl_rna.functions["new"].parameters["type"].enum_items.keys()
    for kind in kinds:
        floor.data.attributes.new(kind, kind, domain)
    refine(floor, triangles=20)
    assert [floor.data.attributes[kind].data_type for kind in kinds] == kinds


@pytest.mark.parametrize("flat", [True, False])
@pytest.mark.parametrize("scale", [(2, 2, 2), (-1, 1.5, 1)])
def test_applied_transform_goes_along_to_the_artists_mesh(flat, scale):
    item = square(half=2) if flat else hills(1, smooth=False)
    item.shape_key_clear()
    refine(item)
    item.location, item.rotation_euler, item.scale = (1, 2, 0), (math.pi / 2, 0, 0.3), scale
    bpy.ops.object.transform_apply()
    places, normal = shape(item.data)[0], item.data.polygons[0].normal.copy()
    bpy.ops.rglight.unrefine()
    assert np.allclose(shape(item.data)[0], places[: len(item.data.vertices)], atol=1e-4)
    assert item.data.polygons[0].normal.dot(normal) > 0.8


def test_applied_light_and_the_name_outlast_the_round_of_editing(floor):
    floor.data.materials.append(bpy.data.materials.new("Stone"))
    floor.active_material.use_nodes = True
    refine(floor)
    bpy.ops.rglight.apply_traced()
    floor.data.name = "Paving"
    floor.active_material.node_tree.nodes["Principled BSDF"].inputs["Roughness"].default_value = 1
    refine(floor, triangles=50)
    assert (floor.data.name, floor.active_material.name) == ("Paving", "Stone (lit)")
    bpy.ops.rglight.unrefine()
    assert rgb(floor, "Lit").tolist() == rgb(floor).tolist()
    floor.data.vertices[0].co.z = 0.1
    refine(floor)
    assert triangles(floor) > 50
    assert rgb(floor, "Lit").tolist() == rgb(floor).tolist()


def test_mesh_that_was_emptied_can_be_unrefined(kit):
    refine(*kit)
    kit[0].data.clear_geometry()
    run_on(bpy.ops.rglight.unrefine, kit[0])
    assert triangles(kit[0]) == 2
