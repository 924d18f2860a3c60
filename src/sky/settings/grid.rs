//! The settings for what the paper's text leaves open about its mesh.

use crate::mapping::{Diagonals, PaperGrid};
use crate::setting::{Bearing, Choice, Control, Declared, Field, Flag, Range, Scale, Section, Setting};

/// The middle row keeps clear of the rows at −1/3 and 1, so that no triangle is flat.
const MIDDLE_ROW: Range = Range::new(-0.3, 0.9, "");

impl Declared for PaperGrid {
    const SETTINGS: &[Setting<Self>] = &[
        Setting {
            key: "middle_row",
            name: "middle row",
            help: "The paper's mesh: z of the sides' middle row, where 1/3 spaces the rows evenly and 0 is the \
                   horizon. At other densities half of the rows lie below it",
            flag: Flag::new("middle-row", Bearing::Mesh),
            control: Control::within(Section::Grid).scale(Scale { prefix: "z = ", ..Scale::linear(2) }),
            field: |grid| Field::Number(&mut grid.middle_row, MIDDLE_ROW),
        },
        Setting {
            key: "top_diagonals",
            name: "top diagonals",
            help: "The paper's mesh: how the top face's cells are cut, seen from above with north up",
            flag: Flag::new("top-diagonals", Bearing::Mesh),
            control: Control::within(Section::Grid).label("Top cuts"),
            field: |grid| Field::Choice(&mut grid.top_diagonals),
        },
        Setting {
            key: "side_diagonals",
            name: "side diagonals",
            help: "The paper's mesh: how a side face's cells are cut, seen from outside. A peak falls outward \
                   from the centre line, and a valley rises",
            flag: Flag::new("side-diagonals", Bearing::Mesh),
            control: Control::within(Section::Grid).label("Side cuts"),
            field: |grid| Field::Choice(&mut grid.side_diagonals),
        },
    ];
}

impl Choice for Diagonals {
    const NAMED: &[(Self, &str)] = &[
        (Self::Radiating, "radiating"),
        (Self::Diamond, "diamond"),
        (Self::Rising, "rising"),
        (Self::Falling, "falling"),
        (Self::Peak, "peak"),
        (Self::Valley, "valley"),
    ];
}
