//! Tables of spots.

use denizen_core::internal::METRES;
use denizen_core::{Result, Spot};
use denizen_import::table::Table;

fn spots(text: &str) -> Result<Option<Vec<Spot>>> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    Table::open(file.path(), &mut Vec::new())?.spots(METRES)
}

#[test]
fn a_table_of_spots_takes_the_headers_that_one_of_entries_does() {
    let wanted = Spot::new("field").tag("crop").facing(90.0).at([1.5, 0.0, 2.0]);
    for text in [
        "spot,x,y,z,facing\nfield crop,1.5,0,2,90\n",
        "Spot;Pos X;Pos Y;Pos Z;Angle;Notes;\nfield crop;1,5;0;2;90;by the barn;\n",
        "spot,origin,yaw\nfield\u{a0}crop,1.5 0 2,90\n",
        "spot,at,yaw\n\"field\ncrop\",1.5 0 2,90\n",
    ] {
        assert_eq!(spots(text).unwrap(), Some(vec![wanted.clone()]), "{text}");
    }
    let titled = spots("Level,1\nspot,position\nbed,1 0 2\n").unwrap();
    assert_eq!(titled, Some(vec![Spot::new("bed").at([1.0, 0.0, 2.0])]));
}

#[test]
fn no_cell_of_a_spot_is_dropped_in_silence() {
    for (text, line, words) in [
        ("spot,x,y,z\nbed,1,5,0,2\n", 2, "column 5: `2` is under no header"),
        ("spot,x,y,z,\nbed,1,5,0,2\n", 2, "column 5: `2` is under no header"),
        ("spot,x,y,z,X\nbed,1,0,2,7\n", 1, "column 5 (`X`): it means the same as column 2"),
        ("spot,position,facing,yaw\nbed,1 0 2,0,90\n", 1, "it means the same as column 3"),
        ("spot,x,y,z,position\nbed,1,0,2,7 0 7\n", 2, "its position twice"),
        ("spot,x,y,z,health\nbed,1,0,2,7\n", 1, "no column of a table of spots called `health`"),
    ] {
        let error = spots(text).unwrap_err();
        assert!(error.message().contains(words) && error.line() == Some(line), "{text}: {error}");
    }
}
