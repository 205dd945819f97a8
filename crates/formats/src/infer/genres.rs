//! The genres that can be inferred: their rules, how they look, and how rules texts speak of them.

use Genre::*;
use Look::*;

/// A kind of clue, or whatever else a stretch of text is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub enum Genre {
    Houses, Fog, Aside, NotAllGiven, AllGiven, PencilMarks,
    Cage, ExtraRegion, Windoku, Clones, Diagonal, Disjoint,
    Thermo, SlowThermo, Arrow, DoubleArrow, Between, Lockout,
    Whisper, Renban, Nabner, Palindrome, RegionSum, Entropic, Modular, Parity, Zipper, SumLine,
    Difference, Ratio, Kropki, Xv, Inequality, Quadruple, Odd, Even, Maximum, Minimum, CountingCircles, Indexer,
    LittleKiller, Sandwich, XSum, Skyscraper, NumberedRoom,
    AntiKnight, AntiKing, NonConsecutive, AntiRatio, AntiSum, GlobalEntropy, GlobalModular, Flatmates,
}

/// How a genre is drawn, where several are told apart in the same way. Colours are those of the library's picture.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Look {
    /// It is not drawn, or has code of its own.
    Other,
    PlainLine(&'static [&'static str]),
    FromBulb(&'static str),
    BetweenMarks,
    /// Unless it is labelled, it stands for this number.
    Dot(&'static str, i64),
    GreyCircle,
    GreySquare,
    Shading,
    BesideLine,
}

/// The numbers that a statement of a rule may hold.
#[derive(Clone, Copy)]
pub enum Numbers {
    Among(&'static [i64]),
    /// Those that describe the grid: its sides, its boxes and its first and last digit.
    OfGrid,
    /// Any one number, which is the rule's parameter.
    One,
    Any,
}

pub struct Topic {
    pub genre: Genre,
    /// What it is called in the list of what was recognised.
    pub label: &'static str,
    pub look: Look,
    /// The library's rules that give it. Its own is the first. With none, it is true of any puzzle.
    pub rules: &'static str,
    /// Words of which one is enough to state it.
    pub names: &'static str,
    /// Otherwise a statement has a word from each of these groups, which commas divide. The first is its subject.
    pub needs: &'static str,
    /// What else it may say, beside plain words.
    pub words: &'static str,
    pub numbers: Numbers,
}

/// Words that state no rule by themselves.
pub const PLAIN: &str = "a additionally all allowed along also always an and any appear apply are as at be been being \
    both but by can cell classic clue constraint contain corresponding could digit do does each eg either etc for \
    from given grid has have here hold however ie if in include indicate inside into is it its just known like \
    likewise located may mean must need normal note number of on or ordinary placed present puzzle regular \
    represent respective rule s shall should show signify denote since so standard such sudoku tell that the their \
    them then there these they this those to two usual value variant well when whenever where whereas which while \
    whilst whose will with within would written you your nb feature some sit ( ) ,";

/// Words with which a sentence may change what the clues in other sentences mean.
pub const MODIFIERS: &str = "liar lie lying wrong wrogn false incorrect invalid truth true doubler negator halver \
    multiplier modifier schrodinger schrödinger cipher encrypted except exception ignore instead count value \
    knapp daneben toroidal torus wrap";

const NONE: Numbers = Numbers::Among(&[]);

const fn topic(
    genre: Genre,
    rules: &'static str,
    (names, needs): (&'static str, &'static str),
    numbers: Numbers,
    words: &'static str,
) -> Topic {
    Topic { genre, label: "", look: Other, rules, names, needs, words, numbers }
}

impl Topic {
    const fn called(self, label: &'static str, look: Look) -> Topic {
        Topic { label, look, ..self }
    }
}

impl Genre {
    /// Those with such a look.
    pub fn with(is_wanted: impl Fn(Look) -> bool) -> Vec<Genre> {
        TOPICS.iter().filter(|topic| is_wanted(topic.look)).map(|topic| topic.genre).collect()
    }

    /// The first of its topics, which has the widest vocabulary.
    pub fn topic(self) -> &'static Topic {
        TOPICS.iter().find(|topic| topic.genre == self).expect("each genre has a topic")
    }

    /// What a text calls its marks. A rule for the whole grid has none.
    pub fn nouns(self) -> &'static str {
        match (self, self.topic().look) {
            (_, PlainLine(_) | BetweenMarks) => "line loop route",
            (_, FromBulb(_)) => "thermo bulb",
            (Kropki, _) | (_, Dot(..)) => "dot",
            (Quadruple | CountingCircles, _) | (_, GreyCircle) => "circle",
            (_, GreySquare) => "square",
            (LittleKiller, _) | (_, BesideLine) => "outside",
            (_, Shading) => "shaded highlighted",
            (Cage, _) => "cage",
            (Arrow, _) => "arrow",
            (Xv, _) => "x v xv",
            (Inequality, _) => "inequality",
            _ => "",
        }
    }

    pub fn rule(self) -> &'static str {
        self.topic().rules.split(' ').next().unwrap_or_default()
    }
}

