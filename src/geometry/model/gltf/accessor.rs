//! Typed views of a glTF buffer: interleaved, quantized or sparse. They are checked once, then read in place.

use std::borrow::Cow;

use anyhow::{Context, Result, bail, ensure};
use gltf::json::accessor::{ComponentType, GenericComponentType, IndexComponentType};
use gltf::json::validation::Checked::Valid;
use gltf::json::{self, Index};

use super::document::{Buffers, item, slice};
use crate::geometry::math::{Mat4, Vec4, vec4};
use crate::geometry::model::limits::{self, Budget};

pub struct Accessor<'a> {
    pub count: usize,
    component: ComponentType,
    /// Components in an element.
    pub width: usize,
    /// The integer that stands for 1, if they are normalized.
    unit: Option<f32>,
    /// Without one, elements are zero.
    dense: Option<Elements<'a>>,
    /// The rising indices of the elements that are replaced, and their replacements.
    sparse: Option<(Vec<u32>, Elements<'a>)>,
}

struct Elements<'a> {
    bytes: Cow<'a, [u8]>,
    stride: usize,
}

impl<'a> Elements<'a> {
    fn new((view, stride): (&'a [u8], Option<usize>), offset: u64, count: usize, size: usize) -> Result<Self> {
        let stride = stride.unwrap_or(size);
        ensure!(stride >= size, "it is corrupt: elements of {size} bytes are {stride} bytes apart");
        let length = count.checked_sub(1).map_or(0, |last| last.saturating_mul(stride).saturating_add(size));
        let bytes = slice(view, offset, length as u64)
            .with_context(|| format!("it is cut off or corrupt: {count} elements are out of range of their buffer"))?;
        Ok(Self { bytes: bytes.into(), stride })
    }

    fn at(&self, index: usize) -> &[u8] {
        &self.bytes[index * self.stride..]
    }
}

/// Opens accessors, and keeps count of the work that sparse ones make.
pub struct Accessors<'a> {
    pub buffers: &'a Buffers<'a>,
    sparse_elements: Budget,
}

impl<'a> Accessors<'a> {
    pub fn new(buffers: &'a Buffers<'a>) -> Self {
        Self { buffers, sparse_elements: Budget::new(limits::VERTICES, "sparse elements") }
    }

    /// An accessor whose elements have one of the given `widths`.
    pub fn open(&mut self, index: Index<json::Accessor>, widths: &[usize]) -> Result<Accessor<'a>> {
        let accessor = item(&self.buffers.document.accessors, index, "accessor")?;
        self.check(accessor, widths).with_context(|| format!("accessor {index}"))
    }

    fn check(&mut self, accessor: &json::Accessor, widths: &[usize]) -> Result<Accessor<'a>> {
        let (Valid(GenericComponentType(component)), Valid(shape)) = (accessor.component_type, accessor.type_) else {
            bail!("it is corrupt: its type is unknown");
        };
        let count = saturating(accessor.count.0);
        let width = shape.multiplicity();
        ensure!(widths.contains(&width), "it is corrupt: its type {shape:?} does not fit its use");
        limits::check(count, limits::VERTICES, "vertices")?;

        let size = width * component.size();
        let offset = accessor.byte_offset.map_or(0, |offset| offset.0);
        let dense = accessor.buffer_view.map(|view| Elements::new(self.buffers.view(view)?, offset, count, size));
        let sparse = accessor.sparse.as_ref().map(|sparse| self.sparse(sparse, count, size));
        let dense = dense.transpose()?;
        let sparse = sparse.transpose()?;
        let unit = match component {
            _ if !accessor.normalized => None,
            ComponentType::I8 => Some(127.0),
            ComponentType::U8 => Some(255.0),
            ComponentType::I16 => Some(32767.0),
            ComponentType::U16 => Some(65535.0),
            ComponentType::U32 | ComponentType::F32 => None,
        };
        Ok(Accessor { count, component, width, unit, dense, sparse })
    }

    fn sparse(
        &mut self,
        sparse: &json::accessor::sparse::Sparse,
        element_count: usize,
        size: usize,
    ) -> Result<(Vec<u32>, Elements<'a>)> {
        let count = saturating(sparse.count.0);
        self.sparse_elements.spend(count)?;
        let Valid(IndexComponentType(component)) = sparse.indices.component_type else {
            bail!("it is corrupt: the type of its sparse indices is unknown");
        };
        let packed = |view, offset, size| Elements::new((self.buffers.view(view)?.0, None), offset, count, size);
        let indices = packed(sparse.indices.buffer_view, sparse.indices.byte_offset.0, component.size())?;
        let values = packed(sparse.values.buffer_view, sparse.values.byte_offset.0, size)?;
        let indices: Vec<u32> = (0..count).map(|place| scalar(indices.at(place), component) as u32).collect();
        ensure!(
            indices.is_sorted() && indices.last().is_none_or(|&last| (last as usize) < element_count),
            "it is corrupt: a sparse index is out of range or out of order"
        );
        Ok((indices, values))
    }
}

