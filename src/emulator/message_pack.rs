//! Reads MessagePack, in which a code object describes its kernels.

#[derive(Debug, PartialEq)]
pub enum Value<'a> {
    Number(usize),
    Text(&'a [u8]),
    List(Vec<Value<'a>>),
    /// Keys and values in turn.
    Map(Vec<Value<'a>>),
    Other,
}

const DEEPEST: usize = 16;

fn take<'a>(rest: &mut &'a [u8], bytes: usize) -> Option<&'a [u8]> {
    rest.split_off(..bytes)
}

fn number(rest: &mut &[u8], bytes: usize) -> Option<usize> {
    Some(take(rest, bytes)?.iter().fold(0, |value, &byte| value << 8 | usize::from(byte)))
}

impl<'a> Value<'a> {
    pub fn parse(mut bytes: &'a [u8]) -> Option<Self> {
        Self::read(&mut bytes, DEEPEST)
    }

    fn read(rest: &mut &'a [u8], levels_left: usize) -> Option<Self> {
        let (tag, levels_left) = (number(rest, 1)?, levels_left.checked_sub(1)?);
        let items =
            |count: usize, rest: &mut _| (0..count).map(|_| Self::read(rest, levels_left)).collect::<Option<_>>();
        let text = |bytes, rest: &mut _| take(rest, bytes).map(Self::Text);
        match tag {
            0x00..=0x7f => Some(Self::Number(tag)),
            0x80..=0x8f => items(2 * (tag - 0x80), rest).map(Self::Map),
            0x90..=0x9f => items(tag - 0x90, rest).map(Self::List),
            0xa0..=0xbf => text(tag - 0xa0, rest),
            0xc0 | 0xc2 | 0xc3 | 0xe0..=0xff => Some(Self::Other),
            0xc4..=0xc6 => text(number(rest, 1 << (tag - 0xc4))?, rest),
            0xca | 0xcb => take(rest, 4 << (tag - 0xca)).map(|_| Self::Other),
            0xcc..=0xcf => number(rest, 1 << (tag - 0xcc)).map(Self::Number),
            0xd0..=0xd3 => take(rest, 1 << (tag - 0xd0)).map(|_| Self::Other),
            0xd9..=0xdb => text(number(rest, 1 << (tag - 0xd9))?, rest),
            0xdc | 0xdd => items(number(rest, 2 << (tag - 0xdc))?, rest).map(Self::List),
            0xde | 0xdf => items(2 * number(rest, 2 << (tag - 0xde))?, rest).map(Self::Map),
            _ => None,
        }
    }

    fn get(&self, key: &str) -> Option<&Self> {
        let Self::Map(entries) = self else { return None };
        entries.chunks(2).find(|entry| entry[0] == Value::Text(key.as_bytes())).map(|entry| &entry[1])
    }

    pub fn list(&self, key: &str) -> &[Self] {
        if let Some(Self::List(items)) = self.get(key) { items } else { &[] }
    }

    pub fn number(&self, key: &str) -> Option<usize> {
        if let Self::Number(number) = self.get(key)? { Some(*number) } else { None }
    }

    pub fn text(&self, key: &str) -> Option<&'a str> {
        if let Self::Text(text) = self.get(key)? { str::from_utf8(text).ok() } else { None }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SAMPLE: &[u8] = b"\xde\x00\x03\xa1a\xcd\x01\x02\xa1b\xdc\x00\x03\x07\xc3\xd1\xff\x00\xd9\x01c\xa2ok";

    #[test]
    fn short_and_long_forms_are_read() {
        let map = Value::parse(SAMPLE).unwrap();
        assert_eq!((map.number("a"), map.text("c"), map.number("c")), (Some(258), Some("ok"), None));
        assert_eq!(map.list("b"), [Value::Number(7), Value::Other, Value::Other]);
    }

    #[test]
    fn what_is_cut_short_too_long_or_too_deep_is_refused() {
        assert!((0..SAMPLE.len()).all(|length| Value::parse(&SAMPLE[..length]).is_none()));
        assert_eq!(Value::parse(b"\xdf\xff\xff\xff\xff\x01"), None);
        assert_eq!(Value::parse(&[0x91; 100_000]), None);
    }
}
