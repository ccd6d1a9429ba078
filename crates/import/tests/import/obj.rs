use denizen_import::Options;

use crate::support::*;

#[test]
fn every_spelling_of_a_face_gives_the_same_square() {
    for face in ["f 1 2 3 4", "f 1/1 2/1/1 3//1 4 # roof", "f -4 -3 -2 -1", "usemtl a\nf 1 2 \\\n\t3 4"] {
        let imported = load("a.obj", SQUARE_OBJ.replace("f 1 2 3 4", face));
        assert_eq!((imported.facts.faces, upward_area(&imported.level.shapes[0])), (1, 4.0), "{face}");
    }
}

#[test]
fn a_backslash_joins_lines_unless_it_ends_a_path() {
    for face in
        ["f 1 2\\\n3 4", "f\\\n\\\n1 2 3\\ \n 4", "g left\\\nright\nf 1 2 3 4", "mtllib c:\\art\\\nf 1 2 3 4"]
    {
        let imported = load("a.obj", SQUARE_OBJ.replace("f 1 2 3 4", face).replace("v 2 0 2", "v 2 0\\\n2"));
        assert_eq!(upward_area(&imported.level.shapes[0]), 4.0, "{face}");
    }
}

#[test]
fn a_concave_face_keeps_its_notch() {
    let ell = "v 2 0 1\nv 2 0 0\nv 0 0 0\nv 0 0 2\nv 1 0 2\nv 1 0 1\nf 1 2 3 4 5 6\n";
    let shape = &load("a.obj", ell).level.shapes[0];
    assert_eq!(upward_area(shape), 3.0);
    assert!(shape.corners().all(|[a, b, c]| (b - a).cross(c - a).y >= 0.0));
}

#[test]
fn the_scale_can_be_set() {
    let imported = try_load_with("a.obj", SQUARE_OBJ, Options { metres_per_unit: Some(0.5) }).unwrap();
    assert_near(imported.level.shapes[0].bounds().max, [1.0, 0.0, 1.0]);
}

#[test]
fn a_flaw_is_placed_on_its_line() {
    let flaws = [
        ("f 1 2 5", "vertex 5"),
        ("f 0 1 2", "vertex 0"),
        ("f 1 2", "three corners"),
        ("v 1,5 0 0", "`1,5`"),
        ("v inf 0 0", "finite"),
        ("v 1e9 0 0", "not within"),
    ];
    for (statement, words) in flaws {
        assert_eq!(refused("a.obj", format!("{SQUARE_OBJ}{statement}\n"), words).line(), Some(6));
    }
    assert_eq!(warned("a.obj", format!("{SQUARE_OBJ}curv 0 1\n"), "`curv`").problems[0].line, Some(6));
}
