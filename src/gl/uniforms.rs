//! A shader's uniforms as a struct. Its fields are matched with the shader's, by name and type, when that links.

use super::Texture;
use glam::{Mat3, Mat4, Vec2, Vec3, Vec4};

/// The value of one uniform.
#[derive(Clone, Copy)]
pub(crate) enum Value<'a> {
    Float(f32),
    Vec2(Vec2),
    Vec3(Vec3),
    Vec4(Vec4),
    Mat3(Mat3),
    Mat4(Mat4),
    Texture(&'a Texture),
}

/// A uniform's name without its `u_`, and its OpenGL type.
pub(crate) type Declaration = (&'static str, u32);

/// One uniform, or a group of them. Both methods go through them in the same order.
pub(crate) trait Uniforms {
    /// Lists them, where `name` is that of the field which holds `Self`.
    fn declare(name: &'static str, all: &mut Vec<Declaration>);
    fn visit<'a>(&'a self, visitor: &mut impl FnMut(Value<'a>));
}

/// A `sampler2D`.
#[derive(Clone, Copy)]
pub(crate) struct Sampler2d<'a>(pub &'a Texture);

/// A `samplerCube`.
#[derive(Clone, Copy)]
pub(crate) struct SamplerCube<'a>(pub &'a Texture);

macro_rules! single {
    ($type:ty, $gl_type:ident, |$value:ident| $wrapped:expr) => {
        impl Uniforms for $type {
            fn declare(name: &'static str, all: &mut Vec<Declaration>) {
                all.push((name, glow::$gl_type));
            }

            fn visit<'a>(&'a self, visitor: &mut impl FnMut(Value<'a>)) {
                let $value = *self;
                visitor($wrapped);
            }
        }
    };
}
single!(f32, FLOAT, |value| Value::Float(value));
single!(Vec2, FLOAT_VEC2, |value| Value::Vec2(value));
single!(Vec3, FLOAT_VEC3, |value| Value::Vec3(value));
single!(Vec4, FLOAT_VEC4, |value| Value::Vec4(value));
single!(Mat3, FLOAT_MAT3, |value| Value::Mat3(value));
single!(Mat4, FLOAT_MAT4, |value| Value::Mat4(value));
single!(Sampler2d<'_>, SAMPLER_2D, |sampler| Value::Texture(sampler.0));
single!(SamplerCube<'_>, SAMPLER_CUBE, |sampler| Value::Texture(sampler.0));

impl<A: Uniforms, B: Uniforms> Uniforms for (A, B) {
    fn declare(name: &'static str, all: &mut Vec<Declaration>) {
        A::declare(name, all);
        B::declare(name, all);
    }

    fn visit<'a>(&'a self, visitor: &mut impl FnMut(Value<'a>)) {
        self.0.visit(visitor);
        self.1.visit(visitor);
    }
}

/// Defines a struct whose field `x` is the uniform `u_x`. A field that is itself such a struct stands for all of
/// its own, as a file in `shaders/lib` does. The shaders say what each uniform means.
macro_rules! uniforms {
    (
        $(#[$attribute:meta])*
        $visibility:vis struct $name:ident $(<$life:lifetime>)? {
            $($field_visibility:vis $field:ident: $type:ty),* $(,)?
        }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy)]
        $visibility struct $name $(<$life>)? {
            $($field_visibility $field: $type),*
        }

        impl $(<$life>)? $crate::gl::Uniforms for $name $(<$life>)? {
            fn declare(_: &'static str, all: &mut Vec<$crate::gl::Declaration>) {
                $(<$type as $crate::gl::Uniforms>::declare(stringify!($field), all);)*
            }

            fn visit<'v>(&'v self, visitor: &mut impl FnMut($crate::gl::Value<'v>)) {
                $($crate::gl::Uniforms::visit(&self.$field, visitor);)*
            }
        }
    };
}
pub(crate) use uniforms;