/// Where a text fits several, the first counts.
#[rustfmt::skip]
pub const TOPICS: &[Topic] = &[
    topic(Indexer, "row_indexer column_indexer box_indexer",
        ("index 159", "column, row, given give tell index, which where location position"), Numbers::Any,
        "shaded highlighted same box x y z c r n true similarly way act work").called("indexing cells", Shading),
    topic(Houses, "sudoku rows_and_columns", ("sudoku", "row, column distinct once"), Numbers::OfGrid,
        "box region nxn once exactly one only distinct place put fill enter write empty through bold outlined heavy \
        thick border irregular shaped jigsaw latin square set complete area block use using inclusive time occur \
        same line dashed dotted black size digit copy instance whole entire single go basic traditional follow insert most basic"),
    topic(NotAllGiven, "", ("", "not necessarily, all negative necessarily, given negative drawn"), Numbers::Among(&[1, 2, 5, 10]),
        "dot x v xv kropki possible circle domino mark sign symbol clue pair relationship line arrow potential drawn \
        quadruple square thermo cage inequality such other sum consecutive ratio odd even difference"),
    topic(AllGiven, "all_white_dots_given all_black_dots_given all_xv_given negative_rule nonconsecutive",
        ("", "dot x v xv kropki negative pair, all negative, given negative"), NONE, "possible circle mark sign symbol"),
    topic(Fog, "", ("fog", "guess guessing guesswork bifurcation"), Numbers::Among(&[3, 8, 9]),
        "war dynamic cover partially partly mostly most much completely entirely initially start begin hidden hide \
        obscure shroud place placing enter correct correctly clear reveal lift remove disperse light illuminate up away \
        around surrounding adjacent nearby area nxn region more further additional new other elsewhere somewhere some \
        part possibly potentially sometimes often progressively gradually not required necessary necessarily solve \
        solver logically information next portion section orthogonally diagonally itself one centre immediately \
        please expected become visible see under uncover only might box darkness dark cause various certain"),
    topic(Aside, "", ("", "luck fun enjoy happy thank"), NONE, "good solving solve birthday hope i"),
    topic(Aside, "", ("", "line arrow cage thermo, not, branch cross overlap share"), NONE,
        "other one another way themselves itself different same type circle"),
    topic(PencilMarks, "pencil_marks", ("pencilmark", "pencil candidate"), NONE, "mark small one only"),

    topic(Cage, "cage sum_cage", ("killer cage", "cage, sum distinct"), Numbers::One,
        "repeat equal small little top left upper corner up dashed dotted outlined area printed other permitted \
        region uppermost topmost row one hand lefthand leftmost most together exist specified listed attached associated labelled stated \
        single found enclosed surrounded line give otherwise available"),
    topic(Windoku, "windoku extra_region", ("windoku hyper", "window, distinct once"), Numbers::OfGrid,
        "nxn shaded region box area exactly").called("", Shading),
    topic(ExtraRegion, "extra_region", ("extraregion", "region area box cell, distinct once set extra, shaded colour highlighted extra grey green blue red \
        yellow orange pink purple"),
        Numbers::OfGrid, "shaded colour highlighted additional nxn exactly one complete through square form using")
        .called("extra regions", Shading),
    topic(Clones, "clone", ("clone", "area region shape, same, position arrangement"), NONE,
        "shaded exact exactly relative not rotation reflection rotated reflected colour order place other group copy")
        .called("clones", Shading),
    topic(Disjoint, "disjoint_groups", ("disjoint", "position place location spot, box region, distinct different not"),
        Numbers::OfGrid, "group set same relative nxn not occupy other another across once more than one occur same double")
        .called("disjoint groups", Other),
    topic(Diagonal, "diagonal", ("", "diagonal, distinct once different"), Numbers::OfGrid,
        "main long major line positive negative exactly one set x thin through principal drawn highlighted corner")
        .called("diagonals without repeats", Other),

    topic(SlowThermo, "slow_thermo", ("slowthermo slow", "thermo, increase decrease, same stay remain decrease"),
        NONE, "bulb end tip not start move moving away round toward equal larger than previous repeat never line read")
        .called("slow thermometers", FromBulb("blue")),
    topic(Thermo, "thermo", ("thermo", "bulb, increase"), NONE,
        "end tip strictly start begin beginning move moving away round circle toward line shape read flat adjacent \
        go up other order steadily one far outward size get larger smallest lowest")
        .called("thermometers", FromBulb("grey")),
    topic(DoubleArrow, "double_arrow", ("doublearrow", "line, circle, sum, end two between both connecting"), NONE,
        "equal same attached connected repeat other permitted up joining arrow thin")
        .called("double arrows", BetweenMarks),
    topic(Arrow, "arrow", ("arrow", "arrow, sum"), Numbers::Among(&[2, 3]),
        "circle bulb pill oval attached connected associated adjacent equal up line shaft path body stem tail base end \
        start repeat other permitted read left right top bottom down downward same originate emerge extend branch \
        multiple separately individually independently one tip head give otherwise out come coming shape single")
        .called("arrows", Other),
    topic(Lockout, "lockout_line", ("lockout", "diamond, line, between outside"), Numbers::One,
        "lie end endpoint difference least more not equal larger smaller than range strictly connected fall attached remaining thick")
        .called("lockout lines", BetweenMarks),
    topic(Between, "between_line", ("betweenline", "line, circle, between"), NONE,
        "lie strictly numerically end endpoint connected connecting attached joining join fall larger smaller than one \
        other equal repeat permitted range filled thin two").called("between lines", BetweenMarks),
    topic(Whisper, "whisper", ("whisper", "line, difference apart, least more larger minimum"), Numbers::One,
        "german dutch adjacent connected joined directly next other one another pair than equal between absolute \
        immediately touching consecutive separated thick thin light dark repeat permitted wide")
        .called("whisper lines", PlainLine(&["green"])),
    topic(Nabner, "nabner", ("nabner", "line, not nonconsecutive, consecutive nonconsecutive, anywhere regardless distinct"),
        NONE, "distinct set same position pair other one another adjacent whether equal even")
        .called("nabner lines", PlainLine(&["yellow"])),
    topic(Renban, "renban", ("renban", "line, consecutive, set order sequence run group distinct string"), NONE,
        "form make up arranged necessarily different integer consist comprise list series range random some \
        written occur possibly single individual separate unordered thick thin light dark particular wide bold collection")
        .called("renban lines", PlainLine(&["pink", "purple"])),
    topic(Palindrome, "palindrome", ("palindrome", "line, same, backward direction end way"), NONE,
        "read forward form sequence string order whether one other reverse back single centre equidistant distance equal")
        .called("palindromes", PlainLine(&["grey"])),
    topic(Zipper, "zipper", ("zipper", "line, sum, centre, distance equidistant"), NONE,
        "equal same pair away odd even length up opposite side spot dot different far circle repeat permitted")
        .called("zipper lines", PlainLine(&["lavender"])),
    topic(RegionSum, "region_sum_line", ("regionsum", "line, sum, box region segment, same equal"), NONE,
        "nxn border boundary divide split cut break separate separately segment section part portion piece pass passes \
        through visit enter cross crosses n different individual particular single multiple time up other one another \
        repeat vary between necessarily determined deduced solver occupy go goes more than some edge light dark \
        least constant across thick thin wide exit new count re once entry")
        .called("region sum lines", PlainLine(&["blue"])),
    topic(RegionSum, "region_sum_line", ("", "line, border boundary, divide split cut, segment section"), NONE,
        "nxn box region thick thin wide"),
    topic(Entropic, "entropic_line", ("entropic", "line, low, high"), Numbers::Any,
        "centre medium mid one set group run sequence sequential consecutive adjacent contiguous segment string \
        connected exactly order 123 repeat other permitted class").called("entropic lines", PlainLine(&["peach"])),
    topic(Entropic, "entropic_line", ("", "line, 123, 456, 789"), Numbers::Any,
        "one set group run sequence sequential consecutive adjacent contiguous connected exactly"),
    topic(Modular, "modular_line", ("modular", "line, remainder residue 147"), Numbers::Any,
        "one set group run sequence sequential consecutive adjacent contiguous segment string connected exactly \
        different divided complete order class following repeat permitted")
        .called("modular lines", PlainLine(&["teal"])),
    topic(Parity, "modular_line", ("", "line, odd parity, even parity"), NONE,
        "even adjacent between different one alternate alternating opposite difference pair consist repeat permitted")
        .called("lines that alternate odd and even", PlainLine(&[])),
    topic(SumLine, "sum_line", ("", "line, sum, segment group string, divide split broken overlap consist"),
        Numbers::One, "one more contiguous adjacent connected consecutive not repeat other permitted exactly part up \
        freely").called("lines cut into equal sums", PlainLine(&[])),

    topic(Difference, "white_dot", ("", "dot circle, consecutive difference"), Numbers::One,
        "kropki one separate join connect between adjacent pair small side linked edge other exactly mark share \
        orthogonally apart larger smaller than give touch").called("difference dots", Dot("white", 1)),
    topic(Ratio, "black_dot", ("", "dot circle, ratio double half"), Numbers::Any,
        "kropki one separate join connect between adjacent pair small side linked edge other exactly mark share \
        orthogonally time large big another relationship factor touch").called("ratio dots", Dot("black", 2)),
    topic(Kropki, "white_dot black_dot", ("kropki", "kropki"), NONE, "dot pair"),
    topic(Xv, "xv", ("xv", "x v, sum, 5 10"), Numbers::Among(&[5, 10]),
        "separate join connect between adjacent pair domino up side linked symbol sign mark letter edge together \
        orthogonally roman numeral equal").called("Xs and Vs", Other),
    topic(Inequality, "greater_than", ("inequality", "sign symbol chevron, point, smaller"), NONE,
        "toward larger than between adjacent separate sit one").called("inequality signs", Other),
    topic(CountingCircles, "counting_circles", ("countingcircle", "circle, many count time, many count number"),
        NONE, "how exactly itself same total sum occur give anywhere say rule arrow").called("counting circles", Other),
    topic(Quadruple, "quadruple", ("quadruple", "circle, surround around touch adjacent overlap, 4 least appear placed"),
        Numbers::Among(&[4]), "once one somewhere 2x2 square corner large big small intersection immediately time many \
        double order copy among found area").called("quadruples", Other),
    topic(Odd, "odd", ("", "circle dot, odd"), Numbers::Among(&[1, 3, 5, 7, 9]),
        "shaded filled solid large mark opaque only parity background without line unattached")
        .called("odd cells", GreyCircle),
    topic(Even, "even", ("", "square, even"), Numbers::Among(&[2, 4, 6, 8]),
        "shaded filled solid large mark opaque only parity background").called("even cells", GreySquare),
    topic(Maximum, "maximum", ("fortress maximum", "adjacent surrounding, larger, than"), Numbers::Among(&[4]),
        "shaded unshaded not orthogonally orthogonal arrow chevron point outward out facing horizontally vertically \
        square edge share").called("maximum cells", Shading),
    topic(Minimum, "minimum", ("minimum", "adjacent surrounding, smaller, than"), Numbers::Among(&[4]),
        "shaded unshaded not orthogonally orthogonal arrow chevron point inward facing horizontally vertically square \
        edge share").called("minimum cells", Shading),

    topic(LittleKiller, "little_killer", ("littlekiller", "diagonal, sum"), NONE,
        "outside arrow point direction repeat other permitted give up equal small next attached specified otherwise path cage")
        .called("little killers", Other),
    topic(Sandwich, "sandwich", ("sandwich", "outside, sum, between, row column"), Numbers::OfGrid,
        "lie give equal up position not smallest largest lowest highest excluding crust relevant strictly arrow")
        .called("sandwich sums", BesideLine),
    topic(XSum, "x_sum", ("xsum", "outside, sum, first, x n"), NONE,
        "row column direction side give equal seen see closest nearest adjacent next edge start count look read \
        position encountered that up itself 1st").called("X-sums", BesideLine),
    topic(Skyscraper, "skyscraper", ("skyscraper", "outside, building, seen see visible"), NONE,
        "height row column direction how many taller larger smaller shorter block hide obscure behind view look \
        position point vantage side give count one").called("skyscrapers", BesideLine),
    topic(NumberedRoom, "numbered_room", ("numberedroom", "outside, nth xth, first"), NONE,
        "n x row column direction position look side seen closest nearest give equal 1st put")
        .called("numbered rooms", BesideLine),

    topic(AntiKnight, "anti_knight", ("antiknight", "knight, distinct different not"), NONE,
        "chess move apart away separate single one other another same equal see game king share itself only")
        .called("anti-knight", Other),
    topic(AntiKing, "anti_king", ("antiking", "king, distinct different not"), NONE,
        "chess move apart away separate single one other another same equal see touch diagonally adjacent even game itself only")
        .called("anti-king", Other),
    topic(NonConsecutive, "nonconsecutive all_white_dots_given",
        ("", "adjacent edge touch connected, not nonconsecutive, consecutive nonconsecutive"), NONE,
        "orthogonally orthogonal share horizontally vertically other one another pair")
        .called("no unmarked consecutive neighbours", Other),
    topic(NonConsecutive, "nonconsecutive all_white_dots_given", ("nonconsecutive", "nonconsecutive"), NONE, ""),
    topic(AntiRatio, "all_black_dots_given", ("", "adjacent edge, not anti, ratio"), Numbers::Among(&[1, 2]),
        "orthogonally orthogonal share pair").called("no unmarked neighbours in the ratio 1:2", Other),
    topic(AntiSum, "negative_rule all_xv_given", ("", "adjacent domino edge connected, not, sum"), Numbers::Any,
        "orthogonally orthogonal share up pair anywhere").called("totals that neighbours never have", Other),
    topic(GlobalEntropy, "global_entropy", ("globalentropy", "2x2, low, high"), Numbers::Any,
        "entropic global centre medium mid one least square area block region box group set")
        .called("global entropy", Other),
    topic(GlobalModular, "global_modular", ("", "2x2, modular remainder 147"), Numbers::Any,
        "global one least square area block region box group set").called("global modular blocks", Other),
    topic(Flatmates, "dutch_flatmates", ("flatmate", "5, 1, 9, above, below"), Numbers::Among(&[1, 5, 9]),
        "dutch flat live directly immediately not one least").called("Dutch flatmates", Other),
];
