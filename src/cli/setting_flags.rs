//! The flags that follow from the settings' declarations.

use crate::scene::Settings;
use crate::setting::{Bearing, Entry, Field, Flag, Group, Range};
use anyhow::{Result, anyhow};
use clap::{Arg, ArgAction, ArgMatches};

/// Calls `visit` with each setting of `group` that a flag sets, and whether it is in a list.
fn each_flagged(group: &mut dyn Group, item: Option<usize>, visit: &mut dyn FnMut(Flag, Entry, bool)) {
    for index in 0..group.count() {
        let entry = group.entry(index);
        match (entry.about.flag, entry.field) {
            (_, Field::Group(inner)) => each_flagged(inner, item, visit),
            (_, Field::List(list, _)) => {
                for item in 0..list.count() {
                    each_flagged(list.item(item), Some(item), visit);
                }
            }
            (Some(flag), field) if flag.sets_all || item.unwrap_or(0) == 0 => {
                visit(flag, Entry { field, ..entry }, item.is_some());
            }
            _ => {}
        }
    }
}

/// The heading in `--help` of the flags that have this bearing.
pub fn heading(bearing: Bearing) -> &'static str {
    match bearing {
        Bearing::Mesh => "Set-up and mapping",
        Bearing::PlainSky => "Image",
        Bearing::LitSky => "Weather and travel",
        Bearing::Scene => "View",
    }
}

/// What the flag `name` bears on, if it is a setting's own.
pub fn bearing(name: &str) -> Option<Bearing> {
    let mut found = None;
    each_flagged(&mut Settings::default(), None, &mut |flag, _, _| {
        if flag.name == name {
            found = Some(flag.bearing);
        }
    });
    found
}

pub fn arguments() -> Vec<Arg> {
    let mut arguments: Vec<Arg> = Vec::new();
    each_flagged(&mut Settings::default(), None, &mut |flag, entry, in_layer| {
        if arguments.iter().all(|known| known.get_id() != flag.name) {
            arguments.push(argument(flag, &entry, in_layer));
        }
    });
    arguments
}

fn argument(flag: Flag, entry: &Entry, in_layer: bool) -> Arg {
    let argument = Arg::new(flag.name).long(flag.name);
    let span = |range: &Range| format!("; {} to {}{}", range.min, range.max, range.unit);
    let (value_name, allowed) = match &entry.field {
        Field::Switch(_) => return argument.action(ArgAction::SetTrue).help(entry.about.help),
        Field::Number(_, range) => ("N", span(range)),
        Field::Ratio(_, range) => ("N|auto|earth", span(range)),
        Field::Count(_, range) | Field::AutoNumber(_, range) => ("N|auto", span(range)),
        Field::Spelt(value) => (value.placeholder(), String::new()),
        Field::Pair(_, range) => ("X,Y", span(range)),
        Field::Place(..) => ("X,Y[,ALTITUDE]", ", in metres".into()),
        Field::Choice(choice) => ("NAME", format!(" [possible values: {}]", choice.names().join(", "))),
        _ => ("VALUE", String::new()),
    };
    let whose = match (in_layer, flag.sets_all) {
        (false, _) => "",
        (true, false) => "First layer: ",
        (true, true) => "Every layer: ",
    };
    let help = format!("{whose}{}{allowed} [default: {}]", entry.about.help, entry.field.text());
    argument.value_name(value_name).allow_hyphen_values(true).help(help)
}

/// Sets what the flags in `matches` give.
pub fn apply(settings: &mut Settings, matches: &ArgMatches) -> Result<()> {
    let mut outcome = Ok(());
    if settings.sky.layers.is_empty() {
        each_flagged(&mut Settings::default(), None, &mut |flag, _, in_layer| {
            if in_layer && matches.contains_id(flag.name) {
                outcome = Err(anyhow!("--{} has no effect on a sky with no layers; leave it out", flag.name));
            }
        });
    }
    each_flagged(settings, None, &mut |flag, mut entry, _| {
        if let Field::Switch(on) = entry.field {
            *on |= matches.get_flag(flag.name);
        } else if let Some(text) = matches.get_one::<String>(flag.name)
            && let Err(cause) = entry.field.parse(text)
        {
            outcome = Err(anyhow!("--{} {text}: {cause}", flag.name));
        }
    });
    outcome
}
