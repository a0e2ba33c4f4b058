//! The shape of a host's config file, from the flags that its keys stand for.

use bankshot_content::{FileShape, KeyShape, ValueShape};
use bankshot_link::{Network, Region};
use bankshot_setup::flags::MAX_LOSS_PERCENT;
use clap::{Arg, ArgAction};

use crate::host_file::number_limits;

pub(super) fn shape(flags: &[Arg]) -> FileShape {
    let mut keys = Vec::new();
    for flag in flags {
        let name = flag.get_long().unwrap_or_default();
        let about = flag.get_help().map(|help| format!("{help}.")).unwrap_or_default();
        keys.push(KeyShape::new(name, &about, value_shape(name, flag)));
        if name.contains('-') {
            keys.push(KeyShape::new(&name.replace('-', "_"), &about, value_shape(name, flag)));
        }
    }
    keys.into()
}

fn value_shape(name: &str, flag: &Arg) -> ValueShape {
    if !flag.get_action().takes_values() {
        return ValueShape::Flag;
    }
    let one = match (name, number_limits(name)) {
        (_, Some((least, most))) => {
            ValueShape::Number { range: least as f64..=most as f64, is_whole: true }
        }
        ("loss", _) => ValueShape::number(&(0.0..=MAX_LOSS_PERCENT)),
        ("network", _) => ValueShape::choice(Network::ALL.map(Network::id)),
        ("region", _) => ValueShape::choice(Region::ALL.map(Region::id)),
        // One that is all digits needs no quotes.
        ("code", _) => ValueShape::Either(vec![ValueShape::Text, ValueShape::whole(0..=i64::MAX)]),
        _ => ValueShape::Text,
    };
    if matches!(flag.get_action(), ArgAction::Append) {
        return ValueShape::Either(vec![ValueShape::list(0..=usize::MAX, one.clone()), one]);
    }
    one
}
