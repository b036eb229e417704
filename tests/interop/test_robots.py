"""Robots through the command line: poses against 4x4 matrices, and distances against closed forms and FCL."""

import json
import math
import random
import shutil
import unittest
import xml.etree.ElementTree as Xml

from support import PROGRAM, ROOT, InFolder, needs, saved_in_other_ways

REAL_ROBOTS = sorted(ROOT.glob("../shared/files/urdf/*/*.urdf"))
CUBE = [(x, y, z) for x in (-1, 1) for y in (-1, 1) for z in (-1, 1)]
CUBE_FACES = [(0, 1, 3), (0, 3, 2), (4, 6, 7), (4, 7, 5), (0, 4, 5), (0, 5, 1),
              (2, 3, 7), (2, 7, 6), (0, 2, 6), (0, 6, 4), (1, 5, 7), (1, 7, 3)]
BALL = '<sphere radius="0.1"/>'


def obj(points, faces):
    return "".join(f"v {x} {y} {z}\n" for x, y, z in points) + "".join(f"f {a + 1} {b + 1} {c + 1}\n" for a, b, c in faces)


def words(numbers):
    return " ".join(map(str, numbers))


def link(name, geometry="", xyz=(0, 0, 0), rpy=(0, 0, 0)):
    collision = f'<collision><origin xyz="{words(xyz)}" rpy="{words(rpy)}"/><geometry>{geometry}</geometry></collision>'
    return f'<link name="{name}">{collision if geometry else ""}</link>\n'


def joint(name, kind, parent, child, xyz=(0, 0, 0), rpy=(0, 0, 0), axis=(0, 0, 1), more=""):
    return (f'<joint name="{name}" type="{kind}"><parent link="{parent}"/><child link="{child}"/>'
            f'<origin xyz="{words(xyz)}" rpy="{words(rpy)}"/><axis xyz="{words(axis)}"/><limit lower="-3" upper="3"/>{more}</joint>\n')


def robot(*parts):
    return '<?xml version="1.0"?>\n<robot name="r &amp; d">\n' + "".join(parts) + "</robot>\n"


def arm(post=BALL, tip=BALL):
    """A tip that circles the origin at 1 m, and a post on that circle at a quarter turn."""
    return robot(link("post", post, (0, 1, 0)), link("hub", BALL), link("кисть", tip, (1, 0, 0)),
                 joint("mount", "fixed", "post", "hub"), joint("turn", "revolute", "hub", "кисть"))


def product(*matrices):
    result = matrices[0]
    for other in matrices[1:]:
        result = [[sum(row[k] * other[k][j] for k in range(4)) for j in range(4)] for row in result]
    return result


def shift(offset):
    return [[1, 0, 0, offset[0]], [0, 1, 0, offset[1]], [0, 0, 1, offset[2]], [0, 0, 0, 1]]


def turn(axis, angle):
    (x, y, z), c, s = [part / math.hypot(*axis) for part in axis], math.cos(angle), math.sin(angle)
    return [[c + x * x * (1 - c), x * y * (1 - c) - z * s, x * z * (1 - c) + y * s, 0],
            [x * y * (1 - c) + z * s, c + y * y * (1 - c), y * z * (1 - c) - x * s, 0],
            [x * z * (1 - c) - y * s, y * z * (1 - c) + x * s, c + z * z * (1 - c), 0], [0, 0, 0, 1]]


def numbers(element, tag, key, default):
    found = element.find(tag)
    return [float(word) for word in (default if found is None else found.get(key, default)).split()]


def origin(element):
    roll, pitch, yaw = numbers(element, "origin", "rpy", "0 0 0")
    return product(shift(numbers(element, "origin", "xyz", "0 0 0")), turn((0, 0, 1), yaw), turn((0, 1, 0), pitch), turn((1, 0, 0), roll))


def link_matrix(tree, name, values):
    def value_of(element):
        mimic = element.find("mimic")
        if mimic is None:
            return values[element.get("name")]
        leader = tree.find(f"joint[@name='{mimic.get('joint')}']")
        return float(mimic.get("multiplier", 1)) * value_of(leader) + float(mimic.get("offset", 0))

    for element in tree.findall("joint"):
        if element.find("child").get("link") == name:
            matrix = product(link_matrix(tree, element.find("parent").get("link"), values), origin(element))
            axis = numbers(element, "axis", "xyz", "1 0 0")
            if element.get("type") == "prismatic":
                return product(matrix, shift([value_of(element) * part / math.hypot(*axis) for part in axis]))
            return matrix if element.get("type") == "fixed" else product(matrix, turn(axis, value_of(element)))
    return shift((0, 0, 0))


