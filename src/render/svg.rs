//! A scene as an SVG document.

use std::fmt::{self, Write};

use super::scene::{Colour, Lines, Scene, Shape, Text};
use crate::support::text::markup;

pub(super) fn draw(scene: &Scene) -> String {
    fmt::from_fn(|svg| document(svg, scene)).to_string()
}

fn document(svg: &mut impl Write, scene: &Scene) -> fmt::Result {
    let Scene { width, height, .. } = scene;
    writeln!(
        svg,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" role=\"img\" \
         font-family=\"'DejaVu Sans', Verdana, Helvetica, Arial, sans-serif\">"
    )?;
    writeln!(svg, "<title>{}</title>", markup(&scene.description))?;
    writeln!(svg, r##"<rect width="{width}" height="{height}" fill="#ffffff"/>"##)?;
    for group in &scene.groups {
        let [x, y] = group.origin;
        writeln!(svg, r#"<g transform="translate({x} {y}) scale({})">"#, group.scale)?;
        for shape in &group.shapes {
            match shape {
                Shape::Square { corner: [x, y], size, colour } => writeln!(
                    svg,
                    r#"<rect x="{x}" y="{y}" width="{size}" height="{size}" fill="{}"/>"#,
                    hex(*colour)
                )?,
                Shape::Lines(shape) => lines(svg, shape)?,
                Shape::Text(shape) => text(svg, shape)?,
            }
        }
        writeln!(svg, "</g>")?;
    }
    writeln!(svg, "</svg>")
}

fn lines(svg: &mut impl Write, lines: &Lines) -> fmt::Result {
    let (colour, width) = (hex(lines.colour), lines.width);
    write!(svg, r#"<path fill="none" stroke="{colour}" stroke-width="{width}""#)?;
    if let Some(dash) = lines.dash {
        write!(svg, r#" stroke-dasharray="{dash} {dash}" stroke-dashoffset="{}""#, dash / 2.0)?;
    }
    write!(svg, " d=\"")?;
    for (i, [x, y]) in lines.paths.iter().flat_map(|path| path.iter().enumerate()) {
        write!(svg, "{}{x} {y}", if i == 0 { 'M' } else { 'L' })?;
    }
    writeln!(svg, "\"/>")
}

fn text(svg: &mut impl Write, text: &Text) -> fmt::Result {
    let Text { at: [x, y], size, .. } = text;
    writeln!(
        svg,
        r#"<text x="{x:.1}" y="{y:.1}" font-size="{size:.1}" fill="{}"{}{}>{}</text>"#,
        hex(text.colour),
        if text.bold { r#" font-weight="bold""# } else { "" },
        if text.centred { r#" text-anchor="middle""# } else { "" },
        markup(&text.text),
    )
}

fn hex([red, green, blue]: Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

#[cfg(test)]
mod tests {
    use crate::render::Figure;
    use crate::testing::{cells, puzzle};

    #[test]
    fn a_title_stays_text() {
        let svg = Figure::new(&puzzle("", "")).with_title("</text><b>&").to_svg();
        assert!(svg.contains(">&lt;/text&gt;&lt;b&gt;&amp;</text>"), "{svg}");
        assert!(!svg.contains("<b>"));
    }

    #[test]
    fn a_cage_is_dashed_and_open_at_its_sum() {
        let figure = Figure::new(&puzzle("..7", "13:r1c1 r1c2")).with_marked(cells("r2c1"));
        let svg = figure.to_svg();
        assert!(svg.contains(r#"offset="1.5" d="M30 6L138 6L138 66L6 66L6 24""#), "{svg}");
        assert!(svg.contains(">13</text>") && svg.contains(">7</text>"));
        assert!(svg.contains(r#"<rect x="0" y="72" width="72""#));
    }
}
