//! Headers as agencies and portals write them are read without a setting.

use super::roles::{DAYS, rain, rain_total};
use super::*;

/// Writes a table. The pattern of its rows has `strftime`'s codes, `{r}` for the rain, `{part}` for a
/// part of it, `{dry}` for 1 on dry days, and `{t}` for a temperature.
fn table(header: &str, pattern: &str) -> String {
    let dates = jiff::civil::date(1999, 10, 1).series(jiff::Span::new().days(1));
    let mut text = format!("{header}\n");
    for (day, date) in dates.take(DAYS).enumerate() {
        let mm = rain(day, 0);
        let row = date.strftime(pattern).to_string();
        text += &row
            .replace("{r}", &mm.to_string())
            .replace("{part}", &format!("{:.1}", (mm * 0.6).floor()))
            .replace("{dry}", if mm == 0.0 { "1" } else { "0" })
            .replace("{t}", &(15 + day * 7 % 11).to_string());
        text += "\n";
    }
    text
}

/// Checks that each table gives one station with the right rain on the right days.
#[track_caller]
fn assert_read(tables: &[(&str, &str)]) {
    for (header, pattern) in tables {
        let gauges = read_with(table(header, pattern), |_| ()).expect(header);
        assert_eq!(gauges.len(), 1, "{header}");
        assert_eq!(total(&gauges[0]), rain_total(0), "{header}");
        let first_day = record(&gauges[0]).time_at(0).strftime("%F").to_string();
        assert_eq!(first_day, "1999-10-01", "{header} {pattern}");
    }
}

#[test]
fn a_heading_may_have_two_languages_or_a_path() {
    assert_read(&[
        ("年/Year,月/Month,日/Day,數值/Value", "%Y,%m,%d,{r}"),
        ("Monat / Month,Jahr / Year,Tag / Day,rain", "%m,%Y,%d,{r}"),
        (
            "date,obs/place/elevation,rain,Wind (km/hr)",
            "%F,120,{r},{t}",
        ),
    ]);
}

#[test]
fn the_parts_of_a_date_are_known_by_their_values() {
    assert_read(&[
        ("Vuosi,Kk,Pv,Sade", "%Y,%-m,%-d,{r}"),
        ("J,M,A,Pluie", "%-d,%-m,%Y,{r}"),
        ("a,b,c,rain", "%m,%d,%Y,{r}"),
        ("year,day,rain", "%Y,%j,{r}"),
    ]);
}

#[test]
fn dates_may_be_packed_into_five_to_seven_digits() {
    assert_read(&[
        ("date,rain", "%y%m%d,{r}"),
        ("date,rain", "%Y%j,{r}"),
        ("date,rain", "%y%j,{r}"),
    ]);
    assert_refused("date,rain\n200101,50\n200102,60\n200103,40\n", &["200101"]);
}

#[test]
fn codes_beside_the_rain_are_not_rain() {
    assert_read(&[
        ("date,rain (mm),rain (mm),rain (mm)", "%F,{r},{dry},8"),
        (
            "年月日,降水量(mm),降水量(mm),降水量(mm)\n,,,\n,,品質情報,均質番号",
            "%F,{r},8,1",
        ),
        ("Date,Rainfall (mm),\n,Total,Qual", "%F,{r},1"),
        ("date,prcp_amt,prcp_amt_q,prcp_amt_j", "%F,{r},1,0"),
    ]);
}

#[test]
fn the_depth_of_each_step_is_chosen_among_several_columns_of_rain() {
    assert_read(&[
        ("date,precipitation_sum (mm),rain_sum (mm)", "%F,{r},{part}"),
        ("date,1시간 최다강수량(mm),일강수량(mm)", "%F,{part},{r}"),
        ("date,rain_6h,rain_24h,temp", "%F,{part},{r},{t}"),
        ("date,Rainfall (mm),Rainfall normal (mm)", "%F,{r},{part}"),
    ]);
    assert_refused(
        table("date,rain,rain_24h,temp", "%F,{part},{r},{t}"),
        &["could be the rain"],
    );
}

#[test]
fn a_legend_gives_the_unit_after_blanks() {
    assert_read(&[(
        "T2M    Temperature at 2 Meters (C)\nPRECTOTCORR    Precipitation Corrected (mm/day)\nYEAR,DOY,T2M,PRECTOTCORR",
        "%Y,%j,{t},{r}",
    )]);
}

#[test]
fn elements_may_have_their_own_name_for_rain() {
    assert_read(&[("date,element,value", "%F,TMAX,{t}\n%F,precip,{r}")]);
}

#[test]
fn a_rate_over_less_than_the_step_may_be_a_peak() {
    for (heading, units) in [
        ("rain (mm/10min)", "mm/10min"),
        ("max rain rate (mm/h)", "mm/h"),
    ] {
        let text = table(&format!("date,{heading}"), "%F,{r}");
        assert_refused(&text, &["peaks", units]);
        assert!(read_with(&text, |options| options.units = units.parse().ok()).is_ok());
    }
    assert!(read_with(table("date,rain (mm/h)", "%F,{r}"), |_| ()).is_ok());
}

#[test]
fn hours_and_minutes_are_known_by_their_values() {
    let row = |step: usize| {
        format!(
            "2001,1,{},{},{},0.2\n",
            1 + step / 96,
            step / 4 % 24,
            step % 4 * 15
        )
    };
    let rows: String = (0..500).map(row).collect();
    let gauges = read(format!("a,b,c,d,e,rain\n{rows}"));
    assert_eq!(depths(&gauges[0]), [Some(0.2); 500]);
}

#[test]
fn an_identifier_of_each_row_is_no_station() {
    assert_read(&[("id,site,date,rain", "X%y%j,X,%F,{r}")]);
}
