//! How many puzzles each solver finishes within each time.

use super::record::Record;
use anyhow::Result;
use plotters::prelude::*;
use std::path::Path;

const OURS: RGBColor = RGBColor(0, 114, 178);
const THEIRS: RGBColor = RGBColor(213, 94, 0);

pub fn draw(records: &[&Record], cap: f64, path: &Path) -> Result<()> {
    let ours: Vec<_> = records.iter().filter_map(|record| record.ours.finished()).collect();
    let theirs: Vec<_> = records.iter().filter_map(|record| record.peer_ms()).collect();
    let end = cap * 1000.0;
    let start = 10_f64.powf(ours.iter().chain(&theirs).fold(end / 10.0, |least, &ms| least.min(ms)).log10().floor());

    let area = SVGBackend::new(path, (760, 440)).into_drawing_area();
    area.fill(&WHITE)?;
    let mut chart = ChartBuilder::on(&area)
        .caption(format!("{} puzzles, one thread", records.len()), ("sans-serif", 20))
        .margin(20)
        .x_label_area_size(45)
        .y_label_area_size(55)
        .build_cartesian_2d((start * 0.99..end).log_scale(), 0..records.len() + 1)?;
    chart
        .configure_mesh()
        // Asking for no light lines at all makes a logarithmic axis loop for ever.
        .light_line_style(TRANSPARENT)
        .max_light_lines(1)
        .label_style(("sans-serif", 16))
        .x_label_formatter(&|&ms| {
            if ms < 999.0 { format!("{} ms", ms as f32) } else { format!("{} s", ms as f32 / 1e3) }
        })
        .x_desc("Time for one puzzle")
        .y_desc("Puzzles finished")
        .draw()?;
    for (name, mut times, colour) in [("Ninefold", ours, OURS), ("ISS", theirs, THEIRS)] {
        times.sort_by(f64::total_cmp);
        let steps = times.iter().enumerate().map(|(before, &ms)| (ms.min(end), before + 1));
        let style = colour.stroke_width(2);
        chart
            .draw_series(LineSeries::new(steps.chain([(end, times.len())]), style))?
            .label(format!("{name}: {} finished", times.len()))
            .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], style));
    }
    let mut legend = chart.configure_series_labels();
    legend.position(SeriesLabelPosition::LowerRight).label_font(("sans-serif", 16)).background_style(WHITE).draw()?;
    Ok(area.present()?)
}
