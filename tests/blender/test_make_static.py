"""The user's own meshes and materials as statics."""

import shutil

import bmesh
import bpy
import numpy as np
import pytest
from driving import (
    census,
    delete,
    duplicate,
    exported,
    import_world,
    layer_colors,
    records,
    refused,
    reopen,
    reports,
    select,
)
from modelling import lamp, link, node_material
from shaping import (
    FLOOR,
    as_the_game_finds_it,
    cube,
    edit_mesh,
    lift_a_vertex,
    make_static,
    model_of,
    points,
    saved_table,
    solid,
    texels_of,
    textured,
)

from support.tables import expected_table


@pytest.fixture
def floor(game):
    import_world(game=game)
    return records("MPSO")[FLOOR]


def palette_picture(floor, side=16):
    """Blocks of colours that the palette has."""
    colors = np.unique(texels_of(floor.data.materials[0]).reshape(-1, 4), axis=0)
    colors = colors[colors[:, :3].any(axis=1)]
    return colors[np.random.default_rng(5).integers(len(colors), size=(side, side))]


def assert_same_points(first, second, tolerance=1e-3):
    gaps = np.linalg.norm(first[:, None] - second[None], axis=2)
    assert max(gaps.min(axis=0).max(), gaps.min(axis=1).max()) < tolerance


@pytest.mark.parametrize("scale", [(1, 1, 1), (12, 0.5, 2), (-1, 1, 1)])
def test_mesh_stays_where_it_was_and_the_saved_game_bakes_as_blender_shows(floor, game, scale):
    stall = cube(floor)
    stall.scale, stall.rotation_euler = scale, (0.2, 0, 0.7)
    stall.location.x += 0.013
    before = points(stall)
    assert make_static(stall) == [stall]
    assert_same_points(points(stall), before)
    assert stall.scale[:] == pytest.approx((1, 1, 1), abs=1e-4)
    centre = before.mean(axis=0)
    for face in stall.data.polygons:
        outward = np.array(stall.matrix_world @ face.center) - centre
        assert outward @ (stall.matrix_world.to_3x3() @ face.normal) > 0
    statics = [each for each in saved_table(game)["instances"] if each["section"] == "MPSO"]
    assert (statics[-1]["model"], statics[-1]["colors"]) == (
        model_of(stall).name,
        layer_colors(stall),
    )


def test_picture_goes_into_a_new_bank_texel_for_texel(floor, game):
    stall, picture = cube(floor), palette_picture(floor)
    textured(stall, picture)
    before = {path.name for path in (game / "fxart").glob("TEXBSI.*")}
    make_static(stall)
    assert np.array_equal(texels_of(stall.data.materials[0]), picture)
    uvs = [each.uv[:] for each in stall.data.uv_layers[0].data]
    saved_table(game)
    [bank] = {path.name for path in (game / "fxart").glob("TEXBSI.*")} - before

    bpy.ops.wm.read_homefile(use_empty=True)
    import_world(game=as_the_game_finds_it(game))
    again = records("MPSO")[max(records("MPSO"))]
    assert again.data.materials[0].name[1:3] == bank[-2:]
    assert np.array_equal(texels_of(again.data.materials[0]), picture)
    assert [each.uv[:] for each in again.data.uv_layers[0].data] == uvs


def test_mapping_node_goes_into_the_uvs(floor):
    stall = cube(floor)
    node = textured(stall, palette_picture(floor))
    tree = node.id_data
    mapping = tree.nodes.new("ShaderNodeMapping")
    mapping.inputs["Scale"].default_value = 4, 8, 1
    tree.links.new(tree.nodes.new("ShaderNodeTexCoord").outputs["UV"], mapping.inputs[0])
    tree.links.new(mapping.outputs[0], node.inputs["Vector"])
    make_static(stall)
    uvs = np.array([each.uv[:] for each in stall.data.uv_layers[0].data]).reshape(6, 4, 2)
    assert np.ptp(uvs, axis=1) == pytest.approx(np.tile((1, 2), (6, 1)))


