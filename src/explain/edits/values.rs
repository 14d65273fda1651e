//! Edits to numbers, variables and types, and to the order of values.

use std::collections::BTreeSet;
use std::ops::Range;

use syn::visit::{self, Visit};
use syn::{Expr, Lit, Member, Pat};

use super::Slip;
use super::types::{
    ANY_INTEGER, are_alike, is_integer, is_scalar, is_signed, item_of, without_paths,
};
use super::walk::{Field, Finder, Seen, range_of};

/// A large table would otherwise offer every one of its numbers in place of every other.
const MOST_OTHERS: usize = 12;
const NARROW_TYPES: [(&str, &str); 6] =
    [("u8", "u32"), ("i8", "i32"), ("u16", "u32"), ("i16", "i32"), ("f32", "f64"), ("i32", "i64")];

impl Visit<'_> for Seen {
    fn visit_item_const(&mut self, constant: &syn::ItemConst) {
        self.note_constant(&constant.ident, &constant.ty);
        visit::visit_item_const(self, constant);
    }

    fn visit_item_static(&mut self, constant: &syn::ItemStatic) {
        self.note_constant(&constant.ident, &constant.ty);
        visit::visit_item_static(self, constant);
    }

    fn visit_impl_item_const(&mut self, constant: &syn::ImplItemConst) {
        self.note_constant(&constant.ident, &constant.ty);
        visit::visit_impl_item_const(self, constant);
    }

    fn visit_lit(&mut self, literal: &Lit) {
        match literal {
            Lit::Int(number) => self.numbers.extend(number.base10_parse::<u128>()),
            Lit::Char(_) | Lit::Byte(_) | Lit::Str(_) => {
                self.letters.extend(literal.span().source_text())
            }
            _ => {}
        }
    }

    fn visit_item_struct(&mut self, item: &syn::ItemStruct) {
        self.fields.extend(item.fields.iter().enumerate().map(|(index, field)| Field {
            owner: item.ident.to_string(),
            name: field.ident.as_ref().map_or(index.to_string(), ToString::to_string),
            ty: type_text(&field.ty),
        }));
    }

    fn visit_expr(&mut self, expr: &Expr) {
        self.pairs.extend(pair_of_names(expr).map(|pair| pair.map(ToString::to_string)));
        visit::visit_expr(self, expr);
    }
}

impl Seen {
    fn note_constant(&mut self, name: &syn::Ident, ty: &syn::Type) {
        self.constants.extend((name != "_").then(|| (name.to_string(), type_text(ty))));
    }
}

fn type_text(ty: &syn::Type) -> String {
    without_paths(&syn::spanned::Spanned::span(ty).source_text().unwrap_or_default())
}

/// The two values of `(r, c)` or `grid[r][c]`.
fn pair(expr: &Expr) -> Option<[&Expr; 2]> {
    match expr {
        Expr::Tuple(tuple) if tuple.elems.len() > 1 => Some([&tuple.elems[0], &tuple.elems[1]]),
        Expr::Index(outer) => match &*outer.expr {
            Expr::Index(inner) => Some([&inner.index, &outer.index]),
            _ => None,
        },
        _ => None,
    }
}

fn pair_of_names(expr: &Expr) -> Option<[&syn::Ident; 2]> {
    fn name(expr: &Expr) -> Option<&syn::Ident> {
        match expr {
            Expr::Cast(cast) => name(&cast.expr),
            Expr::Path(path) => path.path.get_ident(),
            _ => None,
        }
    }
    let [first, second] = pair(expr)?;
    Some([name(first)?, name(second)?])
}

/// The words of some code, and the marks between them.
pub(super) fn words(code: &str) -> impl Iterator<Item = &str> {
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_' || !byte.is_ascii();
    let runs = code.as_bytes().chunk_by(move |a, b| is_word(a) == is_word(b));
    runs.filter_map(|run| str::from_utf8(run).ok())
}

