//! The C API. `skycube.h` is generated from these files, comments included.

// The header states the one contract that all of its functions have.
#![allow(clippy::missing_safety_doc, non_camel_case_types)]

mod boundary;
mod drawing;
mod images;
mod light;
mod loader;
mod sky;
