//! Flying allocates nothing, on the heap or on the GPU, not even for a moment.

use crate::mapping::Mapping;
use crate::suite::support::gl::{self, at, on_each};
use crate::suite::support::hooks::{Hook, real};
use crate::{Options, Sky, SkySettings, Viewer};
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::ffi::c_void;

thread_local! {
    static ON_HEAP: Cell<usize> = const { Cell::new(0) };
    static ON_GPU: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: the system's allocator does the work.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ON_HEAP.set(ON_HEAP.get() + 1);
        // SAFETY: the conditions are the same.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the conditions are the same.
        unsafe { System.dealloc(block, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// A hook that counts the calls to a function with these parameters.
macro_rules! counted {
    ($name:literal($($parameter:ident: $type:ty),*) $(-> $result:ty)?) => {{
        extern "system" fn hook($($parameter: $type),*) $(-> $result)? {
            ON_GPU.set(ON_GPU.get() + 1);
            // SAFETY: this is its type.
            unsafe { real::<extern "system" fn($($type),*) $(-> $result)?>($name)($($parameter),*) }
        }
        ($name, hook as *const c_void)
    }};
}

/// Every function with which the library makes an object or gives one storage.
fn allocating_calls() -> [Hook; 11] {
    [
        counted!(c"glGenTextures"(count: i32, names: usize)),
        counted!(c"glGenBuffers"(count: i32, names: usize)),
        counted!(c"glGenFramebuffers"(count: i32, names: usize)),
        counted!(c"glGenRenderbuffers"(count: i32, names: usize)),
        counted!(c"glGenVertexArrays"(count: i32, names: usize)),
        counted!(c"glGenQueries"(count: i32, names: usize)),
        counted!(c"glCreateProgram"() -> u32),
        counted!(c"glGenerateMipmap"(target: u32)),
        counted!(c"glBufferData"(target: u32, size: isize, data: usize, usage: u32)),
        counted!(c"glRenderbufferStorage"(target: u32, format: u32, width: i32, height: i32)),
        counted!(c"glTexImage2D"(
            target: u32, level: i32, stored: i32, width: i32, height: i32, border: i32, format: u32, kind: u32,
            data: usize
        )),
    ]
}

/// How often `work` allocates on this thread's heap, and on the GPU.
fn allocations(work: impl FnOnce()) -> [usize; 2] {
    ON_HEAP.set(0);
    ON_GPU.set(0);
    work();
    [ON_HEAP.get(), ON_GPU.get()]
}

fn assert_flight_allocates_nothing(mappings: &[Mapping], viewer_at: impl Fn(f64) -> Viewer) {
    on_each(&[gl::CORE, gl::LEGACY], |gl| {
        // SAFETY: the hooks have the signatures of their functions.
        let gpu = unsafe { gl.hooked(&allocating_calls(), &[]) };
        for &mapping in mappings {
            let settings = SkySettings { mapping, ..gl::small_sky(64) };
            let options = Options { smallest_mip: Some(1), ..Options::default() };
            let mut sky = Sky::new(&gpu, &settings, &Default::default(), options).unwrap();
            let first = allocations(|| assert!(sky.update(&viewer_at(0.0)).unwrap()));
            assert!(!first.contains(&0), "the counters see the first update allocate");
            let flight = allocations(|| {
                (1..50).for_each(|step| assert!(sky.update(&viewer_at(f64::from(step))).unwrap()));
            });
            assert_eq!(flight, [0, 0], "{mapping:?}");
        }
    });
}

#[test]
fn travel_allocates_nothing() {
    assert_flight_allocates_nothing(&Mapping::ALL, |step| at(100.0 * step, 0.0));
}

#[test]
fn a_climb_allocates_nothing_until_the_adaptive_mesh_no_longer_fits() {
    let climbing = |rate: f64| move |step| Viewer { altitude: rate * step, ..at(100.0 * step, 0.0) };
    assert_flight_allocates_nothing(&[Mapping::Paper, Mapping::Exact], climbing(20.0));
    assert_flight_allocates_nothing(&[Mapping::Adaptive], climbing(1.5));
}

#[test]
fn a_long_climb_under_a_moving_sun_seldom_touches_the_gpus_memory() {
    on_each(&[gl::CORE], |gl| {
        // SAFETY: the hooks have the signatures of their functions.
        let gpu = unsafe { gl.hooked(&allocating_calls(), &[]) };
        let mut settings = gl::small_sky(64);
        settings.layers[0].cover = 0.8;
        let mut sky = Sky::new(&gpu, &settings, &Default::default(), Options::default()).unwrap();
        sky.update(&at(0.0, 0.0)).unwrap();
        let allocates = |step: &i32| {
            settings.sun.azimuth += 0.1;
            let [_, on_gpu] = allocations(|| {
                sky.configure(&settings, &Default::default(), Options::default()).unwrap();
                assert!(sky.update(&Viewer { altitude: 4.0 * f64::from(*step), ..at(0.0, 0.0) }).unwrap());
            });
            on_gpu > 0
        };
        let frames = (1..250).filter(allocates).count();
        assert!((5..20).contains(&frames), "{frames}");
    });
}