impl Finder<'_> {
    pub(super) fn value_edits(&mut self, expr: &Expr) {
        match expr {
            Expr::Lit(literal) => {
                self.other_literals(&literal.lit);
                self.number_in_place(expr, &literal.lit);
            }
            Expr::Path(path) => self.other_names(expr, &path.path),
            Expr::Field(field) => self.other_fields(expr, field),
            Expr::Tuple(tuple) => self.swaps(&Vec::from_iter(&tuple.elems)),
            Expr::Index(_) => pair(expr).iter().for_each(|pair| self.swaps(pair)),
            _ => {}
        }
        self.other_pairs(expr);
        self.adjustments(expr);
    }

    fn other_literals(&mut self, literal: &Lit) {
        let source = self.source(literal);
        let others: Vec<(String, u8)> = match literal {
            Lit::Int(number) => {
                let Ok(value) = number.base10_parse::<u64>().map(u128::from) else { return };
                let near = [(0, 4), (1, 4), (value + 2, 5), (value.saturating_sub(2), 5)];
                // A bound that is too small, or one that overflows.
                let scaled = [(value * 2, 4), (value * 10, 4), (value * 1000, 4), (value / 2, 5)];
                let seen = self.seen.numbers.iter().take(MOST_OTHERS).map(|other| (*other, 7));
                let all = near.into_iter().chain(scaled.into_iter().filter(|_| value > 4));
                let all = all.chain(seen).filter(|(new, _)| *new != value);
                let all = all.filter(|(new, _)| *new <= value.max(i32::MAX as u128));
                all.map(|(new, rarity)| (format!("{new}{}", number.suffix()), rarity)).collect()
            }
            Lit::Float(number) => {
                let value = number.base10_parse::<f64>().unwrap_or_default();
                let others = [value - 1.0, 0.0, 1.0, value * 2.0, value / 2.0].into_iter();
                let others = others.filter(|new| *new >= 0.0 && *new != value);
                others.map(|new| (format!("{new:?}{}", number.suffix()), 3)).collect()
            }
            Lit::Char(_) | Lit::Byte(_) | Lit::Str(_) => {
                let is_alike =
                    |other: &&String| other.as_bytes().first() == source.as_bytes().first();
                let seen = self.seen.letters.iter().filter(is_alike).take(MOST_OTHERS).cloned();
                let (prefix, letter) = match literal {
                    Lit::Char(letter) => ("", u8::try_from(letter.value()).unwrap_or_default()),
                    Lit::Byte(letter) => ("b", letter.value()),
                    _ => ("", 0),
                };
                let near = [letter.wrapping_add(1), letter.wrapping_sub(1), letter ^ 32, b'0'];
                let near = near.into_iter().filter(|new| letter > 0 && new.is_ascii_alphanumeric());
                let near = near.map(|new| format!("{prefix}'{}'", char::from(new)));
                seen.chain(near).map(|new| (new, 3)).collect()
            }
            _ => Vec::new(),
        };
        for (new, rarity) in others {
            self.offer(range_of(literal), &new, Slip::Value, rarity);
        }
    }

    /// The edits to a number that depend on what it is used for.
    fn number_in_place(&mut self, expr: &Expr, literal: &Lit) {
        let Lit::Int(number) = literal else { return };
        let role = self.role(expr);
        let ty = role.ty.filter(|ty| ty != ANY_INTEGER);
        let range = range_of(expr);
        if ty.as_deref().is_none_or(is_signed) && !role.is_tight {
            let negated = if number.base10_digits() == "0" { "1" } else { self.source(expr) };
            self.offer(range.clone(), &format!("-{negated}"), Slip::Sign, 3);
        }
        if ty.is_none() && !role.is_tight && number.base10_digits() == "0" {
            self.offer(range.clone(), "1_000_000_000", Slip::Value, 6);
        }
        for (name, _) in self.in_scope().iter().filter(|(_, other)| Some(other) == ty.as_ref()) {
            self.offer(range.clone(), name, Slip::Value, 6);
        }
        self.type_edits(range.end - number.suffix().len()..range.end);
    }

    fn other_names(&mut self, expr: &Expr, path: &syn::Path) {
        let source = self.source(expr);
        let range = range_of(expr);
        for (from, to) in
            [("::MAX", "::MIN"), ("::MIN", "::MAX"), ("::min", "::max"), ("::max", "::min")]
        {
            if source.ends_with(from) {
                self.offer(range.clone(), &source.replace(from, to), Slip::Value, 2);
            }
        }
        if source.ends_with("::MAX") && !self.role(expr).is_tight {
            self.offer(range.clone(), &format!("{source} / 2"), Slip::Value, 3);
        }
        if source.ends_with("::MAX") || source.ends_with("::MIN") {
            self.offer(range.clone(), "0", Slip::Value, 4);
        }
        let Some(ty) = path.get_ident().and_then(|_| self.type_of(expr)) else { return };
        let is_target = self.text[range.end..].trim_start().starts_with("= ");
        let mut others = self.in_scope();
        let is_written = self.role(expr).is_written;
        others.retain(|(name, other)| {
            are_alike(&ty, other) && (!is_written || self.is_mutable(name))
        });
        for (name, _) in &others {
            // A variable that is bound and then hardly used is the likeliest one to have been meant.
            let uses = words(self.text).filter(|word| word == name).count();
            let rarity = if uses < 3 { 2 } else { 3 };
            match is_target && self.may_be_moved(expr) {
                true => self.offer_in_body(range.clone(), name, Slip::Variable, 6),
                false => self.offer(range.clone(), name, Slip::Variable, rarity),
            }
        }
        if is_integer(&ty) && !self.role(expr).is_place {
            ["0", "1"].iter().for_each(|new| self.offer(range.clone(), new, Slip::Value, 7));
        }
    }

    fn other_fields(&mut self, expr: &Expr, field: &syn::ExprField) {
        let ty = self.type_of(expr);
        let others: Vec<String> = match (&field.member, &ty) {
            (_, Some(ty)) => {
                let alike = self.fields_of(&field.base).filter(|one| one.ty == *ty);
                alike.map(|one| one.name.clone()).collect()
            }
            (Member::Unnamed(_), _) => ["0", "1", "2"].map(str::to_owned).to_vec(),
            (Member::Named(name), _) if name == "left" => vec!["right".to_owned()],
            (Member::Named(name), _) if name == "right" => vec!["left".to_owned()],
            _ => self.seen.fields.iter().take(MOST_OTHERS).map(|one| one.name.clone()).collect(),
        };
        others.iter().for_each(|new| self.offer(range_of(&field.member), new, Slip::Variable, 3));
        if !self.role(expr).is_place {
            for (name, _) in self.in_scope().iter().filter(|(_, other)| Some(other) == ty.as_ref())
            {
                self.offer(range_of(expr), name, Slip::Variable, 4);
            }
        }
    }

    /// `seen[r][c]`, where `seen[nr][nc]` was meant.
    fn other_pairs(&mut self, expr: &Expr) {
        let Some(names) = pair_of_names(expr) else { return };
        let types = |pair: &[String; 2]| pair.each_ref().map(|name| self.type_of_name(name));
        let own = types(&names.map(ToString::to_string));
        let fits = |other: &&[String; 2]| own[0].is_some() && types(other) == own;
        let others: Vec<[String; 2]> = self.seen.pairs.iter().filter(fits).cloned().collect();
        let [first, second] = names.map(range_of);
        for [a, b] in others {
            let new = [&a, &self.text[first.end..second.start], &b].concat();
            self.offer(first.start..second.end, &new, Slip::Variable, 3);
        }
    }

    /// Something that was left off a number.
    fn adjustments(&mut self, expr: &Expr) {
        let role = self.role(expr);
        let is_number = matches!(
            expr,
            Expr::Path(_)
                | Expr::Index(_)
                | Expr::Field(_)
                | Expr::Cast(_)
                | Expr::Call(_)
                | Expr::MethodCall(_)
                | Expr::Binary(_)
                | Expr::Unary(_)
        );
        let Some(ty) = self.type_of(expr).or(role.ty).filter(|_| is_number && !role.is_place)
        else {
            return;
        };
        let source = self.source(expr);
        let range = range_of(expr);
        if is_integer(&ty) && !role.is_term && !source.ends_with(" 1") && !source.starts_with('-') {
            for step in ["+ 1", "- 1"] {
                let new = format!("{source} {step}");
                let new = if role.is_tight { format!("({new})") } else { new };
                self.offer(range.clone(), &new, Slip::OffByOne, if role.is_tight { 7 } else { 4 });
            }
        }
        // The type of a call such as `sum()` comes from where it is used.
        let is_inferred = matches!(expr, Expr::MethodCall(_)) && self.type_of(expr).is_none();
        if is_signed(&ty) && !is_inferred && !matches!(expr, Expr::Unary(_) | Expr::Cast(_)) {
            let receiver = self.bracketed(expr);
            let rarity = if matches!(expr, Expr::Binary(_)) { 3 } else { 5 };
            self.offer(range.clone(), &format!("{receiver}.abs()"), Slip::Sign, rarity);
            self.offer(range.clone(), &format!("-{receiver}"), Slip::Sign, 8);
        }
        // The number of rows, where that of columns was meant, or the reverse.
        if let Some(list) = source.strip_suffix(".len()")
            && let Expr::MethodCall(call) = expr
        {
            let item = self.type_of(&call.receiver).and_then(|ty| Some(item_of(&ty)?.to_owned()));
            if item.is_some_and(|item| item == "String" || item_of(&item).is_some()) {
                self.offer(range.clone(), &format!("{list}[0].len()"), Slip::Variable, 2);
            }
            if let Expr::Index(row) = &*call.receiver {
                self.offer(range_of(row), self.source(&row.expr), Slip::Variable, 2);
            }
        }
    }

    /// Exchanges each two of the values that could have the same type.
    pub(super) fn swaps(&mut self, values: &[&Expr]) {
        let values = &values[..values.len().min(MOST_OTHERS)];
        for (index, first) in values.iter().enumerate() {
            for second in &values[index + 1..] {
                let is_possible = match (self.type_of(first), self.type_of(second)) {
                    (Some(a), Some(b)) => are_alike(&a, &b),
                    (a, b) => a == b,
                };
                if is_possible {
                    let (part, new) = self.exchanged(range_of(first), range_of(second));
                    self.offer(part, &new, Slip::Order, 3);
                }
            }
        }
    }

    fn exchanged(&self, first: Range<usize>, second: Range<usize>) -> (Range<usize>, String) {
        let parts = [second.clone(), first.end..second.start, first.clone()];
        (first.start..second.end, parts.map(|part| &self.text[part]).concat())
    }

    /// Changes a name everywhere in a statement or a condition, or exchanges two.
    pub(super) fn renamings(&mut self, code: &Expr) {
        let source = self.source(code);
        if source.contains('\n') {
            return;
        }
        let scope = self.in_scope();
        let count = |name: &str| words(source).filter(|word| *word == name).count();
        let mut changes: BTreeSet<(&str, &str, bool)> = BTreeSet::new();
        for (from, ty) in scope.iter().filter(|(name, _)| count(name) > 0) {
            let is_read = is_scalar(ty) && words(source).next() != Some(from);
            let fits = |name: &str| is_read || self.is_mutable(name) == self.is_mutable(from);
            for (to, _) in
                scope.iter().filter(|(name, other)| name != from && other == ty && fits(name))
            {
                changes.extend((count(to) > 0 && from < to).then_some((&**from, &**to, true)));
                changes.extend((count(from) > 1).then_some((&**from, &**to, false)));
            }
        }
        changes
            .extend((source.contains("[0]") && source.contains("[1]")).then_some(("0", "1", true)));
        for (from, to, is_exchange) in changes {
            let renamed = words(source).map(|word| match word {
                _ if word == from => to,
                _ if word == to && is_exchange => from,
                _ => word,
            });
            let (slip, rarity) = if is_exchange { (Slip::Order, 4) } else { (Slip::Variable, 5) };
            self.offer(range_of(code), &String::from_iter(renamed), slip, rarity);
        }
    }

    pub(super) fn pattern_edits(&mut self, pattern: &Pat) {
        match pattern {
            Pat::Lit(literal) => self.nudge(&literal.lit),
            Pat::Tuple(tuple) => {
                let names = tuple.elems.iter().filter(|one| matches!(one, Pat::Ident(_)));
                for pair in Vec::from_iter(names.map(range_of)).windows(2) {
                    let (part, new) = self.exchanged(pair[0].clone(), pair[1].clone());
                    self.offer_in_body(part, &new, Slip::Order, 6);
                }
            }
            _ => {}
        }
    }

    pub(super) fn type_edits(&mut self, ty: Range<usize>) {
        let source = &self.text[ty.clone()];
        for (narrow, wide) in NARROW_TYPES {
            let new = words(source).map(|word| if word == narrow { wide } else { word });
            let rarity = if narrow == "i32" { 9 } else { 5 };
            self.offer_in_body(ty.clone(), &String::from_iter(new), Slip::Type, rarity);
        }
    }
}
