//! The car on show, built in or loaded, with what is derived from its shape: occlusion, distance field and cover.

use std::sync::Arc;

use anyhow::Result;

use super::coupe::CoupeData;
use super::hull::Hull;
use super::loaded_model::LoadedModelData;
use crate::framework::Reporter;
use crate::geometry::model::{self, Model};
use crate::scenes::car::params::ModelParams;
use crate::scenes::car::sim::cover::Cover;

pub enum BodyData {
    Coupe(Box<CoupeData>),
    LoadedModel(LoadedModelData),
}

pub struct VehicleData {
    pub body: BodyData,
    pub hull: Hull,
    /// The cover as it lies before it is drawn off.
    pub draped: Cover,
}

impl VehicleData {
    /// `loaded` is the model at `params.path`, if it has been read before.
    pub fn new(params: &ModelParams, loaded: Option<Arc<Model>>, reporter: &Reporter) -> Result<Self> {
        let (hull, body) = if params.path.as_os_str().is_empty() {
            reporter.progress(0.0, "Shaping the body")?;
            let coupe = CoupeData::build()?;
            (Hull::of(&coupe.meshes()), BodyData::Coupe(Box::new(coupe)))
        } else {
            let read = || {
                let model = model::load(&params.path, &|share, task| reporter.progress(0.5 * share, task))?;
                model.warnings.iter().for_each(|warning| reporter.warn(warning));
                anyhow::Ok(Arc::new(model))
            };
            let model = loaded.map_or_else(read, Ok)?;
            reporter.progress(0.5, "Baking its occlusion")?;
            let loaded_model = LoadedModelData::new(model, params);
            reporter.progress(0.65, "Measuring its hull")?;
            (Hull::of(&loaded_model.meshes.iter().collect::<Vec<_>>()), BodyData::LoadedModel(loaded_model))
        };
        reporter.progress(0.7, "Laying the cover")?;
        Ok(Self { body, draped: Cover::draped_over(&hull), hull })
    }
}
