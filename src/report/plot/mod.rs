//! Tables, and charts as inline SVG on a self-contained HTML page.

mod axis;
mod chart;
mod page;
mod table;

pub(crate) use axis::Axis;
pub(crate) use chart::{Chart, Series};
pub(crate) use page::Page;
pub(crate) use table::Table;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_from_users_stays_text() {
        let name = "<b title=\"x\">&";
        let series = [Series::new(name, vec![(1.0, 2.0)])];
        let mut table = Table::new([name]);
        table.row([name]);
        let mut page = Page::new(name);
        page.heading(name).text(name).table(&table);
        page.chart(&Chart::bars(name, &[(name, 1.0)]));
        page.chart(&Chart::lines(
            name,
            Axis::log(name).marked(1.0, name),
            Axis::log(name),
            &series,
        ));
        let html = page.finish();
        assert!(!html.contains("<b "));
        assert!(html.contains("&lt;b title=&quot;x&quot;&gt;&amp;"));
    }

    #[test]
    fn empty_and_extreme_data_draw_only_finite_numbers() {
        let odd =
            vec![(0.0, 0.0), (f64::NAN, 1.0), (f64::INFINITY, 1.0), (1e300, 1.0), (-1.0, 1.0)];
        for points in [vec![], vec![(0.0, 0.0)], vec![(5.0, 5.0)], odd] {
            let series = [Series::new("a", points)];
            for axis in [Axis::linear, Axis::log, Axis::micros] {
                let mut page = Page::new("");
                page.chart(&Chart::histogram("", axis(""), &series));
                page.chart(&Chart::lines("", axis(""), axis(""), &series));
                page.chart(&Chart::scatter("", axis(""), axis(""), &series));
                page.chart(&Chart::bars("", &[("none", 0.0)]));
                let html = page.finish();
                assert!(!html.contains("NaN") && !html.contains("inf"), "{html}");
            }
        }
    }

    #[test]
    fn a_million_points_make_a_small_page() {
        let points = (1..1_000_000).map(|i| (f64::from(i), f64::from(i))).collect();
        let series = [Series::new("a", points)];
        let mut page = Page::new("");
        page.chart(&Chart::lines("", Axis::log(""), Axis::log(""), &series));
        page.chart(&Chart::scatter("", Axis::log(""), Axis::log(""), &series));
        assert!(page.finish().len() < 50_000);
    }
}
