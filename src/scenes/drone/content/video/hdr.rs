//! From HDR video (ITU-R BT.2100) to the sRGB of the television's texture.

use crate::geometry::math::{Mat3, Vec3, srgb_encode, vec3};

/// The brightness of white paper, which becomes the texture's white (ITU-R BT.2408).
const REFERENCE_WHITE_NITS: f32 = 203.0;
/// HLG is relative to its display. This is the reference display's peak, and its system gamma.
const HLG_PEAK_NITS: f32 = 1000.0;
const HLG_SYSTEM_GAMMA: f32 = 1.2;
const PQ_PEAK_NITS: f32 = 10_000.0;
const BT2020_LUMINANCE: Vec3 = vec3(0.2627, 0.6780, 0.0593);
const BT709_FROM_BT2020: Mat3 = Mat3::new(1.6605, -0.5876, -0.0728, -0.1246, 1.1329, -0.0083, -0.0182, -0.1006, 1.1187);
/// Colours up to this share of white are exact. All that is brighter shares the rest of the range.
const KNEE: f32 = 0.9;
/// Video has 10 or 12 bits, so tables of this many lose nothing.
const TABLE_BITS: u32 = 12;
const LAST_ENTRY: f32 = ((1 << TABLE_BITS) - 1) as f32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Transfer {
    /// Hybrid log-gamma, which most phones record.
    Hlg,
    /// The perceptual quantizer of HDR10.
    Pq,
}

impl Transfer {
    /// Light from 0 to 1: of the scene for HLG (BT.2100, table 5), and of the display for PQ (table 4).
    fn linear(self, signal: f32) -> f32 {
        match self {
            Self::Hlg if signal <= 0.5 => signal * signal / 3.0,
            Self::Hlg => (((signal - 0.559_910_7) / 0.178_832_77).exp() + 0.284_668_92) / 12.0,
            Self::Pq => {
                let root = signal.powf(1.0 / 78.843_75);
                ((root - 0.835_937_5).max(0.0) / (18.851_563 - 18.6875 * root)).powf(1.0 / 0.159_301_76)
            }
        }
    }

    fn nits(self, linear: Vec3) -> Vec3 {
        match self {
            Self::Hlg => linear * HLG_PEAK_NITS * linear.dot(&BT2020_LUMINANCE).powf(HLG_SYSTEM_GAMMA - 1.0),
            Self::Pq => linear * PQ_PEAK_NITS,
        }
    }
}

pub struct HdrDecoder {
    transfer: Transfer,
    linear: Vec<f32>,
    srgb: Vec<u8>,
}

impl HdrDecoder {
    pub fn new(transfer: Transfer) -> Self {
        let shares = || (0..1 << TABLE_BITS).map(|index| index as f32 / LAST_ENTRY);
        Self {
            transfer,
            linear: shares().map(|signal| transfer.linear(signal)).collect(),
            srgb: shares().map(|light| (255.0 * srgb_encode(light)).round() as u8).collect(),
        }
    }

    /// From RGBA of 16 bits, the low byte first, to RGBA of 8.
    pub fn to_srgb(&self, frame: &[u8]) -> Vec<u8> {
        let convert = |pixel: &[u8]| {
            let signal = |channel: usize| u16::from_le_bytes([pixel[2 * channel], pixel[2 * channel + 1]]);
            let linear = Vec3::from_fn(|channel, _| self.linear[usize::from(signal(channel) >> (16 - TABLE_BITS))]);
            let color = roll_off(BT709_FROM_BT2020 * self.transfer.nits(linear) / REFERENCE_WHITE_NITS);
            let byte = |light: f32| self.srgb[(light.clamp(0.0, 1.0) * LAST_ENTRY + 0.5) as usize];
            [byte(color.x), byte(color.y), byte(color.z), u8::MAX]
        };
        frame.chunks_exact(8).flat_map(convert).collect()
    }
}

/// Reinhard's curve above the knee. It scales the channels together, which keeps the hue.
fn roll_off(color: Vec3) -> Vec3 {
    let brightest = color.max();
    if brightest <= KNEE {
        return color;
    }
    let excess = (brightest - KNEE) / (1.0 - KNEE);
    color * ((KNEE + (1.0 - KNEE) * excess / (1.0 + excess)) / brightest)
}
