//! Writes the flatbuffers that a plugin takes.

use anyhow::{Context, Result, bail};
use flatbuffers::{FlatBufferBuilder, Push, UnionWIPOffset, WIPOffset, field_index_to_field_offset};
use serde::Deserialize;
use serde_json::Value;

use super::graph::node_type;
use super::schema::{Fields, Kind, SCHEMA};

type Offset = WIPOffset<UnionWIPOffset>;

/// What a table holds for a field. Anything longer is written before the table is begun.
enum Slot {
    Byte(u8),
    Int(i32),
    Long(i64),
    Float(f32),
    Offset(Offset),
}

#[derive(Default)]
struct Writer(FlatBufferBuilder<'static>);

/// A `Graph`, from JSON that has the shape of its tables.
pub fn graph(json: &Value) -> Result<Vec<u8>> {
    let mut writer = Writer::default();
    let root = writer.table(&SCHEMA.graph, json)?;
    Ok(writer.finish(root))
}

/// An `EngineConfig` that sets no knob.
pub fn engine_config(engine: i64) -> Vec<u8> {
    let mut writer = Writer::default();
    let root = writer.table_of(vec![Some(Slot::Long(engine))]);
    writer.finish(root)
}

impl Writer {
    fn finish(mut self, root: Offset) -> Vec<u8> {
        self.0.finish_minimal(root);
        self.0.finished_data().into()
    }

    /// A key that has no field is refused, since without it the plugin would be given another graph.
    fn table(&mut self, Fields(fields): &Fields, json: &Value) -> Result<Offset> {
        let keys = json.as_object().context("it is not an object")?;
        if let Some((key, _)) = keys.iter().find(|(key, value)| !value.is_null() && !fields.contains_key(*key)) {
            bail!("this release does not know the key `{key}`");
        }
        let slot = |(key, kind): (&String, &Kind)| match &json[key] {
            Value::Null if matches!(kind, Kind::In | Kind::Out) => bail!("it needs `{key}`"),
            Value::Null => Ok(None),
            value => self.slot(kind, value, json).map(Some).with_context(|| format!("`{key}`")),
        };
        let slots = fields.iter().map(slot).collect::<Result<_>>()?;
        Ok(self.table_of(slots))
    }

    fn table_of(&mut self, slots: Vec<Option<Slot>>) -> Offset {
        let start = self.0.start_table();
        for (slot, field) in slots.into_iter().zip((0..).map(field_index_to_field_offset)) {
            match slot {
                Some(Slot::Byte(byte)) => self.0.push_slot_always(field, byte),
                Some(Slot::Int(int)) => self.0.push_slot_always(field, int),
                Some(Slot::Long(long)) => self.0.push_slot_always(field, long),
                Some(Slot::Float(float)) => self.0.push_slot_always(field, float),
                Some(Slot::Offset(offset)) => self.0.push_slot_always(field, offset),
                None => {}
            }
        }
        self.0.end_table(start).as_union_value()
    }

    fn slot(&mut self, kind: &Kind, value: &Value, table: &Value) -> Result<Slot> {
        Ok(match kind {
            Kind::In | Kind::Out | Kind::MaybeIn | Kind::MaybeOut | Kind::Long => Slot::Long(i64::deserialize(value)?),
            Kind::Bool => Slot::Byte(bool::deserialize(value)?.into()),
            Kind::Int => Slot::Int(i32::deserialize(value)?),
            Kind::Float => Slot::Float(f32::deserialize(value)?),
            Kind::Enum(name) => Slot::Byte(member(&SCHEMA.enums[name], value)?),
            Kind::NodeType => Slot::Byte(node_type(value)?.tag),
            Kind::Text => Slot::Offset(self.0.create_string(<&str>::deserialize(value)?).as_union_value()),
            Kind::Ints => self.vector(&Vec::<i32>::deserialize(value)?),
            Kind::Longs => self.vector(&Vec::<i64>::deserialize(value)?),
            Kind::Tensors => self.tables(&SCHEMA.tensor, value)?,
            Kind::Nodes => self.tables(&SCHEMA.node, value)?,
            Kind::Attributes => Slot::Offset(self.table(&node_type(&table["type"])?.fields, value)?),
            Kind::Value => match table["value_type"].as_str().unwrap_or_default() {
                "Float32Value" | "Float16Value" | "BFloat16Value" => self.apart(f32::deserialize(value)?),
                "Float64Value" => self.apart(f64::deserialize(value)?),
                "Float8Value" => self.apart(u8::deserialize(value)?),
                "Int32Value" => self.apart(i32::deserialize(value)?),
                "Int64Value" => self.apart(i64::deserialize(value)?),
                "BoolValue" => self.apart(bool::deserialize(value)?),
                _ => bail!("it needs a `value_type`, such as Float32Value"),
            },
        })
    }

    fn tables(&mut self, fields: &Fields, list: &Value) -> Result<Slot> {
        let entries = list.as_array().context("it is not a list")?.iter().enumerate();
        let tables = entries.map(|(index, json)| self.table(fields, json).with_context(|| format!("entry {index}")));
        let tables = tables.collect::<Result<Vec<_>>>()?;
        Ok(self.vector(&tables))
    }

    fn vector(&mut self, items: &[impl Push<Output: 'static>]) -> Slot {
        Slot::Offset(self.0.create_vector(items).as_union_value())
    }

    /// A union holds a struct of one number by its offset.
    fn apart(&mut self, number: impl Push) -> Slot {
        Slot::Offset(self.0.push(number).as_union_value())
    }
}

/// hipDNN writes some enums in capitals, some in small letters and some as numbers.
fn member(names: &[String], value: &Value) -> Result<u8> {
    let is_it = |(number, name): &(u8, &String)| {
        *value == *number || value.as_str().is_some_and(|text| text.eq_ignore_ascii_case(name))
    };
    let found = (0..).zip(names).find(is_it);
    found.map(|(number, _)| number).with_context(|| format!("this release does not know the value {value}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_enum_that_the_schema_names_has_members() {
        let attributes = SCHEMA.node_types.values().map(|node_type| &node_type.fields);
        for Fields(fields) in attributes.chain([&SCHEMA.graph, &SCHEMA.tensor, &SCHEMA.node]) {
            for (key, kind) in fields {
                assert!(!matches!(kind, Kind::Enum(name) if !SCHEMA.enums.contains_key(name)), "{key}");
            }
        }
    }
}
