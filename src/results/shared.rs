//! A value that many saved results have in common, held once.

use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Arc;

use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::value::RawValue;

/// Rules, tags and lists of functions are most of a result's bytes, and repeat for each device and seed.
#[derive(Clone, Debug, Default)]
pub struct Shared<T>(Arc<T>);

type Seen = HashMap<(TypeId, Box<str>), Arc<dyn Any + Send + Sync>>;

thread_local! {
    /// The values read so far, by their JSON, so that each is also parsed only once.
    static SEEN: RefCell<Seen> = RefCell::default();
}

impl<T> From<T> for Shared<T> {
    fn from(value: T) -> Self {
        Self(Arc::new(value))
    }
}

impl<T> std::ops::Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: Serialize> Serialize for Shared<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

impl<'de, T: DeserializeOwned + Send + Sync + 'static> Deserialize<'de> for Shared<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let key = (TypeId::of::<T>(), Box::<str>::from(Box::<RawValue>::deserialize(deserializer)?));
        if let Some(known) = SEEN.with_borrow(|seen| seen.get(&key)?.clone().downcast().ok()) {
            return Ok(Self(known));
        }
        let value: Arc<T> = Arc::new(serde_json::from_str(&key.1).map_err(D::Error::custom)?);
        SEEN.with_borrow_mut(|seen| seen.insert(key, value.clone()));
        Ok(Self(value))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_values_are_held_once_and_a_wrong_type_is_refused() {
        let [a, b, c]: [Shared<Vec<String>>; 3] = serde_json::from_str(r#"[["x"],["x"],["y"]]"#).unwrap();
        assert!(Arc::ptr_eq(&a.0, &b.0) && *a == ["x"] && *c == ["y"]);
        assert!(serde_json::from_str::<Shared<String>>(r#"["x"]"#).is_err());
    }
}
