//! The rigid bodies, in rapier. Its vectors are glam's, and go no further than this file.

use hecs::Entity;
use nalgebra::Quaternion;
use rapier3d::parry::query::ShapeCastOptions;
use rapier3d::prelude as rapier;
use rapier3d::prelude::{
    ColliderBuilder, Group, InteractionGroups, InteractionTestMode, QueryFilter, RigidBodyBuilder,
};

use super::hierarchy::{Pose, Rotation};
use crate::geometry::bounds::Ray;
use crate::geometry::math::{Mat3, Mat4, Vec3, unit_or};

/// That of a new rapier world, in metres a second squared.
const GRAVITY: f32 = 9.81;
/// The share of it under which wreckage falls.
const WRECKAGE_WEIGHT: f32 = 0.35;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Team {
    Drone,
    Tops,
}

#[derive(Clone, Copy, Debug)]
pub enum Kind {
    Drone,
    Enemy,
    Ball(Team),
    BeachBall,
    Block,
    Wreckage,
}

impl Kind {
    /// For a block, half its side.
    pub const fn radius_m(self) -> f32 {
        match self {
            Self::Drone => 0.18,
            Self::Enemy => 0.15,
            Self::Ball(Team::Drone) => 0.016,
            Self::Ball(Team::Tops) => 0.021,
            Self::BeachBall => 0.16,
            Self::Block => 0.035,
            Self::Wreckage => 0.018,
        }
    }

    /// A ball passes through its own team, and through other balls. Tops and wreckage are left out of whatever
    /// would let chance spoil the tour's script.
    fn groups(self) -> InteractionGroups {
        let (drone, tops, balls, toys) = (Group::GROUP_1, Group::GROUP_2, Group::GROUP_3, Group::GROUP_4);
        let (own, passes) = match self {
            Self::Drone => (drone, Group::NONE),
            Self::Enemy => (tops, Group::NONE),
            Self::Ball(Team::Drone) => (balls, balls | drone),
            Self::Ball(Team::Tops) => (balls, balls | tops),
            Self::BeachBall => (toys, Group::NONE),
            Self::Block => (toys, tops),
            Self::Wreckage => (toys, drone | tops | balls),
        };
        InteractionGroups::new(own, !passes, InteractionTestMode::And)
    }
}

/// The component of an entity that rapier moves.
#[derive(Clone, Copy)]
pub struct Body(rapier::RigidBodyHandle, rapier::ColliderHandle);

pub struct Physics(rapier::PhysicsWorld);

fn to_glam(v: Vec3) -> rapier::Vector {
    rapier::Vector::new(v.x, v.y, v.z)
}

fn from_glam(v: rapier::Vector) -> Vec3 {
    v.to_array().into()
}

impl Physics {
    /// Each of `boxes` carries the cube from -1 to 1 onto a piece of the room.
    pub fn new(boxes: &[Mat4]) -> Self {
        let mut world = rapier::PhysicsWorld::new();
        for world_from_box in boxes {
            let [x, y, z] = [0, 1, 2].map(|axis| world_from_box.column(axis).xyz());
            // The third axis is made anew, since a mirrored box has a left-handed frame.
            let frame = Mat3::from_columns(&[x.normalize(), y.normalize(), x.cross(&y).normalize()]);
            let turn = Rotation::from_rotation_matrix(&nalgebra::Rotation3::from_matrix_unchecked(frame));
            let collider = ColliderBuilder::cuboid(x.norm(), y.norm(), z.norm())
                .translation(to_glam(world_from_box.column(3).xyz()))
                .rotation(to_glam(turn.scaled_axis()));
            world.insert_collider(collider.friction(0.4).restitution(0.4), None);
        }
        // Rays find nothing until the first step has sorted the colliders.
        world.step();
        Self(world)
    }

