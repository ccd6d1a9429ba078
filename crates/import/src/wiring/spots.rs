//! A `denizen_spot`.

use denizen_core::Spot;

use super::reader::Reader;

pub fn read(entity: &Reader) -> Option<Spot> {
    let tags = entity.required("tags")?;
    let mut tags = tags.split([' ', ',']).filter(|tag| !tag.is_empty());
    let spot = Spot::new(tags.next()?);
    let mut spot = tags
        .fold(spot, Spot::tag)
        .slots(entity.positive("slots").unwrap_or(1.0) as u32)
        .ring(entity.length("ring").unwrap_or(0.0))
        .rest(entity.positive("rest").unwrap_or(0.0));
    let words = [
        ("entry", Spot::entry as fn(Spot, &str) -> Spot),
        ("action", Spot::action),
        ("exit", Spot::exit),
        ("owner", Spot::owner),
    ];
    for (key, set) in words {
        spot = set(spot, entity.text(key).unwrap_or_default().trim());
    }
    Some(match (entity.positive("seconds"), entity.positive("up_to")) {
        (None, None) => spot,
        (least, most) => spot.lasting(least.unwrap_or(0.0), most.or(least).unwrap_or(0.0)),
    })
}
