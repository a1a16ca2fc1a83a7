//! The part of the window that is still free. Each panel, caption and message takes its place from it, so none can
//! overprint another.
//!
//! The free part is kept as the list of its maximal rectangles, the "rooms", which may overlap each other.

use egui::{Align, Align2, Area, Context, Frame, Id, LayerId, Order, Painter, Rect, Ui, Vec2};

use super::MARGIN;

#[derive(Clone)]
pub struct Space {
    rooms: Vec<Rect>,
    taken: Vec<Rect>,
    /// Parts of the picture that no words should hide. A panel may.
    clear: Vec<Rect>,
    /// Free, but better left so: where a panel would like to grow, and what the HUD has drawn.
    wanted: Vec<Rect>,
}

impl Space {
    pub fn new(screen: Rect) -> Self {
        Self { rooms: vec![screen.shrink(MARGIN)], taken: Vec::new(), clear: Vec::new(), wanted: Vec::new() }
    }

    /// Something covers `rect`.
    pub fn take(&mut self, rect: Rect) {
        self.reserve(rect);
        self.taken.push(rect);
    }

    /// Nothing more is placed in `rect`, or within a margin of it.
    pub fn reserve(&mut self, rect: Rect) {
        let hole = rect.expand(MARGIN);
        let split = |room: Rect| match overlap(room, hole) {
            true => vec![
                room.with_max_x(hole.left()),
                room.with_min_x(hole.right()),
                room.with_max_y(hole.top()),
                room.with_min_y(hole.bottom()),
            ],
            false => vec![room],
        };
        let mut parts: Vec<Rect> = self.rooms.drain(..).flat_map(split).filter(Rect::is_positive).collect();
        parts.sort_by(|a, b| b.area().total_cmp(&a.area()));
        for part in parts {
            if !self.rooms.iter().any(|larger| larger.contains_rect(part)) {
                self.rooms.push(part);
            }
        }
    }

    pub fn keep_clear(&mut self, rect: Rect) {
        self.reserve(rect);
        self.clear.push(rect);
    }

    pub fn want(&mut self, rect: Rect) {
        self.wanted.push(rect);
    }

    /// For a panel that scrolls: it is sure of the top of `column`, and later gets what [`Self::rest_of`] leaves it.
    pub fn claim(&mut self, column: Rect, sure_height: f32) {
        self.reserve(column.with_max_y(column.bottom().min(column.top() + sure_height)));
        self.want(column);
    }

    /// A claimed column, down to the first thing that has been put into it.
    pub fn rest_of(&self, column: Rect) -> Rect {
        let inside = self.taken.iter().filter(|rect| overlap(**rect, column) && rect.top() > column.top());
        column.with_max_y(inside.map(|rect| rect.top() - MARGIN).fold(column.bottom(), f32::min))
    }

    /// This space without what is wanted.
    pub fn unwanted(&self) -> Self {
        let mut space = self.clone();
        self.wanted.iter().for_each(|rect| space.reserve(*rect));
        space
    }

    pub fn largest(&self) -> Option<Rect> {
        self.rooms.first().copied()
    }

    pub fn covers(&self, rect: Rect) -> bool {
        self.taken.iter().any(|taken| overlap(*taken, rect))
    }

    pub fn obstacles(&self) -> impl Iterator<Item = Rect> {
        self.taken.iter().chain(&self.clear).copied()
    }

    pub fn is_blocked(&self, rect: Rect) -> bool {
        self.obstacles().any(|obstacle| overlap(obstacle, rect))
    }

    /// Takes the free place that is nearest to `wish`, and if possible one that is not wanted.
    pub fn take_near(&mut self, wish: Rect) -> Option<Rect> {
        let nearest = |space: &Self| {
            let rooms = space.rooms.iter().filter(|room| room.size().max(wish.size()) == room.size());
            let corners = rooms.map(|room| wish.min.min(room.max - wish.size()).max(room.min));
            corners.min_by(|a, b| a.distance_sq(wish.min).total_cmp(&b.distance_sq(wish.min)))
        };
        let place = Rect::from_min_size(nearest(&self.unwanted()).or_else(|| nearest(self))?, wish.size());
        self.take(place);
        Some(place)
    }

    /// The place nearest the window's edges that `align` names, in the widest room there. `fit` is given a room's size,
    /// and returns the size that it needs with what it has laid out.
    pub fn find<T>(&self, align: Align2, fit: impl Fn(Vec2) -> Option<(Vec2, T)>) -> Option<(Rect, T)> {
        let along = |align: Align, min: f32, max: f32| match align {
            Align::Min => min,
            Align::Center => 0.0,
            Align::Max => -max,
        };
        let distance =
            |room: &Rect| along(align.x(), room.left(), room.right()) + along(align.y(), room.top(), room.bottom());
        let mut rooms = self.rooms.clone();
        rooms.sort_by(|a, b| distance(a).total_cmp(&distance(b)).then(b.width().total_cmp(&a.width())));
        rooms.into_iter().find_map(|room| {
            let (size, laid_out) = fit(room.size())?;
            (size.x <= room.width() && size.y <= room.height())
                .then(|| (align.align_size_within_rect(size, room), laid_out))
        })
    }
}

/// Rectangles that only touch do not overlap.
fn overlap(a: Rect, b: Rect) -> bool {
    a.shrink(0.1).intersects(b)
}

/// A panel as wide as `room`, which cannot draw outside it. `contents` is told the lowest place that it may reach.
/// Returns the rectangle that the panel covers.
pub fn panel(
    context: &Context,
    name: &str,
    room: Rect,
    align: Align2,
    frame: Frame,
    contents: impl FnOnce(&mut Ui, f32),
) -> Rect {
    let inner = room - frame.total_margin();
    let area = Area::new(Id::unique(name)).anchor(align, Vec2::ZERO).constrain_to(room).fade_in(false);
    let shown = area.show(context, |ui| {
        frame.show(ui, |ui| {
            ui.set_width(inner.width().max(0.0));
            contents(ui, inner.bottom());
        });
    });
    shown.response.rect.intersect(room)
}

/// Paints over the HUD, whichever of the two comes first.
pub fn painter(context: &Context, name: &str) -> Painter {
    context.layer_painter(LayerId::new(Order::Middle, Id::unique(name)))
}

/// Scrolls what does not fit between the cursor and `bottom`.
pub fn scroll_to(ui: &Ui, bottom: f32) -> egui::ScrollArea {
    let height = (bottom - ui.cursor().top()).floor().max(0.0);
    egui::ScrollArea::both().auto_shrink([false, true]).max_height(height).min_scrolled_height(height)
}
