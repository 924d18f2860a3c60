//! Rewrites a GLSL 1.20 fragment shader to compute with a shorter mantissa.

use super::glsl::preprocess;
use glsl::parser::Parse;
use glsl::syntax::{
    ArraySpecifier, AssignmentOp, BinaryOp, Expr, FullySpecifiedType, FunIdentifier, FunctionPrototype,
    Identifier, InitDeclaratorList, StorageQualifier, StructSpecifier, TranslationUnit, TypeQualifierSpec,
    TypeSpecifierNonArray,
};
use glsl::transpiler::glsl::show_translation_unit;
use glsl::visitor::{HostMut, Visit, VisitorMut};
use std::collections::HashSet;

/// The stored bits of a 32-bit float's mantissa.
const FULL_MANTISSA: u32 = f32::MANTISSA_DIGITS - 1;
const ROUND: &str = "rounded_to_mantissa";

/// `text` with each input, constant, arithmetic result and built-in function's result rounded to `bits` stored bits.
pub fn with_mantissa(text: &str, bits: u32) -> String {
    let (directives, code) = preprocess(text);
    let mut unit = TranslationUnit::parse(&code).unwrap();
    unit.visit_mut(&mut Rounder { inputs: ["gl_FragCoord".into()].into(), declared: HashSet::new() });
    let mut rewritten = directives + &rounding_functions(bits);
    show_translation_unit(&mut rewritten, &unit);
    rewritten
}

/// The function `ROUND`, for every type that an expression may have.
fn rounding_functions(bits: u32) -> String {
    let splitter = (1 << (FULL_MANTISSA - bits)) + 1;
    let mut text = String::new();
    // Veltkamp's splitting. The limits are never reached, but keep the compiler from cancelling the terms.
    for kind in ["float", "vec2", "vec3", "vec4"] {
        text += &format!(
            "{kind} {ROUND}({kind} x) {{
                {kind} large = max(x * {splitter}.0, -3e38);
                return large - min(large - x, 3e38);
            }}\n"
        );
    }
    for size in 2..=4 {
        let columns: Vec<_> = (0..size).map(|column| format!("{ROUND}(m[{column}])")).collect();
        text += &format!("mat{size} {ROUND}(mat{size} m) {{ return mat{size}({}); }}\n", columns.join(", "));
    }
    for kind in ["int", "ivec2", "ivec3", "ivec4", "bool", "bvec2", "bvec3", "bvec4"] {
        text += &format!("{kind} {ROUND}({kind} x) {{ return x; }}\n");
    }
    text
}

/// GLSL declares every name before its use, so one pass in order will do.
struct Rounder {
    /// Uniforms, varyings and constants. Any other variable holds a result, which is rounded already.
    inputs: HashSet<String>,
    /// The shader's own functions and structs, which likewise give what is rounded already.
    declared: HashSet<String>,
}

impl Rounder {
    fn is_input(&self, expression: &Expr) -> bool {
        matches!(expression, Expr::Variable(name) if self.inputs.contains(name.as_str()))
    }

    fn rewritten(&self, expression: &Expr) -> Expr {
        let inner = |part: &Expr| Box::new(self.rewritten(part));
        match expression {
            Expr::FloatConst(_) => rounded(expression.clone()),
            Expr::Variable(_) if self.is_input(expression) => rounded(expression.clone()),
            Expr::Bracket(array, _) if self.is_input(array) => rounded(expression.clone()),
            Expr::Bracket(array, index) => Expr::Bracket(inner(array), index.clone()),
            Expr::Dot(whole, part) => Expr::Dot(inner(whole), part.clone()),
            Expr::Unary(operator, operand) => Expr::Unary(operator.clone(), inner(operand)),
            Expr::Binary(operator, left, right) => {
                rounded(Expr::Binary(operator.clone(), inner(left), inner(right)))
            }
            Expr::Ternary(condition, then, otherwise) => {
                Expr::Ternary(inner(condition), inner(then), inner(otherwise))
            }
            Expr::Comma(first, second) => Expr::Comma(inner(first), inner(second)),
            Expr::Assignment(target, operator, value) => {
                let whole_value = match arithmetic_of(operator) {
                    Some(operator) => Expr::Binary(operator, target.clone(), value.clone()),
                    None => (**value).clone(),
                };
                Expr::Assignment(target.clone(), AssignmentOp::Equal, inner(&whole_value))
            }
            Expr::FunCall(function, arguments) => {
                let arguments = arguments.iter().map(|argument| self.rewritten(argument)).collect();
                let call = Expr::FunCall(function.clone(), arguments);
                match function {
                    FunIdentifier::Identifier(name) if !self.declared.contains(name.as_str()) => {
                        rounded(call)
                    }
                    _ => call,
                }
            }
            _ => expression.clone(),
        }
    }
}

impl VisitorMut for Rounder {
    fn visit_function_prototype(&mut self, function: &mut FunctionPrototype) -> Visit {
        self.declared.insert(function.name.to_string());
        Visit::Parent
    }

    fn visit_struct_specifier(&mut self, structure: &mut StructSpecifier) -> Visit {
        self.declared.extend(structure.name.as_ref().map(ToString::to_string));
        Visit::Parent
    }

    fn visit_init_declarator_list(&mut self, list: &mut InitDeclaratorList) -> Visit {
        if !holds_input(&list.head.ty) {
            return Visit::Children;
        }
        let names = list.head.name.iter().chain(list.tail.iter().map(|other| &other.ident.ident));
        self.inputs.extend(names.map(ToString::to_string));
        // The compiler works a constant out, and it is rounded where it is used.
        Visit::Parent
    }

    fn visit_array_specifier(&mut self, _: &mut ArraySpecifier) -> Visit {
        Visit::Parent
    }

    fn visit_expr(&mut self, expression: &mut Expr) -> Visit {
        *expression = self.rewritten(expression);
        Visit::Parent
    }
}

fn holds_input(kind: &FullySpecifiedType) -> bool {
    use StorageQualifier::{Const, Uniform, Varying};
    use TypeSpecifierNonArray::{Sampler2D, SamplerCube};
    let mut qualifiers = kind.qualifier.iter().flat_map(|all| &all.qualifiers.0);
    let is_given = qualifiers.any(|one| matches!(one, TypeQualifierSpec::Storage(Const | Uniform | Varying)));
    is_given && !matches!(kind.ty.ty, Sampler2D | SamplerCube)
}

fn arithmetic_of(assignment: &AssignmentOp) -> Option<BinaryOp> {
    match assignment {
        AssignmentOp::Equal => None,
        AssignmentOp::Add => Some(BinaryOp::Add),
        AssignmentOp::Sub => Some(BinaryOp::Sub),
        AssignmentOp::Mult => Some(BinaryOp::Mult),
        AssignmentOp::Div => Some(BinaryOp::Div),
        other => panic!("GLSL 1.20 has no {other:?}"),
    }
}

fn rounded(expression: Expr) -> Expr {
    Expr::FunCall(FunIdentifier::Identifier(Identifier::from(ROUND)), vec![expression])
}