    pub fn add(&mut self, entity: Entity, kind: Kind, pose: &Pose, velocity: Vec3) -> Body {
        let body = RigidBodyBuilder::dynamic()
            .translation(to_glam(pose.position))
            .rotation(to_glam(pose.rotation.scaled_axis()))
            .linvel(to_glam(velocity));
        let afloat = body.clone().gravity_scale(0.0).can_sleep(false);
        let ball = ColliderBuilder::ball(kind.radius_m()).friction(0.2);
        let cube = ColliderBuilder::cuboid(kind.radius_m(), kind.radius_m(), kind.radius_m()).friction(0.7);
        let (body, collider) = match kind {
            Kind::Drone => {
                (afloat.lock_rotations(), ColliderBuilder::cylinder(0.068, kind.radius_m()).friction(0.2).mass(0.25))
            }
            Kind::Enemy => (afloat.lock_rotations(), ball.mass(0.3)),
            Kind::Ball(_) => (afloat.ccd_enabled(true), ball.mass(0.02).restitution(0.7)),
            Kind::BeachBall => (body.linear_damping(0.4).angular_damping(0.9), ball.mass(0.1).restitution(0.9)),
            Kind::Block => (body.linear_damping(0.3).angular_damping(0.6), cube.mass(0.05).restitution(0.0)),
            Kind::Wreckage => (body.gravity_scale(WRECKAGE_WEIGHT).linear_damping(0.8), cube.mass(0.01)),
        };
        let collider = collider.collision_groups(kind.groups()).user_data(entity.to_bits().get().into());
        let (body, collider) = self.0.insert(body, collider);
        Body(body, collider)
    }

    pub fn remove(&mut self, body: Body) {
        self.0.remove_body(body.0);
    }

    /// With `continuous`, a fast body is swept along its path. Without it, only where it ends up is tested.
    pub fn step(&mut self, dt: f32, continuous: bool) {
        self.0.integration_parameters.dt = dt;
        self.0.integration_parameters.max_ccd_substeps = usize::from(continuous);
        self.0.step();
    }

    pub fn position(&self, body: Body) -> Vec3 {
        from_glam(self.0.bodies[body.0].translation())
    }

    pub fn rotation(&self, body: Body) -> Rotation {
        Rotation::new_normalize(Quaternion::from(self.0.bodies[body.0].rotation().to_array()))
    }

    pub fn velocity(&self, body: Body) -> Vec3 {
        from_glam(self.0.bodies[body.0].linvel())
    }

    /// Gives the impulse that brings a body's velocity `share` of the way to `wanted`.
    pub fn steer(&mut self, body: Body, wanted: Vec3, share: f32) {
        let body = &mut self.0.bodies[body.0];
        body.apply_impulse((to_glam(wanted) - body.linvel()) * share * body.mass(), true);
    }

    /// Adds to a body's velocity and to its spin.
    pub fn kick(&mut self, body: Body, velocity: Vec3, spin: Vec3) {
        let body = &mut self.0.bodies[body.0];
        body.set_linvel(body.linvel() + to_glam(velocity), true);
        body.set_angvel(body.angvel() + to_glam(spin), true);
    }

    /// In metres a second squared. A body that is at rest stays asleep.
    pub fn set_gravity(&mut self, body: Body, gravity: f32) {
        if self.0.bodies[body.0].gravity_scale() != gravity / GRAVITY {
            self.0.bodies[body.0].set_gravity_scale(gravity / GRAVITY, false);
        }
    }

    /// Lets a body that was afloat fall and tumble.
    pub fn let_fall(&mut self, body: Body, spin: Vec3) {
        let body = &mut self.0.bodies[body.0];
        body.set_gravity_scale(0.6, true);
        body.lock_rotations(false, true);
        body.set_angular_damping(1.0);
        body.set_angvel(to_glam(spin), true);
    }

    /// What a body touches: an entity, or `None` for the room.
    pub fn touches(&self, body: Body) -> impl Iterator<Item = Option<Entity>> {
        self.0.contact_pairs_with(body.1).filter(|pair| pair.has_any_active_contact()).map(move |pair| {
            let other = if pair.collider1 == body.1 { pair.collider2 } else { pair.collider1 };
            Entity::from_bits(self.0.colliders.get(other)?.user_data as u64)
        })
    }

    /// How far a sphere gets along `ray` before it meets the room, up to `limit_m`.
    pub fn clearance(&self, ray: &Ray, radius_m: f32, limit_m: f32) -> f32 {
        let start = rapier::Pose::from_translation(to_glam(ray.origin));
        let sphere = rapier::Ball::new(radius_m);
        let options =
            ShapeCastOptions { stop_at_penetration: false, ..ShapeCastOptions::with_max_time_of_impact(limit_m) };
        let hit = self.0.cast_shape(&start, to_glam(ray.direction), &sphere, options, QueryFilter::only_fixed());
        hit.map_or(limit_m, |(_, hit)| hit.time_of_impact)
    }

    pub fn in_sight(&self, from: Vec3, to: Vec3) -> bool {
        let direction = unit_or(to - from, Vec3::y());
        let distance = (to - from).norm();
        let ray = rapier::Ray::new(to_glam(from), to_glam(direction));
        self.0.cast_ray(&ray, distance, true, QueryFilter::only_fixed()).is_none()
    }
}
