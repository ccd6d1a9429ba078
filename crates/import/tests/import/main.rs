//! The importers, tested through files. One program, because each takes a while to link.

mod bad_files;
mod bsp;
mod corpus;
mod encodings;
mod fgd;
mod gltf_entities;
mod gltf_files;
mod gltf_geometry;
mod gltf_meshopt;
mod map_geometry;
mod map_roles;
mod model_corpus;
mod model_gltf;
mod model_mdl;
mod model_qc;
mod model_source;
mod obj;
mod outpost;
mod own_classes;
mod placed_spawns;
mod support;
mod tables;
mod vmf_entities;
mod vmf_geometry;
mod vmf_instances;
mod wiring;
