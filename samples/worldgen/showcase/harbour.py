"""Builds the harbour town: three terraces around a square, above a quay with boats."""

from ..arrays import Floats
from ..art import details
from ..art.palette import Ramp
from . import materials as m
from .coast import plant_coast
from .lights import lamp
from .props import boats, cargo, landmarks, paving, plants, street
from .props.houses import house
from .props.paving import STAIR_RUN, TILE, WATER_TILE
from .props.people import townsperson
from .scene import Scene
from .town_plan import COLUMNS, HALF_WIDTH, HOUSES, MIDDLE, PLANS, QUAY, TERRACES, TOP

_GREAT_LAMP = -200, 470
_FOUNTAIN = 230, 800
_MOLE_EAST = COLUMNS[-1]
_PIER_EAST = -860
_WATER_LEVEL = 8


def build_harbour(scene: Scene, heights: Floats) -> None:
    """Fill the scene."""
    # First, so that it is the first light of each world: the one that the demo moves.
    scene.add_light(lamp((*_GREAT_LAMP, QUAY.level + 300), 350, (255, 172, 88)))
    _lay_terraces(scene)
    _raise_buildings(scene)
    _furnish_square(scene)
    _furnish_streets(scene)
    _furnish_quay(scene)
    _fill_basin(scene)
    _add_life(scene)
    plant_coast(scene, heights)