impl Accessor<'_> {
    pub fn of_indices(indices: impl Iterator<Item = u32>) -> Self {
        Self::of_words(indices.map(u32::to_le_bytes).collect(), ComponentType::U32, 1, None)
    }

    /// Other numbers, with the same meaning as these. Only integers can be normalized.
    pub fn with_values(&self, values: &[f32], are_integers: bool) -> Accessor<'static> {
        let words = values.iter().map(|value| value.to_le_bytes()).collect();
        Accessor::of_words(words, ComponentType::F32, self.width, self.unit.filter(|_| are_integers))
    }

    fn of_words(words: Vec<[u8; 4]>, component: ComponentType, width: usize, unit: Option<f32>) -> Self {
        let count = words.len() / width;
        let dense = Some(Elements { bytes: words.into_flattened().into(), stride: 4 * width });
        Self { count, component, width, unit, dense, sparse: None }
    }

    fn element(&self, index: usize) -> Option<&[u8]> {
        let replaced = self
            .sparse
            .as_ref()
            .and_then(|(indices, values)| indices.binary_search(&(index as u32)).ok().map(|place| values.at(place)));
        replaced.or(self.dense.as_ref().map(|dense| dense.at(index)))
    }

    pub fn holds_indices(&self) -> bool {
        matches!(self.component, ComponentType::U8 | ComponentType::U16 | ComponentType::U32)
    }

    pub fn index(&self, index: usize) -> usize {
        self.element(index).map_or(0, |bytes| scalar(bytes, self.component) as usize)
    }

    /// Filled up with (0, 0, 0, 1), as in GL.
    pub fn vector(&self, index: usize) -> Vec4 {
        let mut vector = vec4(0.0, 0.0, 0.0, 1.0);
        self.fill(index, vector.as_mut_slice());
        vector
    }

    pub fn matrix(&self, index: usize) -> Mat4 {
        let mut matrix = Mat4::zeros();
        self.fill(index, matrix.as_mut_slice());
        matrix
    }

    fn fill(&self, index: usize, components: &mut [f32]) {
        let bytes = self.element(index);
        for (k, component) in components[..self.width].iter_mut().enumerate() {
            let value = bytes.map_or(0.0, |bytes| scalar(&bytes[k * self.component.size()..], self.component) as f32);
            *component = self.unit.map_or(value, |unit| (value / unit).max(-1.0));
        }
    }
}

/// The component at the start of `bytes`. An `f64` holds each of the types exactly.
fn scalar(bytes: &[u8], component: ComponentType) -> f64 {
    match component {
        ComponentType::I8 => bytes[0].cast_signed().into(),
        ComponentType::U8 => bytes[0].into(),
        ComponentType::I16 => i16::from_le_bytes([bytes[0], bytes[1]]).into(),
        ComponentType::U16 => u16::from_le_bytes([bytes[0], bytes[1]]).into(),
        ComponentType::U32 => u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]).into(),
        ComponentType::F32 => f32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]).into(),
    }
}

pub fn saturating(count: u64) -> usize {
    usize::try_from(count).unwrap_or(usize::MAX)
}
