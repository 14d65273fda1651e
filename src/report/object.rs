//! JSON objects written in place. Unlike `serde_json::json!`, these borrow their values, so a large
//! input is never copied, and they keep their keys in order.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

macro_rules! object {
    () => { () };
    ($key:ident: $value:expr $(, $($rest:tt)*)?) => {
        $crate::report::object::Entry(stringify!($key), $value, object!($($($rest)*)?))
    };
}
pub(crate) use object;

/// A key, its value, and the entries after it.
pub struct Entry<V, Rest>(pub &'static str, pub V, pub Rest);

pub trait Entries {
    fn write<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error>;
}

impl Entries for () {
    fn write<M: SerializeMap>(&self, _: &mut M) -> Result<(), M::Error> {
        Ok(())
    }
}

impl<V: Serialize, Rest: Entries> Entries for Entry<V, Rest> {
    fn write<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        map.serialize_entry(self.0, &self.1)?;
        self.2.write(map)
    }
}

impl<V: Serialize, Rest: Entries> Serialize for Entry<V, Rest> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        self.write(&mut map)?;
        map.end()
    }
}
