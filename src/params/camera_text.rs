//! A camera as `--camera`, a link and a parameter spell it.

use anyhow::{Context, Result, ensure};

use super::limits::{DEFAULT_FOV_DEG, checked_camera};
use crate::geometry::camera::Camera;
use crate::geometry::math::DVec3;

pub fn parse_camera(text: &str) -> Result<Camera> {
    const FORM: &str = "write the eye and the target as X,Y,Z:X,Y,Z";
    let numbers = |part: &str| part.split(',').map(|x| x.trim().parse::<f64>().ok().context(FORM)).collect();
    let parts: Vec<Vec<f64>> = text.split(':').map(numbers).collect::<Result<_>>()?;
    ensure!(
        (2..=4).contains(&parts.len()) && parts.iter().map(Vec::len).eq([3, 3, 1, 1].into_iter().take(parts.len())),
        FORM
    );
    let extra = |index: usize, default: f64| parts.get(index).map_or(default, |part| part[0]);
    checked_camera(
        DVec3::from_row_slice(&parts[0]),
        DVec3::from_row_slice(&parts[1]),
        extra(2, DEFAULT_FOV_DEG),
        extra(3, 0.0),
    )
}

pub fn camera_text(camera: &Camera) -> String {
    let [eye, target] = [camera.eye, camera.target].map(|point| format!("{},{},{}", point.x, point.y, point.z));
    format!("{eye}:{target}:{}:{}", camera.fov_deg, camera.roll_deg)
}
