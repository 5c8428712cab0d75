"""Makes a material's nodes read the layer that has the light, and takes that out again."""

from collections.abc import Iterator
from typing import NamedTuple

import bpy
from bpy.types import Material, Node, NodeSocket, NodeTree

from ..base import compat
from ..display import added_nodes
from ..display.lit_copies import PRIVATE_GROUP
from . import shader_inputs
from .shader_inputs import MIX_A, MIX_B, MIX_RESULT, Inlet, Tint, link_source

_WHITE = (1, 1, 1, 1)
_PINNED = "rglight_pinned"
#: The glTF exporter looks for the base colour in a group of this name, if no shader has one.
_EXPORT_GROUP, _EXPORT_INPUTS = "glTF Settings", ("BaseColorFactor", "BaseColor")
EXPORT_MARK = "rglight_export"
_NODE_STEP = 200


class Plan(NamedTuple):
    layer: str
    #: The layers that it holds too, and that the material must read no longer, as nodes name them.
    folded: tuple[str, ...]
    #: The layer that rendered before, for nodes that name none. Empty to leave those alone.
    default: str


def _add(kind: str, near: Node, row: int) -> Node:
    node = near.id_data.nodes.new(kind)
    node.parent, node.select, node.label = near.parent, False, "Traced Light"
    node.location = near.location.x - _NODE_STEP, near.location.y + _NODE_STEP * row
    added_nodes.mark(node)
    return node


def _link(output: NodeSocket, socket: NodeSocket) -> None:
    socket.id_data.links.new(output, socket)


def _light(near: Node, layer: str) -> Node:
    node = _add("ShaderNodeVertexColor", near, 2)
    node.layer_name = layer
    return node


def _put_before(socket: NodeSocket, node: Node, through: int, result: int = 0) -> None:
    if source := link_source(socket):
        _link(source, node.inputs[through])
    else:
        node.inputs[through].default_value = socket.default_value
    _link(node.outputs[result], socket)
    added_nodes.mark(node, through=through)


def _multiply(socket: NodeSocket, layer: str) -> None:
    mix = _add("ShaderNodeMix", socket.node, 1)
    mix.data_type, mix.blend_type, mix.inputs[0].default_value = "RGBA", "MULTIPLY", 1
    _put_before(socket, mix, MIX_A, MIX_RESULT)
    _link(_light(socket.node, layer).outputs["Color"], mix.inputs[MIX_B])


def _as_unlit_shader(socket: NodeSocket) -> NodeSocket:
    """In the one form in which the exporter takes a product for an unlit colour. Returns the input
    for that colour."""
    emission = _add("ShaderNodeEmission", socket.node, 1)
    mix = _add("ShaderNodeMixShader", socket.node, 2)
    _put_before(socket, emission, 0)
    _put_before(socket, mix, 2)
    _link(emission.outputs[0], mix.inputs[1])
    _link(_add("ShaderNodeLightPath", socket.node, 4).outputs["Is Camera Ray"], mix.inputs[0])
    return emission.inputs[0]


def _substitute(socket: NodeSocket, node: Node) -> None:
    added_nodes.mark(node, instead_of=link_source(socket))
    _link(node.outputs[0], socket)


def _folded_tints(inlet: Inlet, plan: Plan) -> list[Tint]:
    return [tint for tint in shader_inputs.tints(inlet) if tint.layer in plan.folded]


def _is_wired(inlet: Inlet) -> bool:
    """Two shaders may share their colour."""
    sources = (link_source(tint.place.socket) for tint in shader_inputs.tints(inlet))
    return any(source and added_nodes.is_added(source.node) for source in sources)


def _wire_inlet(inlet: Inlet, plan: Plan) -> None:
    tints = _folded_tints(inlet, plan)
    carrier = next((tint for tint in tints if tint.is_exported), None)
    socket = shader_inputs.under_constant(inlet.place).socket
    for tint in tints:
        near = tint.place.socket.node
        if tint is carrier:
            _substitute(tint.place.socket, _light(near, plan.layer))
        else:
            white = _add("ShaderNodeRGB", near, 2)
            white.outputs[0].default_value = _WHITE
            _substitute(tint.place.socket, white)
    if carrier is None:
        _multiply(_as_unlit_shader(socket) if socket.type == "SHADER" else socket, plan.layer)


def _export_group() -> NodeTree:
    for group in bpy.data.node_groups:
        if EXPORT_MARK in group and not group.library:
            return group
    group = bpy.data.node_groups.new(_EXPORT_GROUP, "ShaderNodeTree")
    group[EXPORT_MARK] = True
    for name in _EXPORT_INPUTS:
        compat.add_group_socket(group, "INPUT", "NodeSocketColor", name)
    return group


def _offer_to_exporter(tree: NodeTree, inlet: Inlet | None, layer: str) -> None:
    near = inlet.place.socket.node if inlet else tree.nodes[0]
    color = link_source(inlet.place.socket) if inlet else _light(near, layer).outputs["Color"]
    node = _add("ShaderNodeGroup", near, 3)
    node.node_tree = _export_group()
    for socket in node.inputs:
        _link(color, socket)


def _copy_inputs(shader: Node, other: Node) -> None:
    for given, socket in zip(shader.inputs, other.inputs, strict=True):
        socket.default_value = given.default_value
        if feed := link_source(given):
            _link(feed, socket)