def test_texture_size_and_dither_are_settings(floor):
    ramp = np.linspace(0, 255, 300).astype(np.uint8)
    picture = np.stack(np.broadcast_arrays(ramp, ramp // 2, np.full((150, 1), 60), 255), axis=2)
    found = {}
    for dither in False, True:
        stall = cube(floor)
        textured(stall, picture)
        make_static(stall, texture_size="64", dither=dither)
        found[dither] = texels_of(stall.data.materials[0])
    assert found[False].shape == found[True].shape == (32, 64, 4)
    assert (found[False] == found[False][0]).all()
    assert not (found[True] == found[True][0]).all()


@pytest.mark.parametrize(("keyed", "has_holes"), [("AUTO", True), ("OFF", False)])
def test_alpha_cuts_holes_and_black_does_not(floor, keyed, has_holes):
    stall, picture = cube(floor), palette_picture(floor)
    picture[:4, :, :3], picture[8:, :, 3] = 0, 0
    textured(stall, picture, cuts_holes=True)
    make_static(stall, keyed=keyed)
    material = stall.data.materials[0]
    key = material.node_tree.nodes["Surface"].inputs["Key"].default_value[:]
    holes = (texels_of(material)[..., :3] == key).all(axis=2)
    assert model_of(stall).keyed == has_holes
    assert np.array_equal(holes, (picture[..., 3] == 0) & has_holes)


def test_games_material_keeps_its_texture_and_needs_no_bank(floor, game):
    stall = cube(floor)
    stall.data.materials.append(floor.data.materials[0])
    before = sorted((game / "fxart").glob("TEXBSI.*"))
    make_static(stall)
    assert stall.data.materials[:] == [floor.data.materials[0]]
    saved_table(game)
    assert sorted((game / "fxart").glob("TEXBSI.*")) == before


def test_plain_colours_and_painted_faces_become_solid_faces(floor):
    plain, painted = cube(floor), cube(floor, "Painted")
    node_material(plain)[1].inputs["Base Color"].default_value = 0, 0, 0, 1
    tree, principled = node_material(painted)
    layer = painted.data.color_attributes.new("Paint", "FLOAT_COLOR", "CORNER")
    layer.data.foreach_set("color", [1, 1, 1, 1] * 4 + [0, 0, 0, 1] * 20)
    node = tree.nodes.new("ShaderNodeVertexColor")
    node.layer_name = "Paint"
    tree.links.new(node.outputs["Color"], principled.inputs["Base Color"])
    make_static(plain, painted)
    [black] = plain.data.materials
    assert black.name.startswith("Solid") and max(black.diffuse_color[:3]) < 0.01
    worn = [painted.data.materials[face.material_index] for face in painted.data.polygons]
    assert worn[1:] == [black] * 5
    assert min(worn[0].diffuse_color[:3]) > 0.4


@pytest.mark.parametrize("collision", ["SOLID", "NONE", "BALL"])
def test_collision_is_a_setting_that_later_edits_keep(floor, collision):
    [stall] = make_static(cube(floor), collision=collision)
    stall.data.vertices[0].co.z += 0.5
    make_static(stall)
    assert model_of(stall).collision.name == collision


def test_smooth_faces_are_lit_smoothly_up_to_sharp_edges(floor):
    def spread(item):
        by_vertex = {}
        for corner, color in zip(item.data.loops, layer_colors(item), strict=True):
            by_vertex.setdefault(corner.vertex_index, set()).add(color)
        return max(map(len, by_vertex.values()))

    flat, smooth = (
        solid(
            "Ball", lambda mesh: bmesh.ops.create_icosphere(mesh, subdivisions=2, radius=1), floor
        )
        for _ in "ab"
    )
    smooth.data.polygons.foreach_set("use_smooth", [True] * len(smooth.data.polygons))
    make_static(flat, smooth)
    assert spread(smooth) == 1 < spread(flat)
    smooth.data.vertices[0].co.z -= 0.1
    make_static(smooth)
    assert spread(smooth) == 1


def test_large_mesh_is_split_into_parts_that_move_and_return_as_one(floor, game):
    ground = solid(
        "Ground",
        lambda mesh: bmesh.ops.create_grid(mesh, x_segments=40, y_segments=40, size=6),
        floor,
    )
    ground.rotation_euler.z = 0.4
    before = points(ground)
    parts = make_static(ground)
    assert len(parts) > 2
    assert all(len(part.data.polygons) <= 800 and len(part.data.vertices) <= 481 for part in parts)
    ground.location.x += 3
    after = np.concatenate([points(part) for part in parts])
    assert len(after) == len(before)
    assert_same_points(np.unique(after, axis=0), np.unique(np.add(before, (3, 0, 0)), axis=0))
    assert len(saved_table(game)["instances"]) == len(expected_table(1)["instances"]) + len(parts)
    select(next(part for part in parts if part != ground))
    bpy.ops.rglight.restore_original()
    assert np.abs(points(bpy.data.objects["Ground"]) - (3, 0, 0) - before).max() < 1e-3
    assert exported() == expected_table(1)


def test_parts_stay_where_they_are_when_the_first_is_deleted(floor, game):
    floor.rglight.root.location.x = 7
    bpy.context.view_layer.update()
    ground = solid(
        "Ground",
        lambda mesh: bmesh.ops.create_grid(mesh, x_segments=40, y_segments=40, size=6),
        floor,
    )
    rest = [part for part in make_static(ground) if part != ground]
    before = np.concatenate([points(part) for part in rest])
    delete(ground)
    table = saved_table(game)
    assert len(table["instances"]) == len(expected_table(1)["instances"]) + len(rest)
    assert np.concatenate([points(part) for part in rest]) == pytest.approx(before, abs=1e-3)


def test_replacing_a_split_mesh_takes_all_its_parts(floor, game):
    ground = solid(
        "Ground",
        lambda mesh: bmesh.ops.create_grid(mesh, x_segments=40, y_segments=40, size=6),
        floor,
    )
    assert len(make_static(ground)) > 2
    select(ground)
    bpy.ops.rglight.replace_model(model=floor.data.rglight.model)
    assert not ground.children
    assert len(saved_table(game)["instances"]) == len(expected_table(1)["instances"]) + 1


@pytest.mark.parametrize("is_edited", [False, True])
def test_going_back_to_the_original_keeps_later_edits_in_the_file(floor, is_edited, capfd):
    (stall,) = make_static(cube(floor))
    if is_edited:
        edit_mesh(stall, lift_a_vertex)
    select(stall)
    bpy.ops.rglight.restore_original()
    kept = [mesh for mesh in bpy.data.meshes if mesh.use_fake_user]
    assert len(kept) == is_edited == ("stays in the file" in reports(capfd))


def test_original_is_kept_with_its_modifiers_and_material(floor, game, tmp_path):
    stall = cube(floor)
    textured(stall, palette_picture(floor)).image.pack()
    stall.modifiers.new("Row", "ARRAY").count = 3
    child = link("Sign", None)
    child.parent, stall.scale = stall, (2, 2, 2)
    child.location.z = 1
    bpy.context.view_layer.update()
    place = child.matrix_world.copy()
    make_static(stall)
    assert (len(stall.data.polygons), len(stall.modifiers)) == (18, 0)
    assert np.allclose(child.matrix_world, place, atol=1e-3)
    table = exported()
    shutil.rmtree(game)
    reopen(tmp_path)
    assert exported() == table
    select(bpy.data.objects["Stall"])
    bpy.ops.rglight.restore_original()
    stall = bpy.data.objects["Stall"]
    assert (len(stall.data.polygons), stall.modifiers[0].count, stall.data.materials[0].name) == (
        6,
        3,
        "Paint",
    )
    assert np.allclose(bpy.data.objects["Sign"].matrix_world, place, atol=1e-3)
    assert exported() == expected_table(1)
    assert "Stall original" not in bpy.data.objects


def test_linked_duplicates_share_a_model_and_its_later_edits(floor):
    first = cube(floor)
    second = duplicate(first, linked=True)
    second.location.x += 2.013
    second.rotation_euler.z = 1
    make_static(first, second)
    before = model_of(first).name
    first.data.vertices[0].co.z += 0.5
    exported()
    assert before != model_of(first).name == model_of(second).name


def test_failure_names_the_object_and_changes_nothing(floor):
    good, empty = cube(floor), link("Wire", bpy.data.meshes.new("Wire"))
    select(good, empty)
    before = census()
    assert "Wire: it has no faces" in refused(bpy.ops.rglight.make_static)
    assert census() == before
    assert exported() == expected_table(1)


def test_what_is_no_mesh_of_the_users_is_named(floor, capfd):
    actor = next(item for item in records("MPOB").values() if item.type == "MESH")
    select(actor)
    assert f"not {actor.name}" in refused(bpy.ops.rglight.make_static)
    make_static(cube(floor), lamp("SUN", 1))
    assert "meshes of your own: SUN" in reports(capfd)


def test_material_that_the_game_cannot_show_is_named(floor, capfd):
    stall = cube(floor)
    tree, principled = node_material(stall)
    tree.links.new(
        tree.nodes.new("ShaderNodeTexNoise").outputs["Color"], principled.inputs["Base Color"]
    )
    principled.inputs["Alpha"].default_value = 0.5
    make_static(stall)
    said = reports(capfd)
    assert "Material Paint has a texture that does not lie on" in said
    assert "Material Paint is see-through" in said


def test_save_names_the_meshes_in_the_level_that_are_no_statics(floor, game, capfd):
    make_static(cube(floor, "Made"))
    cube(floor, "Forgotten")
    cube(floor, "Hidden").hide_set(True)
    cube(floor, "Far").location.x -= 500
    reports(capfd)
    saved_table(game)
    assert "Not in the game until you press Make Static: Forgotten\n" in reports(capfd)


def test_missing_image_is_named(floor, capfd, tmp_path):
    stall = cube(floor)
    node = textured(stall, palette_picture(floor))
    node.image = bpy.data.images.new("Gone", 1, 1)
    node.image.source, node.image.filepath = "FILE", str(tmp_path / "gone.png")
    make_static(stall)
    assert "Material Paint lacks an image or its file" in reports(capfd)


def test_texture_on_a_mesh_without_uvs_is_named(floor, capfd):
    stall = cube(floor)
    textured(stall, palette_picture(floor))
    stall.data.uv_layers.remove(stall.data.uv_layers[0])
    make_static(stall)
    assert "Material Paint has a texture, but the mesh lacks the UV map" in reports(capfd)
