//! The usual names of the columns that are not rain.
//!
//! A "role" is what a column holds, such as the year or the latitude. A "qualifier" is a word after
//! the name that gives its unit or its compass direction.

use hyeto_table::{key_of, words};

use crate::options::Role;
use crate::vocabulary::{Terms, Topic};

/// Words that may follow the name of a latitude, separated by spaces.
const LATITUDE_QUALIFIERS: &str =
    "deg degree degrees decimal dec dd dms wgs84 wgs 84 in º n s north south ºn ºs";
/// Words that may follow the name of a longitude, separated by spaces.
const LONGITUDE_QUALIFIERS: &str =
    "deg degree degrees decimal dec dd dms wgs84 wgs 84 in º e w east west ºe ºw";
/// Words that may follow the name of an elevation, separated by spaces.
const ELEVATION_QUALIFIERS: &str = "m metres meters ft feet asl masl amsl msl a s l in";

/// Words that may stand between those for a station and for its number or name.
const LINKING_WORDS: [&str; 8] = ["of", "de", "da", "do", "du", "la", "della", "s"];

/// The Latin alphabets end with this letter.
const LAST_LATIN_LETTER: char = '\u{24f}';
/// A word of at most this many letters beside a slash may be a unit, as in `km/hr`.
const LONGEST_UNIT: usize = 2;

/// Lists the usual names of a column with this role, the least ambiguous first. Each is written as
/// a label's key is: in lower case, without accents, spaces or punctuation.
pub fn synonyms(role: Role) -> &'static [&'static str] {
    match role {
        Role::Station => &[
            "station",
            "stationid",
            "stnid",
            "id",
            "stn",
            "stationcode",
            "stationnumber",
            "stationno",
            "siteid",
            "site",
            "gaugeid",
            "gauge",
            "gageid",
            "gage",
            "code",
            "codigo",
            "estacao",
            "estacion",
            "stazione",
            "stationsid",
            "staid",
        ],
        Role::Time => &[
            "datetime",
            "timestamp",
            "dateandtime",
            "date",
            "datum",
            "fecha",
            "data",
            "tanggal",
            "dato",
            "tarih",
            "дата",
            "日期",
            "年月日",
            "日付",
            "日時",
            "年月日時",
            "날짜",
            "일시",
            "التاريخ",
            "dates",
            "time",
            "zeit",
        ],
        Role::Value => &[],
        Role::Year => &[
            "year",
            "wateryear",
            "hydrologicalyear",
            "hydroyear",
            "yr",
            "yyyy",
            "years",
            "ano",
            "anos",
            "anno",
            "annee",
            "jahr",
            "tahun",
            "jaar",
            "vuosi",
            "rok",
            "год",
            "yıl",
            "yil",
            "年",
            "年份",
            "년",
            "연도",
            "السنة",
        ],
        Role::Month => &[
            "month",
            "mon",
            "mo",
            "mm",
            "mes",
            "mese",
            "meses",
            "mois",
            "monat",
            "bulan",
            "maand",
            "manad",
            "maned",
            "kuukausi",
            "miesiac",
            "mesic",
            "месяц",
            "月",
            "月份",
            "월",
            "الشهر",
        ],
        Role::Day => &[
            "day",
            "dd",
            "dy",
            "dia",
            "giorno",
            "tgl",
            "jour",
            "tag",
            "dag",
            "paiva",
            "dzien",
            "день",
            "gun",
            "日",
            "일",
            "اليوم",
        ],
        Role::Hour => &[
            "hour", "hr", "hh", "hora", "ora", "heure", "stunde", "uhrzeit", "uur", "godzina",
            "hodina", "час", "saat", "时", "時", "시", "time", "zeit",
        ],
        Role::Minute => &["minute", "min", "minuto"],
        Role::Duration => &[
            "durationmin",
            "durationminutes",
            "durationh",
            "durationhr",
            "durationhours",
            "duration",
            "dur",
            "durata",
            "duracao",
            "duracion",
            "duree",
            "dauer",
        ],
        Role::Region => &["region", "regionid", "regiao", "regione", "cluster"],
        Role::Name => &["name", "stationname", "sitename", "nome", "nombre", "nom"],
        Role::Lat => &[
            "lat",
            "latitude",
            "latitud",
            "latitudine",
            "latdeg",
            "latitudedeg",
            "latn",
            "latituden",
            "latdd",
            "latitudey",
            "geogrbreite",
            "breite",
            "szerokosc",
            "широта",
            "enlem",
            "lintang",
            "纬度",
            "緯度",
            "위도",
        ],
        Role::Lon => &[
            "lon",
            "longitude",
            "long",
            "lng",
            "longitud",
            "longitudine",
            "londeg",
            "longitudedeg",
            "lone",
            "longitudee",
            "londd",
            "longitudex",
            "geogrlange",
            "lange",
            "dlugosc",
            "долгота",
            "boylam",
            "bujur",
            "经度",
            "経度",
            "경도",
        ],
        Role::Elevation => &[
            "elevm",
            "elev",
            "elevation",
            "elevationm",
            "altitude",
            "altitudem",
            "alt",
            "altm",
            "altitud",
            "heightm",
            "height",
            "elevft",
            "elevationft",
            "elevationfeet",
            "altitudeft",
            "hohe",
            "alti",
            "altitudine",
            "quota",
            "hoogte",
            "высота",
            "rakım",
            "海拔",
            "標高",
        ],
        Role::Zh => &[
            "zhdbz",
            "zh",
            "dbzh",
            "dbz",
            "reflectivity",
            "reflectivitydbz",
            "zdbz",
            "ref",
            "z",
        ],
        Role::Phidp | Role::Rhohv => &[],
        Role::Zdr => &[
            "zdrdb",
            "zdr",
            "differentialreflectivity",
            "differentialreflectivitydb",
        ],
        Role::Kdp => &[
            "kdpdegkm",
            "kdp",
            "kdpkm",
            "kdpdegkm1",
            "kdpkm1",
            "specificdifferentialphase",
        ],
    }
}

