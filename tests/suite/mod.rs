//! The tests. They are compiled into the crate, so that they reach its private parts. `tests/run.sh` installs what they need.

mod allocations;
mod cli;
mod clouds;
mod contexts;
mod cube;
mod drivers;
mod exports;
mod figures;
mod host;
mod host_state;
mod images;
mod laboratory;
mod legacy;
mod mapping;
mod mips;
mod panel;
mod plan;
mod planet;
mod references;
mod safety;
mod scene;
mod scene_files;
mod stress;
mod support;
mod weather;
mod window;