def random_robot(chance, geometry):
    def triple(size):
        return [chance.uniform(-size, size) for _ in range(3)]

    kinds = ["revolute", "prismatic", "continuous", "fixed", "revolute", "prismatic", "revolute"]
    mimics = {5: '<mimic joint="j1" multiplier="-0.5" offset="0.2"/>', 7: '<mimic joint="j5" multiplier="3" offset="-1"/>'}
    parts = [link(f"l{index}", geometry(index), triple(0.2), triple(3)) for index in range(8)]
    parts += [joint(f"j{index}", kind, f"l{chance.randrange(index)}", f"l{index}", triple(1), triple(3), triple(2), mimics.get(index, ""))
              for index, kind in enumerate(kinds, 1)]
    chance.shuffle(parts)
    return robot(*parts)


class Robots(InFolder):
    def posed_at_random(self, file, chance, *flags):
        values = {each["name"]: chance.uniform(each["lower"] or 0, 9 if each["upper"] is None else each["upper"])
                  for each in self.answer("robot", file)["joints"] if each["free"]}
        return values, self.answer("robot", file, "--joints", ",".join(f"{name}={value}" for name, value in values.items()), *flags)

    def gap(self, file, *flags):
        return self.answer("robot", file, *flags)["pairs"][0]["distance"]

    def test_link_poses_match_matrix_products(self):
        chance = random.Random(1)
        for file in [self.write(f"{n}.urdf", random_robot(chance, lambda _: BALL)) for n in range(10)] + REAL_ROBOTS:
            values, answer = self.posed_at_random(file, chance)
            tree = Xml.parse(file).getroot()
            self.assertEqual(len(answer["links"]), len(tree.findall("link")))
            for found in answer["links"]:
                *axis, w = found["rotation"]
                matrix = product(shift(found["position"]), turn(axis if any(axis) else (1, 0, 0), 2 * math.atan2(math.hypot(*axis), w)))
                self.assert_near(sum(matrix, []), sum(link_matrix(tree, found["name"], values), []), 1e-12)

    @needs("narrowscope-fcl")
    def test_mesh_distances_match_fcl(self):
        chance = random.Random(2)
        meshes = [[[part * chance.uniform(0.05, 0.2) for part in corner] for corner in CUBE] for _ in range(8)]
        for index, points in enumerate(meshes):
            self.write(f"{index}.obj", obj(points, CUBE_FACES))
        file = self.write("r.urdf", random_robot(chance, lambda index: f'<mesh filename="{index}.obj" scale="1 -2 0.5"/>'))
        tree = Xml.parse(file).getroot()
        compared = 0
        for _ in range(4):
            values, exact = self.posed_at_random(file, chance, "--exact")

            def side(name):
                matrix = product(link_matrix(tree, name, values), origin(tree.find(f"link[@name='{name}']/collision")))
                points = [[row[0] * x - 2 * row[1] * y + row[2] * z / 2 + row[3] for row in matrix[:3]] for x, y, z in meshes[int(name[1])]]
                return {"shape": {"type": "mesh", "points": points, "faces": CUBE_FACES}, "position": [0, 0, 0], "rotation": [0, 0, 0, 1]}

            for pair in exact["pairs"]:
                asked = json.dumps({"a": side(pair["a"]), "b": side(pair["b"])})
                theirs = json.loads(self.call(program=PROGRAM.parent / "narrowscope-fcl", input=asked).stdout)["answers"][0]
                self.assertAlmostEqual(max(pair["distance"], 0), max(theirs["distance"], 0), delta=1e-8)
                compared += theirs["distance"] > 0
        self.assertGreater(compared, 60)

    def test_distances_exclusions_and_the_clearance(self):
        file = self.write("arm.urdf", arm())
        answer = self.answer("robot", file, "--joints", "turn=30deg", "--clearance", 0.79)
        self.assertEqual([(pair["a"], pair["b"]) for pair in answer["pairs"]], [("post", "кисть")])
        self.assert_near([answer["pairs"][0]["distance"], *answer["pairs"][0]["point_a"]], [0.8, 0.05 * math.sqrt(3), 0.95, 0])
        self.assertEqual([each["reason"] for each in answer["excluded"]], ["adjacent, by mount", "adjacent, by turn"])
        self.assertEqual(self.answer("robot", file, "--joints", "0.5236", "--clearance", 0.81, status=1)["under_clearance"], 1)
        self.assert_refused(["robot", file, "--joints", "turn=4"], "--joints", "from -3 to 3")
        self.assert_refused(["robot", file, "--joints", "trun=1"], "trun", "turn")
        self.assert_refused(["robot", file, "--joints", "1,2"], "1 free joint")
        self.assert_refused(["robot", file, "--joints", "turn=nan"], "turn")

    def test_the_depth_of_links_with_one_shifted_shape_is_no_mere_bound(self):
        pair = self.answer("robot", self.write("arm.urdf", arm()), "--joints", "turn=90deg")["pairs"][0]
        self.assertAlmostEqual(pair["distance"], -0.2)
        self.assertFalse(pair["may_be_deeper"])

    def test_round_shapes_stand_along_z_and_obstacles_count(self):
        floor = self.write("floor.json", json.dumps({"format": "narrowscope-scene", "version": 1, "bodies": [
            {"name": "floor", "shape": {"type": "plane"}, "position": [0, 0, -2], "rotation": [1, 0, 0, 1]}]}))
        for geometry, gap in (('<cylinder radius="0.1" length="3"/>', 0.5), ('<capsule radius="0.1" length="3"/>', 0.4), ('<box size="1 1 3"/>', 0.5)):
            self.assertAlmostEqual(self.gap(self.write("r.urdf", robot(link("only", geometry))), "--obstacles", floor), gap)

    def test_a_link_inside_an_exact_mesh_collides(self):
        self.write("cube.obj", obj(CUBE, CUBE_FACES))
        file = self.write("arm.urdf", arm(post='<mesh filename="cube.obj" scale="0.5 0.5 0.5"/>'))
        pair = self.answer("robot", file, "--exact", "--joints", "turn=90deg", "--clearance", 0, status=1)["pairs"][0]
        self.assertTrue(pair["enclosed"])
        self.assertAlmostEqual(pair["distance"], -0.4)

    def test_a_sweep_stops_at_the_first_contact_however_thin(self):
        down, up = self.answer("robot", self.write("arm.urdf", arm()), "--sweep", "turn")["sweeps"]
        self.assertEqual((down["contact"], down["value"]), (None, -3))
        self.assertTrue(0 < math.pi / 2 - 2 * math.asin(0.1) - up["value"] < 2e-5)
        thin = self.write("thin.urdf", arm('<box size="0.0002 0.5 0.5"/>', '<sphere radius="0.0001"/>'))
        self.assertAlmostEqual(self.answer("robot", thin, "--sweep", "turn=3")["sweeps"][0]["value"], math.acos(0.0002), delta=2e-5)

    def test_a_sweep_moves_mimics_too(self):
        jaws = robot(link("palm"), link("left", BALL), link("right", BALL), joint("close", "prismatic", "palm", "left", (-1, 0, 0), axis=(1, 0, 0)),
                     joint("follow", "prismatic", "palm", "right", (1, 0, 0), axis=(1, 0, 0), more='<mimic joint="close" multiplier="-2"/>'))
        self.assertAlmostEqual(self.answer("robot", self.write("jaws.urdf", jaws), "--sweep", "close=3")["sweeps"][0]["value"], 0.6, delta=1e-5)

    def test_sampling_and_its_srdf(self):
        more = (link("far", BALL, (0, 0, 5)) + link("inner", BALL) + joint("a", "fixed", "кисть", "far") + joint("b", "continuous", "far", "inner"))
        file = self.write("arm.urdf", arm().replace("</robot>", more + "</robot>"))
        answer = self.answer("robot", file, "--samples", 20000, "--srdf", "arm.srdf")
        hits = next(each["collisions"] for each in answer["sampled"] if (each["a"], each["b"]) == ("post", "кисть"))
        self.assertAlmostEqual(hits / 20000, 4 * math.asin(0.1) / 6, delta=0.008)
        srdf = Xml.parse(self.folder / "arm.srdf").getroot()
        reasons = {(each.get("link1"), each.get("link2")): each.get("reason") for each in srdf.findall("disable_collisions")}
        self.assertEqual(srdf.get("name"), "r & d")
        self.assertEqual([reasons.get(pair) for pair in (("post", "кисть"), ("post", "far"), ("hub", "inner"), ("hub", "кисть"))], [None, "Never", "Always", "Adjacent"])

    def test_meshes_are_found_without_ros(self):
        self.write("src/renamed/Meshes/cube.obj", obj(CUBE, CUBE_FACES))
        self.write("src/sibling/parts/cube.obj", obj(CUBE, CUBE_FACES))
        for address in ("package://original/Meshes/cube.obj", "package://sibling/parts/cube.obj", "package://Meshes/cube.obj", "../meshes/CUBE.OBJ",
                        "Meshes\\cube.obj", "file:///home/else/ws/renamed/Meshes/cube.obj", f"file://{self.folder}/src/sibling/parts/cube.obj"):
            with self.subTest(address):
                text = arm(f'<mesh filename="{address}" scale="0.1 0.1 0.1"/>').replace(
                    "<collision>", '<visual><geometry><mesh filename="gone.dae"/></geometry></visual><collision>')
                self.assertAlmostEqual(self.gap(self.write("src/renamed/urdf/r.urdf", text)), 0.9 * math.sqrt(2) - 0.1)

    def test_a_dae_files_unit_is_applied(self):
        self.write("cube.dae", f"""<?xml version="1.0"?><COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">
            <asset><unit meter="0.1"/><up_axis>Z_UP</up_axis></asset><library_geometries><geometry id="g"><mesh>
            <source id="s"><float_array id="f" count="24">{words(sum(CUBE, ()))}</float_array><technique_common><accessor source="#f" count="8" stride="3">
            <param name="X" type="float"/><param name="Y" type="float"/><param name="Z" type="float"/></accessor></technique_common></source>
            <vertices id="v"><input semantic="POSITION" source="#s"/></vertices><triangles count="12"><input semantic="VERTEX" source="#v" offset="0"/>
            <p>{words(sum(CUBE_FACES, ()))}</p></triangles></mesh></geometry></library_geometries><library_visual_scenes><visual_scene id="c">
            <node><instance_geometry url="#g"/></node></visual_scene></library_visual_scenes><scene><instance_visual_scene url="#c"/></scene></COLLADA>""")
        self.assertAlmostEqual(self.gap(self.write("r.urdf", arm('<mesh filename="cube.dae"/>'))), 0.9 * math.sqrt(2) - 0.1)

    def test_a_saved_robot_is_the_same_robot(self):
        self.write("in/cube.obj", obj(CUBE, CUBE_FACES))
        file = self.write("in/r.urdf", random_robot(random.Random(3), lambda _: '<mesh filename="cube.obj" scale="0.1 0.2 0.1"/>'))
        before = self.answer("robot", file, "--joints", "j1=1", "--exact")
        self.answer("pack", file, "-o", "packed.json")
        shutil.rmtree(self.folder / "in")
        self.assertEqual(self.answer("robot", "packed.json", "--joints", "j1=1", "--exact"), before)

    def test_the_sample_of_version_1(self):
        tip = self.answer("run", ROOT / "tests/app/formats/samples/version_1_robot.json", "--steps", 3)["bodies"][1]
        self.assert_near(tip["position"], [4 * math.cos(1.5), 1 + 4 * math.sin(1.5), 0])

    def test_ordinary_files_read_alike(self):
        clean = self.answer("robot", self.write("arm.urdf", arm()))
        for way, contents in [*saved_in_other_ways(arm()), ("case", arm().replace("collision", "Collision").replace("revolute", "REVOLUTE"))]:
            with self.subTest(way):
                self.assertEqual(self.answer("robot", self.write("ARM.URDF", contents)), clean)

    def test_each_fault_is_named(self):
        loop = robot(link("root"), link("a"), link("b"), joint("1", "fixed", "a", "b"), joint("2", "fixed", "b", "a"))
        for text, *expected in (
                (arm('<mesh filename="package://p/gone.stl"/>'), "line 3", "package://p/gone.stl", '"post"'),
                (arm('<sphere radius="${r}"/>'), "line 3", "xacro"), (robot('<xacro:include filename="x"/>'), "xacro"),
                (arm('<sphere radius="0,1"/>'), "line 3", "radius"), (arm('<sphere radius="-1"/>'), "radius"), (arm("<torus/>"), "torus"),
                (arm()[:200], "cut short"), ("", "XML"), ("<a>" * 5000, "XML"), ("<sdf/>", "<robot>"), (loop, "loop"),
                (arm().replace('child link="hub"', 'child link="hob"'), "line 6", "hob"), (arm().replace("0 0 1", "0 0 0"), "line 7", "axis"),
                (arm().replace('name="hub"', 'name="post"'), "already"), (robot(*(link(n) for n in range(1001))), "1000"),
                (robot(link("a"), link("b"), joint("j", "revolute", "a", "b", more='<mimic joint="j"/>')), "loop")):
            with self.subTest(expected):
                self.assert_refused(["info", self.write("bad.urdf", text)], "bad.urdf", *expected)

    def test_the_import_report(self):
        dented = [(0, 0, 0) if corner == (1, 1, 1) else corner for corner in CUBE]
        report = self.answer("info", self.write("dented.obj", obj([[100 * part for part in corner] for corner in dented], CUBE_FACES)))
        self.assertEqual((report["size"], report["likely_units"], report["open_edges"]), ([200] * 3, "mm or cm", 0))
        self.assert_near([report["volume"] / 1e6, report["hull_volume"] / 1e6, report["hull_adds"]], [4, 20 / 3, 2 / 3])
        report = self.answer("info", self.write("open.obj", obj(CUBE, CUBE_FACES[2:] + [(0, 0, 5)])))
        self.assertEqual((report["open_edges"], report["degenerate_triangles"], report["likely_units"]), (4, 1, "metres"))
        self.assertAlmostEqual(report["hull_adds"], 0)
        self.assertNotIn("hull_adds", self.answer("info", self.write("sheet.obj", obj(CUBE, CUBE_FACES[:2]))))


if __name__ == "__main__":
    unittest.main()