def _lay_terraces(scene: Scene) -> None:
    cobbles, flagstones = paving.cobbles(), paving.flagstones()
    quay_wall, terrace_wall, stairs = paving.quay_wall(), paving.terrace_wall(), paving.stairs()
    for terrace in TERRACES:
        edge = quay_wall if terrace is QUAY else terrace_wall
        for north in range(terrace.south + TILE // 2, terrace.north, TILE):
            for east in COLUMNS:
                is_square = abs(east) <= (TILE if terrace is QUAY else 0)
                scene.place(flagstones if is_square else cobbles, (east, north, terrace.level))
            for side in (-1, 1):
                scene.place(edge, (side * HALF_WIDTH, north, terrace.level), side * 90)
        for east in COLUMNS:
            if terrace is not QUAY:
                scene.place(edge if east else stairs, (east, terrace.south, terrace.level))
            elif east != _MOLE_EAST:
                scene.place(edge, (east, terrace.south, terrace.level))
    for north in (-TILE // 2, -3 * TILE // 2):
        scene.place(cobbles, (_MOLE_EAST, north, QUAY.level))
        for side in (-1, 1):
            scene.place(quay_wall, (_MOLE_EAST + side * TILE / 2, north, QUAY.level), side * 90)
    scene.place(quay_wall, (_MOLE_EAST, -2 * TILE, QUAY.level))


def _raise_buildings(scene: Scene) -> None:
    props = {name: house(name, plan) for name, plan in PLANS.items()}
    for name, terrace, east, north, turn in HOUSES:
        scene.place(props[name], (east, north, terrace.level), turn)
    scene.place(landmarks.domed_hall(), (0, 3200, TOP.level))
    scene.place(landmarks.bell_tower(), (660, 3020, TOP.level))
    scene.place(landmarks.lighthouse(), (_MOLE_EAST, -1130, QUAY.level + 10))


def _furnish_square(scene: Scene) -> None:
    level = QUAY.level
    scene.place(street.great_lamp(), (*_GREAT_LAMP, level))
    scene.place(landmarks.fountain(), (*_FOUNTAIN, level))
    scene.place(landmarks.fountain_water(), (*_FOUNTAIN, level))
    scene.add_sound("FOUNTAIN", (*_FOUNTAIN, level))
    scene.place(street.stall(Ramp.RED), (-590, 800, level), 65)
    scene.place(street.stall(Ramp.BLUE), (-530, 1250, level), 15)
    scene.place(street.stall(Ramp.TEAL), (560, 1270, level), -20)
    scene.place(street.bunting("BUNTING", 1640), (0, 1060, level + 370))
    scene.place(street.bunting("BUNTING2", 860), (0, 1990, MIDDLE.level + 360))
    brazier, flame = street.brazier(), details.flame()
    for terrace, above in ((QUAY, MIDDLE), (MIDDLE, TOP)):
        for east in (-TILE / 2, TILE / 2):
            north = above.south - STAIR_RUN - 30
            scene.place_fixture(brazier, (east, north, terrace.level))
            scene.add_sprite(flame, (east, north, terrace.level + 116), scale=1.8, alpha=230)


def _furnish_streets(scene: Scene) -> None:
    post, shrub, cypress = street.lamp_post(), plants.potted_shrub(), plants.cypress()
    for terrace, easts in ((MIDDLE, (-1300, -340, 340, 1300)), (TOP, (-1200, -330, 330, 1300))):
        for east in easts:
            scene.place(post, (east, terrace.south + 90, terrace.level))
    tall, short = plants.palm("PALMTALL", 480, 70), plants.palm("PALMLOW", 370, 50)
    scene.place(tall, (-720, 400, QUAY.level), 170)
    scene.place(short, (700, 420, QUAY.level), 20)
    scene.place(tall, (720, 1450, QUAY.level), 200)
    scene.place(short, (-1730, 300, QUAY.level), 240)
    scene.place(short, (-800, 1660, MIDDLE.level), 120)
    scene.place(tall, (-600, 2740, TOP.level), 160)
    for east, north in ((-600, 3300), (-1240, 2850), (1700, 2720)):
        scene.place(cypress, (east, north, TOP.level))
    for east, north in ((-1230, 440), (830, 430), (1250, 430), (-770, 960), (770, 980)):
        scene.place(shrub, (east, north, QUAY.level))


def _furnish_quay(scene: Scene) -> None:
    level = QUAY.level
    post, bollard, pier = street.lamp_post(), street.bollard(), street.pier()
    for east, north in ((-1450, 90), (1080, 90), (_MOLE_EAST + 170, -420)):
        scene.place(post, (east, north, level))
    quay_lantern = street.quay_lantern()
    for east in (-1150, -480, 200):
        scene.place(quay_lantern, (east, 0, level))
    for east in (-1650, -1150, -560, -160, 240, 640):
        scene.place(bollard, (east, 56, level))
    for north in (-198, -582):
        scene.place(pier, (_PIER_EAST, north, level - 10))
    scene.place(post, (_PIER_EAST - 60, -730, level - 10))
    scene.place(street.bench(), (-470, 150, level))
    scene.place(street.crane(), (820, 80, level))
    link = cargo.rope_link("ROPELINK", m.CORD)
    scene.add_rope((820, -170, level + 380), 9, link, cargo.slung_crate())
    barrels, crates, jars = cargo.barrels(), cargo.crates(), cargo.jars()
    for east, north, turn in ((940, 200, 10), (-1260, 170, -20), (1400, -260, 80)):
        scene.place(crates, (east, north, level), turn)
    for east, north, turn in ((690, 170, 0), (-1080, 150, 40), (1420, -480, 70), (1660, 370, 0)):
        scene.place_fixture(barrels, (east, north, level), turn)
    for east, north in ((-640, 1010), (380, 1330), (-1400, 400)):
        scene.place_fixture(jars, (east, north, level))


def _fill_basin(scene: Scene) -> None:
    water = paving.harbour_water()
    for column in range(-3, 3):
        for row in range(-3, 0):
            at = (column + 0.5) * WATER_TILE, (row + 0.5) * WATER_TILE, _WATER_LEVEL
            scene.place(water, at)
    scene.place(boats.dhow("DHOW", 760, Ramp.RED), (760, -480, _WATER_LEVEL), 8)
    scene.place(boats.dhow("SKIFF", 480, Ramp.BLUE), (-1480, -480, _WATER_LEVEL), 25)
    for color, east, north, turn in (
        (Ramp.TEAL, -670, -420, 80),
        (Ramp.RED, -170, -120, 5),
        (Ramp.BLUE, -60, -900, -30),
    ):
        scene.place(boats.rowing_boat(color), (east, north, _WATER_LEVEL), turn)
    rocks = plants.boulders("SEAROCKS")
    for east, north in ((-230, -230), (220, -270), (330, 80)):
        scene.place(rocks, (_MOLE_EAST + east, north - 1130, 0), east)
    scene.add_sound("SURF", (_MOLE_EAST, -1500, 0))


def _add_life(scene: Scene) -> None:
    people = {robe: townsperson(robe) for robe in (Ramp.BLUE, Ramp.RED, Ramp.TEAL)}
    for robe, east, north, turn in (
        (Ramp.BLUE, -440, 850, -100),
        (Ramp.RED, -150, 1060, 70),
        (Ramp.TEAL, -70, 1040, -80),
        (Ramp.RED, 440, 1110, 150),
        (Ramp.BLUE, 560, 230, 40),
    ):
        scene.place_character(people[robe], (east, north, QUAY.level), turn)
    for at in ((_PIER_EAST, -600, QUAY.level), (0, 300, QUAY.level), (0, 2800, TOP.level)):
        scene.add_marker(at)