/// Tells whether a name is a usual one with more to it: a unit, a direction, a translation or a path.
pub(super) fn is_qualified(name: &str, role: Role) -> bool {
    has_qualifiers(name, role) || has_among_its_names(name, role)
}

/// Tells whether a heading has several names, and those that are known are of this role alone.
fn has_among_its_names(heading: &str, role: Role) -> bool {
    use Role::{Day, Hour, Minute, Month, Time, Year};
    let names = names_in(heading);
    let is_named = |role: Role| {
        let is_usual = |name: &String| synonyms(role).contains(&key_of(name).as_str());
        names
            .iter()
            .any(|name| is_usual(name) || has_qualifiers(name, role))
    };
    if !is_named(role) {
        return false;
    }
    // `Year / Month / Day` is a date, and `Rain / day` no time at all. `Time` is a name of two roles.
    let is_other_part = |other: Role| other != role && is_named(other);
    let is_clock = matches!(role, Time | Hour) && is_named(Time) && is_named(Hour);
    let terms = Terms::of(heading);
    (is_clock
        || ![Year, Month, Day, Hour, Minute]
            .into_iter()
            .any(is_other_part))
        && ![Topic::Rain, Topic::Weather, Topic::Summary]
            .into_iter()
            .any(|topic| terms.mention(topic))
}

/// Divides a heading in two languages (`年/Year`, `Datum / Date`) into its names, or gives the last
/// name of a path (`obs/place/lat`). It gives none for any other heading, such as `km/hr`.
fn names_in(heading: &str) -> Vec<String> {
    let heading = heading.split(['(', '[']).next().unwrap_or_default();
    let parts = Vec::from_iter(heading.split(['/', '|']).map(str::to_owned));
    if heading.contains(" / ") || heading.contains('|') {
        return parts;
    }
    if !heading.is_ascii() {
        let is_latin = |word: &String| word.chars().all(|letter| letter <= LAST_LATIN_LETTER);
        let (latin, others): (Vec<_>, Vec<_>) = words(heading).into_iter().partition(is_latin);
        if !latin.is_empty() && !others.is_empty() {
            return vec![latin.join(" "), others.join(" ")];
        }
    }
    match &parts[..] {
        [first, second] if first.len().min(second.len()) > LONGEST_UNIT => parts,
        [first, _, .., last] if first.len() > 2 && last.len() > LONGEST_UNIT => vec![last.clone()],
        _ => Vec::new(),
    }
}

/// Tells whether a name is a usual one followed by its unit or direction, as `Long (°W)` and
/// `dur_min` are.
fn has_qualifiers(name: &str, role: Role) -> bool {
    if matches!(role, Role::Station | Role::Name) {
        return describes_a_station(name, role);
    }
    let words = words(name);
    let Some((first, rest)) = words.split_first() else {
        return false;
    };
    if !synonyms(role).contains(&first.as_str()) {
        return false;
    }
    let qualifiers = match role {
        Role::Lat => LATITUDE_QUALIFIERS,
        Role::Lon => LONGITUDE_QUALIFIERS,
        Role::Elevation => ELEVATION_QUALIFIERS,
        // Any words may follow the name of a duration.
        Role::Duration => return true,
        _ => return false,
    };
    let is_qualifier = |word: &String| qualifiers.split(' ').any(|known| known == word);
    rest.iter().all(is_qualifier)
}

/// Tells whether a name is made of words for a station and for its number (`Num_Poste`) or, for
/// the role of the name, for its name (`NombreEstacion`).
fn describes_a_station(name: &str, role: Role) -> bool {
    let mut terms = Terms::of(name);
    terms
        .0
        .retain(|term| !LINKING_WORDS.contains(&term.as_str()));
    let (required, allowed) = match role {
        Role::Name => (Topic::Name, Topic::Name),
        _ => (Topic::Station, Topic::Identifier),
    };
    terms.mention(required) && terms.are_all_about(&[Topic::Station, allowed])
}

/// Tells whether a name is a usual one for the role, alone or with its unit or direction.
pub(super) fn is_name_of(name: &str, role: Role) -> bool {
    synonyms(role).contains(&key_of(name).as_str()) || is_qualified(name, role)
}
