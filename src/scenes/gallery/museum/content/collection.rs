//! Which sculpture stands where, and what it is made of.

use super::models::material::MaterialId::{self, *};
use super::models::sculptures::Sculpture::{self, *};
use super::plan::Style;

pub type Piece = (Sculpture, MaterialId);

/// For each layout: the pair at the east door, the pair at the west door, and the two in the middle of the room, of
/// which the first stands in the sun. No form comes twice in a room.
#[rustfmt::skip]
pub const SALONS: [[[Piece; 2]; 3]; Style::SALONS] = [
    [[(Bust, Statuary), (Urn, White)], [(Amphora, Lacquer), (Pierced, Bronze)], [(Vestal, Statuary), (Ribbon, Gold)]],
    [[(Mourner, Verdigris), (Bird, Gold)], [(Krater, Bronze), (Flame, White)], [(VeiledBust, Statuary), (Urn, Jade)]],
    [[(Baluster, Porcelain), (Bust, Bronze)], [(Urn, Rosso), (Bird, Silver)], [(Nautilus, Gold), (Pierced, White)]],
    [[(Krater, White), (Cinquefoil, Silver)], [(Bust, Terracotta), (Ribbon, Bronze)],
     [(Victory, Gold), (Flame, White)]],
    [[(Pierced, Black), (Amphora, Cobalt)], [(Nautilus, White), (Urn, Gold)], [(Mourner, Statuary), (Armillary, Gold)]],
    [[(Flame, Gold), (VeiledBust, Black)], [(Baluster, Jade), (Trefoil, White)],
     [(Ribbon, Verdigris), (Krater, Rosso)]],
];

/// In the sculpture hall's sunbeams, each with the x of its window.
#[rustfmt::skip]
pub const HALL_WINDOWS: [(f32, Piece); 5] = [
    (-15.95, (Urn, White)), (-8.05, (Victory, Statuary)), (-3.95, (Pierced, Bronze)), (3.95, (Mourner, Statuary)),
    (8.05, (Bird, Gold)),
];

/// Before the halls' blind arches.
#[rustfmt::skip]
pub const HALL_NICHES: [Piece; 12] = [
    (Vestal, Statuary), (Krater, White), (Bust, Bronze), (Cinquefoil, White), (Ribbon, Verdigris), (Nautilus, Bronze),
    (Mourner, Bronze), (Urn, Rosso), (VeiledBust, Statuary), (Amphora, Terracotta), (Vestal, Verdigris), (Flame, Gold),
];

/// On a table: one piece between a pair.
#[rustfmt::skip]
pub const TABLE_PIECES: [[Piece; 2]; 5] = [
    [(Baluster, Porcelain), (Goblet, Gold)], [(Bird, Bronze), (Amphora, Cobalt)],
    [(Amphora, Terracotta), (Flask, Jade)], [(Armillary, Gold), (Baluster, Porcelain)],
    [(Tazza, Silver), (Egg, Lacquer)],
];

#[rustfmt::skip]
pub const TRINKETS: [Piece; 11] = [
    (Egg, Cobalt), (Goblet, Gold), (Flask, Bronze), (Tazza, Silver), (Egg, White), (Flask, Porcelain), (Goblet, Silver),
    (Egg, Black), (Tazza, Gold), (Flask, White), (Amphora, Black),
];
