//! The vendor's words on which the `[core]` leaves rest.

use std::collections::HashMap;
use std::sync::LazyLock;

use anyhow::{Context, Result};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::{name_matches, yaml};
use crate::hip::Function;

const FORMAT: u32 = 1;
const BUILT_IN: [(SourceKind, &str); 5] = [
    (SourceKind::Header, include_str!("../../manifests/sources/header.yaml")),
    (SourceKind::Guide, include_str!("../../manifests/sources/guide.yaml")),
    (SourceKind::Changelog, include_str!("../../manifests/sources/changelog.yaml")),
    (SourceKind::HipTests, include_str!("../../manifests/sources/hip-tests.yaml")),
    (SourceKind::Library, include_str!("../../manifests/sources/library.yaml")),
];

/// In a source's name and its leaves, it stands for each function of the table in turn.
const EACH_FUNCTION: &str = "{function}";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "format")]
    _format: u32,
    documents: Vec<Document>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Document {
    release: String,
    url: String,
    sources: IndexMap<String, Entry>,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    /// The rest of the URL.
    #[serde(default)]
    at: String,
    #[serde(default)]
    also: Vec<String>,
    says: String,
    #[serde(default)]
    codes: Vec<String>,
    leaves: Vec<String>,
    #[serde(default)]
    except: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum SourceKind {
    Header,
    Guide,
    Changelog,
    HipTests,
    /// A header or a test of a library that sits on HIP.
    Library,
}

#[derive(Debug, Serialize)]
pub struct Source {
    pub id: String,
    pub kind: SourceKind,
    /// The release or the commit that was read.
    pub release: String,
    pub url: String,
    /// Other entries of the header, of which it speaks too.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub also: Vec<String>,
    /// In our own words.
    pub says: String,
    /// The error codes that it gives, or `any` where it demands an error and names none.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub codes: Vec<String>,
    #[serde(skip)]
    pub leaves: Vec<String>,
    #[serde(skip)]
    pub except: Vec<String>,
    /// The name in the manifest, which all that one pattern stands for share.
    #[cfg(test)]
    #[serde(skip)]
    pub written_as: String,
}

pub struct Sources {
    pub all: Vec<Source>,
    /// The sources with a name in each area and topic.
    by_topic: HashMap<String, Vec<usize>>,
}

impl SourceKind {
    fn name(self) -> &'static str {
        ["header", "guide", "changelog", "hip-tests", "library"][self as usize]
    }
}

impl Source {
    /// The header's entry, the guide's section, the changelog's release or the test's name.
    pub fn subject(&self) -> &str {
        self.id.split('/').nth(1).unwrap_or_default()
    }

    pub fn title(&self) -> String {
        let subject = self.subject();
        match self.kind {
            SourceKind::Header => format!("HIP's header at {}, {subject}", self.release),
            SourceKind::Guide => format!("HIP's guide at {}, {subject}", self.release),
            SourceKind::Changelog => format!("HIP's changelog for {subject}"),
            SourceKind::HipTests => format!("hip-tests at {}, {subject}", self.release),
            SourceKind::Library => format!("{subject} at {}", self.release),
        }
    }

    pub fn names(&self, id: &str) -> bool {
        let any = |names: &[String]| names.iter().any(|name| name_matches(name, id));
        any(&self.leaves) && !any(&self.except)
    }

    fn new(kind: SourceKind, document: &Document, name: &str, entry: &Entry, function: Option<Function>) -> Self {
        let Entry { at, also, says, codes, mut leaves, except } = entry.clone();
        let function = function.map_or("", Function::name);
        leaves.iter_mut().for_each(|leaf| *leaf = leaf.replace(EACH_FUNCTION, &function.to_ascii_lowercase()));
        // A per-thread form has no entry. A macro of the header puts it in the plain one's place.
        let id = format!("{}/{}", kind.name(), name.replace(EACH_FUNCTION, function.trim_end_matches("_spt")));
        let (release, url) = (document.release.clone(), format!("{}{at}", document.url));
        Self {
            id,
            kind,
            release,
            url,
            also,
            says,
            codes,
            leaves,
            except,
            #[cfg(test)]
            written_as: name.into(),
        }
    }
}

impl Sources {
    /// They are parsed when first asked for.
    pub fn built_in() -> &'static Self {
        static SOURCES: LazyLock<Sources> = LazyLock::new(|| {
            Sources::parse(&BUILT_IN).unwrap_or_else(|error| panic!("the built-in sources are broken: {error:#}"))
        });
        &SOURCES
    }

    /// Those that name this id, whatever its basis.
    pub fn naming(&self, id: &str) -> impl Iterator<Item = &Source> {
        let near = self.by_topic.get(topic_of(id)).into_iter().flatten();
        near.map(|&index| &self.all[index]).filter(move |source| source.names(id))
    }

    fn parse(files: &[(SourceKind, &str)]) -> Result<Self> {
        let mut all = Vec::new();
        for &(kind, text) in files {
            let file: File = yaml::parse(text, FORMAT).context(kind.name())?;
            for document in &file.documents {
                for (name, entry) in &document.sources {
                    let source = |function| Source::new(kind, document, name, entry, function);
                    if name.contains(EACH_FUNCTION) {
                        all.extend(Function::ALL.iter().copied().map(Some).map(source));
                    } else {
                        all.push(source(None));
                    }
                }
            }
        }
        let mut by_topic: HashMap<String, Vec<usize>> = HashMap::new();
        for (index, source) in all.iter().enumerate() {
            for name in &source.leaves {
                let near = by_topic.entry(topic_of(name).into()).or_default();
                near.extend((near.last() != Some(&index)).then_some(index));
            }
        }
        Ok(Self { all, by_topic })
    }
}

/// The area and the topic, which a name here spells out.
fn topic_of(name: &str) -> &str {
    name.match_indices('/').nth(1).map_or(name, |(end, _)| &name[..end])
}
