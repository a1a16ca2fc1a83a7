pub fn all() -> Vec<crate::scene::check::Check> {
    vec![]
}
