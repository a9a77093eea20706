//! The words by which headings and titles speak of rain and of what stands beside it.
//!
//! The lists cover English, Spanish, Portuguese, French, German, Italian, Dutch, the Nordic
//! languages, Polish, Czech, Russian, Turkish, Indonesian, Chinese, Japanese, Korean and Arabic.
//! Case and accents make no difference. A "term" is a word, or a known part of a compound word:
//! `Niederschlagshöhe` has the terms `niederschlag` and `hohe`.

use std::collections::HashMap;
use std::sync::LazyLock;

use hyeto_table::words;

/// What a word speaks of. One word may have several topics.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Topic {
    /// Rain, or its depth or intensity.
    Rain,
    /// The values, in a word that may as well name a station or a sum over stations.
    Vague,
    /// Nothing by itself. Beside a word for rain it names no station.
    Companion,
    /// Whatever else a weather station or a logger measures.
    Weather,
    /// Which statistic, height or unit of such a measurement is meant.
    Qualifier,
    /// A station.
    Station,
    /// A number or a code that identifies something.
    Identifier,
    /// A name.
    Name,
    /// The quality of a value.
    Flag,
    /// Remarks in free words.
    Comment,
    /// A number of days.
    Days,
    /// The time over which a value was gathered.
    Period,
    /// Which quantity a row holds.
    Variable,
    /// A running total.
    Total,
    /// The largest or the mean of several values, or how long or when the rain fell.
    Summary,
    /// What a code may tell besides the quality: the kind of weather, or where a value comes from.
    Circumstance,
}

