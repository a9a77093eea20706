//! Design rainfall for every cell of a grid.

use std::path::Path;

use hyeto_base::{Error, Notices, Progress};
use hyeto_grid_files::{Described, GridFiles, Space, cells_in_basin};
use hyeto_idf::grid::{
    Bands, GridInput, GridLayer, GridPlan, GridSummary, LayerHeading, checked_options,
};
use hyeto_output::{DesignWriter, ResultFiles, Sink, write_grid_map};

use crate::idf::IdfSettings;
use crate::inputs::{ratios_for, require_some};
use crate::run::{self, ReportKind, RunWriter};

/// The name of this workflow, in `run.toml` and on the command line.
pub(crate) const COMMAND: &str = "grid";

/// The result of [`grid`].
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct GridRun {
    /// The settings that repeat this run, with absolute paths and all defaults filled in.
    pub settings: IdfSettings,
    /// The cells in brief, with the warnings and notes.
    pub summary: GridSummary,
}

impl IdfSettings {
    /// Reads a settings file of [`grid`], or the `run.toml` of an earlier run of it.
    pub fn load_for_grid(path: &Path) -> Result<Self, Error> {
        run::load(path, COMMAND)
    }
}

/// Finds the design rainfall of CF-NetCDF series or annual maxima. Bands of rows stream to a folder
/// or another [`Sink`] as they are made, since a large grid may not fit in memory.
pub fn grid(
    settings: &IdfSettings,
    sink: impl Into<Sink>,
    progress: &dyn Progress,
) -> Result<GridRun, Error> {
    require_some(&settings.files)?;
    let mut settings = settings.clone();
    settings.analysis = checked_options(&settings.analysis)?;

    progress.begin("Reading", 0)?;
    let input = GridFiles::open(&settings.files, &settings.input)?;
    let in_files = |error: Error| error.in_sources(&settings.files);
    let described = describe(&input, &settings).map_err(in_files)?;
    let plan = grid_plan(described.input, &settings)?;
    let in_basin = match &settings.basin {
        Some(basin) => Some(cells_in_basin(basin, &input.space).map_err(in_files)?),
        None => None,
    };

    let writer = RunWriter::create(COMMAND, sink.into())?;
    let mut design_file = DesignWriter::create(&plan, &input.space, &writer.files)?;
    let mut notices = described.notices;
    notices.append(plan.notices());
    let (designed, recorded) = rayon::join(
        || {
            design_cells(
                &input,
                &plan,
                in_basin.as_deref(),
                &mut design_file,
                progress,
            )
        },
        || run::record_inputs(&settings, &mut notices),
    );
    designed?;
    let recorded = recorded?;
    let counts = design_file.outcomes().counts();
    counts
        .check(plan.options.years_needed(), &mut notices)
        .map_err(in_files)?;

    progress.begin("Writing", 0)?;
    design_file.finish()?;
    let mut summary = map_and_sum_up(&plan, &input.space, design_file, &writer.files, notices)?;
    let of_folder = report_and_commit(writer, &recorded, &summary, progress)?;
    summary.notices.append(of_folder);
    Ok(GridRun {
        settings: recorded,
        summary,
    })
}

/// Finds what a grid's values are, from its attributes and from a sample of them.
fn describe(input: &GridFiles, settings: &IdfSettings) -> Result<Described, Error> {
    let mut described = Described::new(&input.descriptions(), &settings.input, &settings.analysis)?;
    let rows = input.space.rows.size;
    let columns = input.space.columns.size;
    described.examine(rows, columns, |slab| input.read(slab), &settings.input)?;
    Ok(described)
}

/// Plans the work on a grid with such values. A caller that reads the grid and cuts it into
/// blocks itself, as Dask does, begins here.
#[doc(hidden)]
pub fn grid_plan(input: GridInput, settings: &IdfSettings) -> Result<GridPlan, Error> {
    let options = &settings.analysis;
    let ratios = ratios_for(options.subdaily.as_ref())?;
    GridPlan::new(input, options, ratios.as_ref(), settings.seed)
        .map_err(|error| error.in_sources(&settings.files))
}

/// Reads, designs and writes the cells, band by band. If `in_basin` is given, it tells of each cell
/// whether it keeps its depths.
fn design_cells(
    input: &GridFiles,
    plan: &GridPlan,
    in_basin: Option<&[bool]>,
    design_file: &mut DesignWriter<'_>,
    progress: &dyn Progress,
) -> Result<(), Error> {
    let bands = Bands {
        plan,
        rows: input.space.rows.size,
        columns: input.space.columns.size,
    };
    bands.design(
        |rows| input.tally(plan, rows, progress),
        |rows, mut design| {
            if let Some(in_basin) = in_basin {
                design.clip_to_basin(&in_basin[rows.start * bands.columns..]);
            }
            design_file.add(rows, &design)
        },
        progress,
    )
}

/// Reads the layers of depths back one at a time, writes each as a map, and sums the grid up.
fn map_and_sum_up(
    plan: &GridPlan,
    space: &Space,
    mut design_file: DesignWriter<'_>,
    files: &ResultFiles,
    notices: Notices,
) -> Result<GridSummary, Error> {
    let map = space.map_layout();
    let mut layers = Vec::new();
    for heading in LayerHeading::all_of(plan) {
        let depths_mm = map.north_up(&design_file.read_layer(heading.layer)?);
        write_grid_map(&heading, &depths_mm, &map, files)?;
        layers.push(GridLayer::new(heading, depths_mm));
    }
    let outcomes = design_file.outcomes();
    Ok(GridSummary::new(plan, &map, outcomes, layers, notices))
}

/// Adds `run.toml` and any report to the results, and puts them all in place.
fn report_and_commit(
    writer: RunWriter,
    settings: &IdfSettings,
    summary: &GridSummary,
    progress: &dyn Progress,
) -> Result<Notices, Error> {
    let record = writer.add_record(settings)?;
    if settings.report == ReportKind::Html {
        let cover = record.cover(&settings.input, "analysis", &summary.options)?;
        writer.add_report(&hyeto_report::grid_report(summary, &cover, progress)?)?;
    }
    writer.commit(&record)
}