def _make_last(shader: Node) -> None:
    nodes, name = shader.id_data.nodes, shader.name
    successor = nodes.new(shader.bl_idname)
    for setting in ("distribution", "subsurface_method", "parent", "location", "label", "select"):
        setattr(successor, setting, getattr(shader, setting))
    _copy_inputs(shader, successor)
    for socket in [link.to_socket for link in shader.outputs[0].links]:
        _link(successor.outputs[0], socket)
    nodes.remove(shader)
    successor.name = name


def _keep_texture_exportable(inlet: Inlet) -> None:
    """FBX and OBJ find only a texture that is wired straight to a shader, and that to any output.
    So they get an idle twin of both, and a reroute hides the real ones from them."""
    shader, source = inlet.place.socket.node, link_source(inlet.place.socket)
    if shader.type != "BSDF_PRINCIPLED" or inlet.place.groups:
        return
    ends = [link.to_node for link in shader.outputs[0].links]
    ends = [node for node in ends if node.type == "OUTPUT_MATERIAL"]
    if not ends or source is None or source.node.type != "TEX_IMAGE":
        return
    twin = _add("ShaderNodeBsdfPrincipled", shader, 3)
    _copy_inputs(shader, twin)
    idle = _add("ShaderNodeOutputMaterial", ends[0], 3)
    _link(twin.outputs[0], idle.inputs["Surface"])
    # Without this group, the glTF exporter of Blender 5.3 would take the twin for the real shader.
    guard = _add("ShaderNodeGroup", shader, 4)
    guard.node_tree = _export_group()
    for node in twin, idle, guard:
        node.hide, node.label = True, "For FBX and OBJ"
    # OBJ takes textures from the tree's first shader. A removed node would lose its animation.
    if shader.id_data.animation_data is None:
        _make_last(shader)
    for end in ends:
        _put_before(end.inputs["Surface"], _add("NodeReroute", end, 0), 0)


def _first_shared_group(tree: NodeTree, plan: Plan) -> Node | None:
    for inlet in shader_inputs.inlets(tree):
        tints = (tint.place for tint in _folded_tints(inlet, plan))
        for place in (inlet.place, shader_inputs.under_constant(inlet.place), *tints):
            for node in place.groups:
                if PRIVATE_GROUP not in node.node_tree:
                    return node
    return None


def _own_trees(tree: NodeTree) -> Iterator[NodeTree]:
    yield tree
    for node in tree.nodes:
        if node.type == "GROUP" and node.node_tree and PRIVATE_GROUP in node.node_tree:
            yield from _own_trees(node.node_tree)


def _give_nodes(material: Material) -> None:
    compat.enable_nodes(material)
    nodes = material.node_tree.nodes
    nodes.clear()
    shader, end = nodes.new("ShaderNodeBsdfPrincipled"), nodes.new("ShaderNodeOutputMaterial")
    end.location.x = 2 * _NODE_STEP
    shader.inputs["Base Color"].default_value = material.diffuse_color
    shader.inputs["Metallic"].default_value = material.metallic
    shader.inputs["Roughness"].default_value = material.roughness
    _link(shader.outputs[0], end.inputs["Surface"])


def is_needed(material: Material, plan: Plan) -> bool:
    """Not if it reads that layer already, and where the exporter looks."""
    inlets = shader_inputs.inlets(material.node_tree) if compat.uses_nodes(material) else []
    if not inlets or not inlets[0].is_exported or plan.default not in ("", plan.layer):
        return True
    found = (_folded_tints(inlet, plan) for inlet in inlets)
    reads = ([(tint.layer or plan.default, tint.is_exported) for tint in each] for each in found)
    return any(each != [(plan.layer, True)] for each in reads)


def wire(material: Material, plan: Plan) -> None:
    """For a copy. Groups that it must change are copied too."""
    if not compat.uses_nodes(material) or not material.node_tree.nodes:
        _give_nodes(material)
    tree = material.node_tree
    while node := _first_shared_group(tree, plan):
        shared = node.node_tree
        node.node_tree = shared.copy()
        node.node_tree.name, node.node_tree[PRIVATE_GROUP] = f"{shared.name} (lit)", shared.name
    for inlet in shader_inputs.inlets(tree)[:1]:
        _keep_texture_exportable(inlet)
    inlets = shader_inputs.inlets(tree)
    for inlet in inlets:
        if not _is_wired(inlet):
            _wire_inlet(inlet, plan)
    if not inlets or not inlets[0].is_exported:
        _offer_to_exporter(tree, inlets[0] if inlets else None, plan.layer)
    for own in _own_trees(tree) if plan.default else ():
        for node in own.nodes:
            if node.type == "VERTEX_COLOR" and not node.layer_name:
                node.layer_name, node[_PINNED] = plan.default, True


def _dissolve(node: Node) -> None:
    former = added_nodes.bypass(node)
    source = former if former is None or former.is_output else link_source(former)
    for socket in [link.to_socket for output in node.outputs for link in output.links]:
        if source:
            _link(source, socket)
        elif socket.type == "RGBA":
            socket.default_value = former.default_value if former else _WHITE
    node.id_data.nodes.remove(node)


def unwire(tree: NodeTree) -> None:
    """For the tree of a copy of a wired material."""
    for node in list(tree.nodes):
        if added_nodes.is_added(node):
            _dissolve(node)
        elif _PINNED in node:
            node.layer_name = ""
            del node[_PINNED]
        elif node.type == "GROUP" and node.node_tree and PRIVATE_GROUP in node.node_tree:
            group = node.node_tree = node.node_tree.copy()
            group.name = group.pop(PRIVATE_GROUP)
            unwire(group)
