pub mod data;
pub mod frame;