/// The words of each topic.
const LISTS: [(Topic, &str); 16] = [
    (
        Topic::Rain,
        "rain rainfall precip precipitation precipitations prcp prec precp pcp pcpn ppt depth depths \
         intensity intensities rr rrr rr1 rr3 rr6 rr12 rr24 rrr6 rrr12 rrr24 rainsum prectot prectotcorr chuva chuvas \
         precipitação lluvia lluvias precipitación precipitaciones pluviometría pluviosidade pluie \
         pluies pluviométrie pioggia precipitazione precipitazioni niederschlag regen neerslag \
         nederbörd nedbør regn sade sademäärä úrkoma opad opady opadu opadów srážky srážek zrážky \
         csapadék осадки осадков опади yağış hujan βροχή βροχόπτωση גשם ฝน mưa padavine padavina oborina precipitații sademed krituliai nokrišņi валеж 降水 降雨 雨量 강수 강우 \
         مطر المطر أمطار الأمطار هطول الهطول بارش بارندگی",
    ),
    (
        Topic::Vague,
        "value values val valor valeur valore wert messwert waarde värde verdi værdi arvo wartość \
         hodnota значение değer nilai 值 値 數值 数值 값 قيمة القيمة p r pr pp rf ch amount amounts amt total totals \
         tot totale sum daily hourly annual yearly max maximum maxima maximo massima ams amax peak \
         highest largest cumulative accumulated running cum tips count rate observed obs curah of \
         avg today day hour",
    ),
    (
        Topic::Companion,
        "gauge gage gauges sensor data reading measured incremental interval accum accumulation de \
         da do del di du la diaria diario horaria acumulada acumulado cantidad altura lámina \
         hauteur cumul quotidienne journalière horaire giornaliera oraria cumulata höhe menge \
         summe tages tag stunden messer som hoeveelheid dag etmaal mängd mengde døgn dygn määrä \
         suma dobowa úhrn denní сумма количество toplam günlük miktarı harian jumlah 量 日 时 時 \
         小时 時間 合計 の 량 일 시간 كمية aut level nivel niveau info 情報",
    ),
    (
        Topic::Weather,
        "temp temperature temperatura temperatur temperatuur tmax tmin tavg tmean tmed tobs t2m \
         airtc dewpoint dew humidity hum umidade humedad humidité umidità feuchte feuchtigkeit \
         wind wspd wdir gust viento vento vent vind pressure pres slp presión pressão pression \
         pressione druck druk snow snowfall snwd nieve neve neige schnee sneeuw snö snø snødybde snödjup sne lumi lumensyvyys \
         evap evaporation evaporación evaporação evapotranspiration verdunstung verdamping pet eto \
         et0 etp radiation radiación radiação rayonnement strahlung solar srad sunshine insolation \
         insolação insolación sonnenschein discharge flow streamflow runoff caudal vazão débit \
         abfluss portata battery batt battv voltage volts batería batterie lämpötila wilgotność \
         wiatr śnieg teplota vlhkost vítr sníh температура влажность ветер давление снег sıcaklık \
         nem rüzgar basınç suhu kelembaban angin 气温 気温 温度 湿度 风速 風速 气压 気圧 日照 积雪 積雪 \
         降雪 蒸发 기온 습도 풍속 기압 적설 일조 الحرارة الرطوبة الرياح الضغط",
    ),
    (
        Topic::Qualifier,
        "min minimum mean average air relative speed direction dir point c f k degc deg m s m3 pct \
         hpa v mínima máxima media moyenne mittel relativa luft lucht dauer geschwindigkeit \
         velocidad velocidade vitesse ar aire fao ground on new 平均 最高 最低 時間 평균 최고 최저 درجة",
    ),
    (
        Topic::Station,
        "station stn sta site gauge gage estação estación estació posto poste stazione messstelle stasjon \
         indicativo asema stacja stacji stanice станция станции istasyon stasiun pos wmo 站 站点 台站 区站 测站 \
         観測所 地点 지점 관측소 محطة المحطة",
    ),
    (
        Topic::Identifier,
        "id no nr num number nummer numero code cod codi codigo codice kod kode kennung identifier cd \
         indicativo index индекс номер код 号 番号 编号 번호 رقم رمز",
    ),
    (
        Topic::Name,
        "name nom usuel nome nombre naam namn navn nimi nazwa název название adı nama 名 名称 명 اسم",
    ),
    (
        Topic::Flag,
        "flag flags flg qflag mflag quality qual qlty qc qa qn qcode status valid validity validation \
         approval grade qualifier qualifiers attributes ind cd qualité calidad qualidade qualità qualität \
         kwaliteit kvalitet laatu jakość kvalita příznak качество kalite kualitas bandera grado \
         calificador aprobación consistencia validità statut kennzeichen 플래그 qc플래그 品質 质量 质控 품질 جودة الجودة",
    ),
    (
        Topic::Comment,
        "note notes comment comments remark remarks observaciones observações observação remarque \
         remarques commentaire bemerkung bemerkungen opmerking uwagi poznámka примечание keterangan \
         备注 備考 비고",
    ),
    (
        Topic::Days,
        "days ndays dapr dias jours tage giorni dagen dagar dni дней",
    ),
    (Topic::Period, "period periodo période zeitraum"),
    (
        Topic::Variable,
        "variable variables var parameter param parametro paramètre parametr element elemento \
         variável variabile grandeur grandezza messgröße measure quantity datatype параметр 要素 요소",
    ),
    (
        Topic::Total,
        "cum cumul cumulative cumulated accum accumulated running today acumulada acumulado \
         cumulata kumuliert ytd",
    ),
    (
        Topic::Summary,
        "max maximum maximo máxima massima maximale peak highest hoogste mean average avg duration \
         duur dauer durée duración duração durata form type art tipo hours indicator probability division \
         horas heures prob chance normal normals anomaly departure maks maksimum 最大 최대 최다 계속 時數 时数",
    ),
    (
        Topic::Circumstance,
        "weather wx thunder thunderstorm storm lightning hail fog frost cloud clouds wet rainy event flood holiday \
         season sensor version source origin homogeneity gewitter hagel nebel orage grêle tormenta \
         granizo niebla quelle fuente fonte 均質",
    ),
];
/// The words of one or two letters that may be a part of a compound. Any other would divide too
/// many names of places.
const SHORT_PARTS: [&str; 3] = ["id", "no", "nr"];
/// A longer word than this many bytes is not divided, since the search grows with its length.
const LONGEST_COMPOUND: usize = 40;

