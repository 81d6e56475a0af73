//! Finds the files of a bundle's tensors, and says what stands in the place of any.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::graph::{Declared, Graph};
use crate::hip::Place;
use crate::libraries::hipdnn::op_graph::{Contents, Obstacle, Tensor};
use crate::manifest::tensor::{Element, Layout, Tolerance};

const MOST_ELEMENTS: usize = 1 << 30;

/// Where a bundle keeps its tensors.
pub struct Golden {
    pub folder: PathBuf,
    /// What comes before `tensor` in the name of each file.
    pub prefix: String,
    /// If not, a bundle with none of the files is only a graph.
    pub is_promised: bool,
}

impl Golden {
    /// Those that need memory.
    pub fn tensors(&self, graph: &Graph) -> Result<Vec<Tensor>, Obstacle> {
        let stored: Vec<&Declared> = graph.tensors.iter().filter(|it| !it.r#virtual && it.value.is_none()).collect();
        let Some(output) = stored.iter().find(|it| graph.outputs.contains(&it.uid)) else {
            return Err(Obstacle::Lack("the bundle has no output to compare".into()));
        };
        let is_there =
            |it: &&Declared| self.file(it).is_symlink() || self.file(it).exists() || self.dvc_file(it).is_some();
        if !self.is_promised && !stored.iter().any(is_there) {
            let file = self.file(output);
            return Err(Obstacle::Lack(format!("the bundle has no tensor files, such as {}", file.display())));
        }
        stored.iter().map(|declared| self.tensor(declared, graph)).collect()
    }

    fn file(&self, tensor: &Declared) -> PathBuf {
        self.folder.join(format!("{}tensor{}.bin", self.prefix, tensor.uid))
    }

    fn dvc_file(&self, tensor: &Declared) -> Option<PathBuf> {
        let for_all = self.folder.join(format!("{}tensors.dvc", self.prefix));
        [for_all, self.file(tensor).with_added_extension("dvc")].into_iter().find(|pointer| pointer.exists())
    }

    fn tensor(&self, declared: &Declared, graph: &Graph) -> Result<Tensor, Obstacle> {
        let Declared { uid, data_type, .. } = declared;
        let is_output = graph.outputs.contains(uid);
        if declared.ragged_offset_tensor_uid.is_some() {
            return Err(Obstacle::Lack(format!("tensor {uid} is ragged, and this release cannot lay that out")));
        }
        let Some(element) = element(data_type, is_output) else {
            return Err(Obstacle::Lack(format!(
                "tensor {uid} has type {data_type}, which this release cannot compare"
            )));
        };
        let layout = Layout { element, shape: declared.dims.clone(), strides: declared.strides.clone() };
        if !(1..=MOST_ELEMENTS).contains(&layout.elements()) {
            return Err(anyhow!("the dims of tensor {uid} must hold 1 to {MOST_ELEMENTS} elements").into());
        }
        let file = self.file(declared);
        self.check_file(declared, layout.bytes()).with_context(|| file.display().to_string())?;

        let [float, half, bfloat16] = graph.tolerance;
        let bound = match element {
            Element::F16 => half,
            Element::Bf16 => bfloat16,
            _ => float,
        };
        let contents = Some(Contents::File(file));
        let (input, expected) = if is_output { (None, contents) } else { (contents, None) };
        let name = declared.name.clone().filter(|name| !name.is_empty()).unwrap_or_else(|| format!("tensor{uid}"));
        let place = if declared.is_runtime_pass_by_value { Place::Pageable } else { Place::Device };
        Ok(Tensor {
            uid: *uid,
            name,
            layout,
            place,
            input,
            expected,
            tolerance: Tolerance { atol: bound, rtol: bound },
        })
    }

    fn check_file(&self, declared: &Declared, wanted: usize) -> Result<()> {
        let file = self.file(declared);
        if !file.exists() {
            let Some(pointer) = self.dvc_file(declared) else { bail!("it is missing") };
            bail!("there is only the DVC pointer {}; run `dvc pull`", pointer.display());
        }
        refuse_pointer(&file)?;
        let size = file.metadata()?.len();
        ensure!(size == wanted as u64, "it has {size} bytes, and the tensor's type, dims and strides take {wanted}");
        Ok(())
    }
}

fn element(data_type: &str, is_output: bool) -> Option<Element> {
    Some(match data_type.to_lowercase().as_str() {
        "float" => Element::F32,
        "half" => Element::F16,
        "bfloat16" => Element::Bf16,
        "double" => Element::F64,
        "uint8" | "boolean" => Element::U8,
        "int8" => Element::I8,
        "int32" => Element::I32,
        "int64" => Element::I64,
        // An input need only stay the same, so what its bytes mean does not matter.
        other if other.starts_with("fp8_") && !is_output => Element::U8,
        _ => return None,
    })
}

pub fn refuse_pointer(path: &Path) -> Result<()> {
    ensure!(path.metadata().context("cannot read it")?.is_file(), "it is not a file");
    let mut start = Vec::new();
    File::open(path).and_then(|file| file.take(64).read_to_end(&mut start)).context("cannot read it")?;
    ensure!(!start.starts_with(b"version https://git-lfs"), "it is a Git LFS pointer; run `git lfs pull`");
    ensure!(!start.starts_with(b"outs:"), "it is a DVC pointer; run `dvc pull`");
    Ok(())
}
