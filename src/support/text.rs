//! Words and numbers for people to read, and users' text made safe to show.

use std::fmt::Display;

/// Whether a terminal would obey `c`, or XML forbids it.
pub(crate) fn is_unprintable(c: char) -> bool {
    c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}')
}

/// At most `length` characters of `text`, with a space for each that cannot be printed.
pub(crate) fn printable(text: &str, length: usize) -> String {
    let mut chars = text.chars().map(|c| if is_unprintable(c) { ' ' } else { c });
    let mut shown: String = chars.by_ref().take(length).collect();
    shown.extend(chars.next().map(|_| '…'));
    shown
}

/// The start of `text` in backticks, to be quoted in a message.
pub(crate) fn excerpt(text: &str) -> String {
    format!("`{}`", printable(text.trim(), 48))
}

/// All of `text`, with its line ends and whatever else cannot be printed spelt out.
pub(crate) fn one_line(text: &str) -> String {
    spelt_out(text, is_unprintable)
}

/// All of `text`, with whatever cannot be printed spelt out, other than line feeds and tabs.
pub(crate) fn lines(text: &str) -> String {
    spelt_out(text, |c| is_unprintable(c) && !matches!(c, '\n' | '\t'))
}

fn spelt_out(text: &str, is_unsafe: impl Fn(char) -> bool) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if is_unsafe(c) { shown.extend(c.escape_default()) } else { shown.push(c) }
    }
    shown
}

/// `text`, safe in an element or a quoted attribute of HTML or SVG.
pub(crate) fn markup(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            _ => escaped.push(character),
        }
    }
    escaped
}

/// A number to three figures, or whole and grouped if it is larger: `0.125`, `12.5`, `12,500`.
pub(crate) fn figures(value: f64) -> String {
    match value.abs() {
        0.0 => "0".to_owned(),
        size @ ..99.95 => {
            let decimals = 2.0 - (size * 1.0005).log10().floor();
            format!("{value:.*}", decimals.min(9.0) as usize)
        }
        _ => with_commas(value),
    }
}

/// The nearest whole number, with commas between the thousands.
pub(crate) fn with_commas(value: f64) -> String {
    let mut text = format!("{value:.0}");
    let digits = text.bytes().filter(u8::is_ascii_digit).count();
    let end = text.len();
    for from_end in (3..digits).step_by(3) {
        text.insert(end - from_end, ',');
    }
    text
}

/// Microseconds to three figures, in the unit that suits them: `12.5 ms`.
pub(crate) fn duration(micros: f64) -> String {
    let (value, unit) = in_time_unit(micros);
    format!("{} {unit}", figures(value))
}

/// Microseconds as a number of the unit that suits them.
pub(crate) fn in_time_unit(micros: f64) -> (f64, &'static str) {
    match micros {
        ..0.9995 => (micros * 1e3, "ns"),
        ..999.5 => (micros, "µs"),
        ..999_500.0 => (micros / 1e3, "ms"),
        _ => (micros / 1e6, "s"),
    }
}

/// `one` if `count` is 1, else `many`.
pub(crate) fn by_count<'a>(count: usize, one: &'a str, many: &'a str) -> &'a str {
    if count == 1 { one } else { many }
}

/// `1 puzzle`, `2,000 puzzles`.
pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", with_commas(count as f64), by_count(count as usize, "", "s"))
}

/// `a`, `a and b`, `a, b and c`.
pub(crate) fn and(items: impl IntoIterator<Item = impl Display>) -> String {
    list(items, " and ")
}

/// `a`, `a or b`, `a, b or c`.
pub(crate) fn or(items: impl IntoIterator<Item = impl Display>) -> String {
    list(items, " or ")
}

/// The items with commas between them, and `before_last` in place of the last comma.
pub(crate) fn list(items: impl IntoIterator<Item = impl Display>, before_last: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{}{before_last}{last}", items.join(", ")) }
}

/// The lines of `text`, broken at spaces to at most `width` characters. Those of a numbered line
/// are indented under its first word.
pub(crate) fn wrapped(text: &str, width: usize) -> Vec<String> {
    let mut lines = Vec::new();
    for paragraph in text.lines() {
        let number = paragraph.split_once(". ").filter(|(it, _)| it.parse::<u32>().is_ok());
        let indent = " ".repeat(number.map_or(0, |(number, _)| number.len() + 2));
        let mut words = paragraph.split(' ');
        let mut line = words.next().unwrap_or_default().to_owned();
        for word in words {
            if line.chars().count() + word.chars().count() < width {
                line.push(' ');
            } else {
                lines.push(std::mem::replace(&mut line, indent.clone()));
            }
            line.push_str(word);
        }
        lines.push(line);
    }
    lines
}

/// Gathers the values of equal keys, in the order in which the keys first come.
pub(crate) fn grouped<K: PartialEq, V>(
    pairs: impl IntoIterator<Item = (K, V)>,
) -> Vec<(K, Vec<V>)> {
    let mut groups: Vec<(K, Vec<V>)> = Vec::new();
    for (key, value) in pairs {
        match groups.iter_mut().find(|(known, _)| *known == key) {
            Some((_, values)) => values.push(value),
            None => groups.push((key, vec![value])),
        }
    }
    groups
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_break_at_spaces_and_hang_under_their_numbers() {
        let lines = wrapped("one two three\n12. four five six", 9);
        assert_eq!(lines, ["one two", "three", "12. four", "    five", "    six"]);
    }

    #[test]
    fn numbers_keep_three_figures_across_a_power_of_ten() {
        let texts = [0.0, 0.1234, 1.0, 9.999, 12.34, 99.99, 1_234_567.0].map(figures);
        assert_eq!(texts, ["0", "0.123", "1.00", "10.0", "12.3", "100", "1,234,567"]);
        assert_eq!([0.25, 999.9, 2.5e6].map(duration), ["250 ns", "1.00 ms", "2.50 s"]);
    }
}