/// The topics of each known word.
static TOPICS: LazyLock<HashMap<String, Vec<Topic>>> = LazyLock::new(|| {
    let mut topics: HashMap<String, Vec<Topic>> = HashMap::new();
    for (topic, list) in LISTS {
        for word in words(list) {
            topics.entry(word).or_default().push(topic);
        }
    }
    topics
});

/// Tells whether a term has any of these topics.
pub(crate) fn is_about(term: &str, wanted: &[Topic]) -> bool {
    let topics = TOPICS.get(term);
    topics.is_some_and(|topics| topics.iter().any(|topic| wanted.contains(topic)))
}

/// Divides a word into known words. None if some part of it is not known.
fn parts_of(word: &str) -> Option<Vec<String>> {
    if TOPICS.contains_key(word) {
        return Some(vec![word.to_owned()]);
    }
    if word.len() > LONGEST_COMPOUND {
        return None;
    }
    // In a script without blanks a number runs into the words after it, as in `1時間降水量`.
    let letters = word.trim_start_matches(|letter: char| letter.is_ascii_digit());
    if letters.len() < word.len() && !letters.is_ascii() {
        let number = word[..word.len() - letters.len()].to_owned();
        return Some([vec![number], parts_of(letters)?].concat());
    }
    let may_be_part = |part: &str| part.len() > 2 || SHORT_PARTS.contains(&part);
    for (cut, _) in word.char_indices().rev() {
        let (first, rest) = word.split_at(cut);
        if !may_be_part(first) || !TOPICS.contains_key(first) {
            continue;
        }
        // Germanic languages join words with an s, as in `Stationsnummer`.
        for rest in [Some(rest), rest.strip_prefix('s')].into_iter().flatten() {
            if may_be_part(rest)
                && let Some(others) = parts_of(rest)
            {
                return Some([vec![first.to_owned()], others].concat());
            }
        }
    }
    None
}

/// The terms of a heading or a cell, in order.
pub(crate) struct Terms(pub Vec<String>);

impl Terms {
    /// Divides a text into terms.
    pub fn of(text: &str) -> Self {
        let divide = |word: String| parts_of(&word).unwrap_or_else(|| vec![word]);
        Self(words(text).into_iter().flat_map(divide).collect())
    }

    /// Tells whether any term has this topic.
    pub fn mention(&self, topic: Topic) -> bool {
        self.0.iter().any(|term| is_about(term, &[topic]))
    }

    /// Tells whether each term has one of these topics.
    pub fn are_all_about(&self, topics: &[Topic]) -> bool {
        self.0.iter().all(|term| is_about(term, topics))
    }

    /// Tells whether the terms speak of rain, and of nothing else.
    pub fn are_only_of_rain(&self) -> bool {
        self.mention(Topic::Rain)
            && self.are_all_about(&[Topic::Rain, Topic::Vague, Topic::Companion])
    }
}

/// Tells whether a word means rain, or its depth or intensity.
pub(super) fn is_rain_word(word: &str) -> bool {
    parts_of(word).is_some_and(|parts| Terms(parts).are_only_of_rain())
}

/// Tells whether a word means rain, or is a vague one such as "value" or "total".
pub fn is_generic_word(word: &str) -> bool {
    is_about(word, &[Topic::Vague]) || is_rain_word(word)
}

/// Tells whether a word says that values are intensities, and not depths.
pub fn is_rate_word(word: &str) -> bool {
    word.starts_with("intensi") || word == "rate" || word == "rates" || word == "rainrate"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_compound_is_divided_only_if_all_its_parts_are_known() {
        assert_eq!(Terms::of("Niederschlagshöhe").0, ["niederschlag", "hohe"]);
        assert_eq!(Terms::of("CodigoEstacion").0, ["codigo", "estacion"]);
        assert_eq!(Terms::of("Regensburg").0, ["regensburg"]);
        for name in ["日降水量", "일강수량", "Yağış", "كمية الأمطار", "Rain gauge"]
        {
            assert!(Terms::of(name).are_only_of_rain(), "{name}");
        }
    }
}
