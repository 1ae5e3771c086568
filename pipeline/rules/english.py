"""The English words that the rules know. Verbs and nouns are given as lemmas."""

from ...eg import Stance
from ...smoothing.lexicon import word_set


def _each(words: str, stance: Stance) -> dict[str, Stance]:
    return dict.fromkeys(words.split(), stance)


# Negation

NEGATIVE_ADVERBS = word_set("not n't nt never nor neither nowhere")
NEAR_MISSES = word_set("almost nearly")
NOT_NEGATING = word_set("only just merely simply")
"""After "not", these make the sentence affirm."""
NEGATIVE_DETERMINERS = word_set("no neither zero")
NEGATIVE_PRONOUNS = word_set("none nobody nothing neither noone")
ANYONE_OR_NOBODY = NEGATIVE_PRONOUNS | word_set("any anyone anybody anything anywhere nowhere who whoever")
NEGATIVE_PHRASES = (["in", "no", "way"], ["by", "no", "means"], ["at", "no", "time"], ["at", "no", "point"])
SCARCE = word_set("few little")
NEGATIVE_MARKERS = word_set("without instead rather")

# Modality

MODALS: dict[str, Stance] = {
    **_each("will shall 'll wo sha", "future"),
    **_each("may might can could ca", "possible"),
    **_each("would 'd", "conditional"),
    **_each("should must ought need", "intended"),
}
ABILITY_MODALS = word_set("can could ca")
"""What one cannot do, one does not do."""
HEDGES: dict[str, Stance] = {
    **_each("probably possibly perhaps maybe likely potentially presumably conceivably unlikely", "possible"),
    **_each("hardly scarcely rarely seldom hopefully seemingly", "possible"),
    **_each("allegedly supposedly purportedly ostensibly", "claimed"),
}
FUTURE_TIMES = word_set("next tomorrow upcoming coming")
PROPOSALS = word_set("proposal plan bill scenario draft")
"""What happens "under" one of these has not happened yet."""
CONDITIONS = word_set("if unless whether provided providing assuming supposing lest whenever case")
TEMPORAL_MARKERS = word_set("when once after before until till soon long")
WH_WORDS = word_set("who whom whose what which when where why how whether")
RELATIVE_PRONOUNS = word_set("who whom which that")

# Verbs and adjectives that govern an infinitive or a gerund. Each has what its truth says of the complement
# (True: it happens, False: it does not), then what its falsehood says. None says nothing.
IMPLICATIVES: dict[str, tuple[bool | None, bool | None]] = {
    **dict.fromkeys(word_set("manage dare bother happen succeed able get"), (True, False)),
    **dict.fromkeys(word_set("fail neglect forget unable omit"), (False, True)),
    **dict.fromkeys(
        word_set(
            """force compel cause make help let begin start continue keep resume finish proceed
            persuade convince induce lead prompt enable admit confess acknowledge recall remember
            regret enjoy end spend catch convict see hear watch witness first last only second
            latest guilty proud glad"""
        ),
        (True, None),
    ),
    **dict.fromkeys(word_set("refuse decline avoid escape refrain"), (False, None)),
    **dict.fromkeys(word_set("stop cease quit"), (False, True)),
}
ESTABLISHED = word_set("know find show prove report confirm reveal use")
"""In the passive these state their infinitive: "is known to cause", "is used to treat"."""
PREVENTING = word_set("stop prevent block bar ban keep prohibit forbid preclude restrain deter dissuade")
"""With "from", these deny the gerund."""
JUDGING = word_set("praise thank criticise criticize condemn fine punish jail sentence apologise apologize")
"""With "for", these take the gerund for granted."""
ACCUSING = word_set("accuse suspect allege charge blame sue arrest indict deny claim say believe think")
OBJECT_CONTROL = word_set(
    """force compel ask urge order tell allow permit require persuade convince encourage invite
    instruct enable help push press pressure lead cause prompt want expect advise warn get induce need"""
)
"""The object of these verbs performs their infinitive."""
UNDERTAKINGS = word_set(
    """plan attempt effort bid offer decision intention proposal agreement deal promise pledge vow
    failure refusal ability right chance opportunity power desire hope talk negotiation"""
)
"""Whoever has or makes one of these is the subject of its infinitive."""
FACTUAL_MARKERS = word_set("by after while since despite upon when before besides through although though")

# Reported speech

SPEAKING = word_set(
    """say tell announce confirm report add note state write tweet post explain testify declare
    continue reply respond recall observe stress emphasise emphasize insist comment remark disclose
    admit concede acknowledge mention point inform complain boast conclude rule maintain reiterate"""
)
KNOWING = word_set(
    """know learn discover find show reveal realise realize notice prove demonstrate remember forget
    regret establish determine see true clear evident obvious aware fact news announcement
    revelation confirmation"""
)
CONTENT_NOUNS = word_set(
    """claim allegation accusation rumour rumor speculation fear concern worry idea notion belief
    theory suggestion hope possibility chance risk suspicion assertion argument report evidence sign
    indication expectation assumption doubt charge myth lie warning threat demand promise prediction
    perception impression proof likelihood condition requirement view sense statement denial
    guarantee assurance"""
)
"""A clause after these gives their content, and is not about them."""
TRUTH_VALUES = {"true": True, "false": False, "untrue": False}
SUPPOSING = word_set("think believe expect seem appear suppose likely possible")
"""Their negation belongs to their complement: who does not think that X, thinks that not X."""
TAKING_CLAUSES = (
    SPEAKING
    | KNOWING
    | ACCUSING
    | SUPPOSING
    | word_set("hope fear wish doubt suggest argue feel warn assume mean ensure imagine guess bet agree hear")
    | word_set("predict estimate indicate assert contend worry swear reckon figure speculate imply wonder")
)
DEMANDING = word_set("insist rule")
"""These report a fact, but with a subjunctive they give an order: "insisted that he pay"."""
DISCREDITING = word_set("falsely wrongly incorrectly erroneously mistakenly jokingly")
FAILURES = word_set("failure refusal inability")
ORDINALS = word_set("first second third last latest only youngest oldest")
"""Whoever is the first to do a thing does it."""

# Nouns

TITLES = word_set(
    """mr mrs ms miss dr prof sir dame lord lady rev sen rep gov gen lt col capt sgt president senator
    governor minister secretary chancellor chairman chairwoman chair ceo cfo chief director mayor
    speaker spokesman spokeswoman spokesperson ambassador premier professor coach congressman
    congresswoman leader commissioner founder manager editor attorney head"""
)
RANKS = word_set("first second special senior junior acting interim associate assistant honorary supreme")
"""Before a title these are part of it, capitals and all: "Special Counsel" is no counsel of Special."""
OFFICES_OF_STATE = word_set("president minister chancellor premier leader king queen ambassador")
"""The French president is the president of France, but a French engineer is not France's."""
PORTFOLIOS = word_set(
    """home foreign prime vice deputy chief finance defence defense health education trade interior energy
    economics economy justice transport agriculture industry culture environment oil information"""
)
"""Capitalised before a title, these are a part of it, and not the holder's employer."""
HONORIFICS = {
    **dict.fromkeys(["mr", "sir", "lord"], "he"),
    **dict.fromkeys(["mrs", "ms", "miss", "dame"], "she"),
}
FORMS_OF_ADDRESS = frozenset([*HONORIFICS, "dr", "rev"])
"""Before a name these do not say what its bearer is: a Dr may be a chemist or a minister."""
FULL_TITLES = {
    "sen": "senator", "rep": "representative", "gov": "governor", "gen": "general", "prof": "professor",
    "lt": "lieutenant", "col": "colonel", "capt": "captain", "sgt": "sergeant", "dr": "doctor",
}  # fmt: skip
SMALL_WORDS = word_set("a an the of for in on to and or at with from by")
SMALL_IN_TITLES = SMALL_WORDS | word_set("vs v n o up out off down de del du el la le les et en y des un une")
STYLES = word_set("reverend venerable honourable honorable hon general major admiral brigadier marshal")
"""Like titles, these stand before a name and are no part of it."""
OCCUPATIONS = word_set(
    "player forward back guard keeper model star general official figure head chair author engineer coach"
)
"""WordNet's commonest senses of these are not all people, but a name that is one of them is a person's."""
WORKS = word_set(
    """novel novella book memoir story poem essay play opera musical ballet film movie documentary sitcom
    series show programme program episode album single song track ep lp game comic manga painting drama comedy
    thriller anthology biography autobiography soundtrack miniseries newscast anime cartoon"""
)
_MADE = """write written, publish published, release released, record recorded, direct directed,
    compose composed, produce produced, paint painted, author authored, pen penned, make made, create created,
    film filmed, issue issued, air aired, broadcast broadcast, edit edited, illustrate illustrated"""
MAKING = {pair.split()[0]: pair.split()[1] for pair in _MADE.split(",")}
"""The verbs by which a work comes out, each with its participle."""
BROADCASTS = word_set("series show sitcom programme program drama miniseries newscast documentary")
BODIES = word_set(
    """band duo trio quartet quintet orchestra company firm club team manufacturer automaker airline label
    publisher retailer newspaper magazine conglomerate"""
)
ROLES_OF_BODIES = word_set(
    """producer maker member leader partner supplier exporter importer owner customer operator provider
    developer distributor buyer seller winner ally rival competitor subsidiary affiliate parent host
    shareholder investor lender carrier sponsor contributor signatory favourite favorite giant"""
)
"""WordNet calls these people, but a firm or a country is as often meant."""
MUNICIPALITIES = word_set("city town village municipality commune borough hamlet parish township state")
"""The city of Oslo is Oslo."""
SETTLEMENTS = (MUNICIPALITIES - {"state"}) | word_set(
    """suburb district county province region island river lake mountain neighbourhood neighborhood port
    school college university hospital museum stadium airport station hotel church castle park"""
)
SELECTING = ORDINALS | word_set("capital main chief principal home current")
"""With these, "the city of X" is a city that X has."""
DWELLINGS = word_set("home house apartment flat residence estate farm clinic hospice prison villa")
OFFICES_OF_PLACE = word_set("mayor capital suburb native outskirt")
KIN = word_set(
    "son daughter child father mother brother sister wife husband widow nephew niece uncle aunt grandson"
)
TRAVELLERS = word_set("importer buyer exile defector fugitive deserter survivor graduate")
"""What these are "from" need not be their home."""
OF_A_SUBJECT = word_set(
    """teacher professor lecturer tutor student scholar translator interpreter speaker expert specialist
    major language literature history studies correspondent analyst fan supporter ally agent spy
    coach manager champion"""
)
"""An adjective of nationality before these may say what they deal with, and not where they come from."""
NAME_NOUNS = word_set("name pseudonym nickname alias")
USUALLY = word_set("better best professionally commonly popularly usually simply mononymously")
COMPETING = word_set("beat defeat lose play draw thrash host")
STAYING = word_set("live stay study work teach meet hold kill arrest speak perform record film open")
"""Who does one of these at a house does it in the house's town."""
LIFE_EVENTS = word_set("bear die raise bury educate found form establish base headquarter locate")
"""A place that follows one of these is where it happened, whatever noun stands between."""
PARTITIVES = word_set(
    """some many most all each both several any much few lot number dozen hundred thousand million
    billion couple handful majority plenty one half none neither either rest percent pct % kind sort
    type amount quantity variety series ton tonne"""
)
ROLE_CHANGING = word_set(
    """former ex late future would-be onetime vice deputy assistant acting interim prime chief foreign
    fake false presidential honorary"""
)
"""A former mayor is no mayor, so these stay in the predicate."""
FORMER = word_set("former ex onetime")
UNREAL_ADJECTIVES: dict[str, Stance] = {
    **_each("planned proposed pending intended attempted failed aborted abandoned abortive", "intended"),
    **_each("unsuccessful cancelled canceled blocked threatened scheduled promised desired", "intended"),
    **_each("possible potential likely probable prospective eventual hypothetical any", "possible"),
    **_each("future upcoming forthcoming imminent impending expected next", "future"),
    **_each("alleged supposed purported rumoured rumored suspected so-called", "claimed"),
}
UNREALISING = word_set(
    """cancel prevent block stop halt avert avoid abandon scrap postpone delay deny oppose reject veto
    bar ban forbid thwart foil plan propose consider seek want urge demand expect predict fear
    threaten discuss negotiate approve clear await allege rule call drop suspend derail fund finance
    prepare schedule pull withdraw"""
)
"""An event noun that is the object of one of these need not have happened."""
FOUNDERING = word_set(
    """fail collapse fall stall founder face await need depend require hinge subject conditional dependent
    contingent likely unlikely uncertain imminent due dead"""
)
"""Nor need one that is the subject of one of these verbs or adjectives."""
NOT_EVENTS = word_set(
    """way view position policy record role interest line point report statement account list version
    share part form picture history sense experience office service board base lead power right case
    issue order"""
)
"""WordNet derives these from verbs, but "her view of X" does not say that she views X."""
PASSIVE_EVENTS = word_set(
    "defeat arrest election appointment nomination murder killing assassination release removal conviction"
)
"""The owner of one of these, with no "of" to follow, is the one to whom it happened."""
AGENT_TYPES = word_set("person people organization government government_agency military location")
OBJECT_PREPOSITIONS = {
    **dict.fromkeys(["attack", "assault", "raid", "ban", "influence", "impact"], "on"),
    **dict.fromkeys(["visit", "challenge", "threat", "damage"], "to"),
    **dict.fromkeys(["support", "praise", "demand", "request"], "for"),
}
"""An attack on X attacks X."""
EVENT_PREPOSITIONS = word_set("with against to into from on over for in")
MORE_NOMINALISATIONS = {
    "sale": "sell", "loss": "lose", "takeover": "take over", "buyout": "buy out", "merger": "merge",
    "meeting": "meet", "trip": "travel", "flight": "fly", "victory": "win", "ownership": "own",
    "arrival": "arrive", "departure": "depart", "criticism": "criticize", "talk": "talk",
    "annexation": "annex", "conquest": "conquer", "recognition": "recognize", "suspension": "suspend",
    "sponsorship": "sponsor", "ouster": "oust", "launch": "launch",
}  # fmt: skip
"""Those that the table from WordNet lacks, or leads to another verb."""

# Verbs

INTRANSITIVE = word_set("come go sit stand wait rise fall live die arrive return try stop work look talk")
CIRCUMSTANCES = word_set("way time reason moment place day year fact extent")
"""In "the way he spoke" the noun is not the verb's object."""
GERUND_TAKING = word_set("admit deny consider")
LINKING = word_set("be become remain stay")
NAMING = word_set("name elect appoint call consider declare make crown dub vote nominate")
REGARDING = word_set("view regard see describe treat portray cast characterize characterise depict perceive")
"""With "as", these say nothing of their object alone."""
CAUSING = word_set("prompt cause lead allow enable get want expect need require")
"""Nor do these with an infinitive: who wants Ada to leave does not want Ada."""
DITRANSITIVE = word_set(
    """give grant award offer send sell lend pay hand show teach tell bring owe promise deny leave pass feed
    assign serve read write mail ship deal accord"""
)
TRANSFERRING = word_set(
    """sell buy purchase acquire export import send ship deliver supply transfer lend borrow donate pay
    receive obtain inherit steal seize"""
)
"""Who sells a thing to X sells to X, whereas who gives birth to X does not give to X."""
ASIDES = word_set(
    "according including like unlike despite than except besides amid per such given regarding instead"
)
DIRECTIONS = word_set("forward together apart aside ahead behind")
"""Straight after a verb, these change its meaning as a particle does."""
PLACING = word_set("in at on near inside within across throughout from")
CONNECTIVES = word_set("also too however though then yet still so just even only either thus therefore now")
VERBAL_PREPOSITIONS = word_set("using including regarding concerning following according citing")
"""The noun before one of these is seldom the one that does it: "mended the chart using a ruler"."""
CIRCUMSTANTIAL = word_set("after before following because due since until during through")
"""Prepositions whose phrase says nothing of the verb that it hangs from."""

PRONOUNS = {
    **dict.fromkeys(["he", "him", "his", "himself"], "he"),
    **dict.fromkeys(["she", "her", "herself"], "she"),
    **dict.fromkeys(["it", "its", "itself"], "it"),
    **dict.fromkeys(["they", "them", "their", "themselves"], "they"),
    **dict.fromkeys(["i", "me", "my"], "i"),
}
MONTHS = word_set(
    """january february march april may june july august september october november december jan feb mar apr
    jun jul aug sep sept oct nov dec jan. feb. mar. apr. jun. jul. aug. sep. sept. oct. nov. dec."""
)
TIME_WORDS = word_set(
    """monday tuesday wednesday thursday friday saturday sunday january february april june july
    september october november december yesterday today tomorrow tonight ago"""
)
_PLACES_WITH_AND = """antigua and barbuda, bosnia and herzegovina, trinidad and tobago, kitts and nevis,
    vincent and the grenadines, tome and principe, tomé and príncipe, turks and caicos, wallis and futuna,
    pierre and miquelon, jammu and kashmir, newfoundland and labrador, andaman and nicobar"""
PLACES_WITH_AND = {place.split()[0]: place.split()[1:] for place in _PLACES_WITH_AND.split(",")}
NAME_PARTICLES = word_set("von van der den de da di del della du dos la le bin ibn")
PLACE_PARTICLES = word_set("of upon am im an sur en y e do das los las del ter ten af al el")
COMPANY_SUFFIXES = word_set("inc corp corporation co ltd plc llc ag sa nv gmbh")
_SET_PHRASES = """in fact, in addition, for example, for instance, of course, in general, in particular,
    at least, at all, in part, in turn, as result, in order, at last, at first, in short, in effect, for now,
    at time, at times, at point, on hand, in case, in way, by contrast, in contrast, after all, at once,
    on average, in meantime, at moment, for time, on behalf, in terms, on board, in response, in return,
    in total, in principle, in essence, in reality, for part, in words, on whole, as whole, to extent"""
SET_PHRASES = frozenset(tuple(phrase.split()) for phrase in _SET_PHRASES.split(","))
BUSINESS_ENDINGS = COMPANY_SUFFIXES | word_set(
    "holdings systems technologies industries airlines airways motors foods drinks logistics pharmaceuticals"
)
CLUB_ENDINGS = word_set("united rovers wanderers")
"""A club goes by these alone. Not "Rangers" or "Athletic", each of which is also some club's whole name."""
ORGANISATION_ENDINGS = (BUSINESS_ENDINGS | CLUB_ENDINGS) | word_set(
    """group labs bank company partners international university institute party committee council
    association agency fc rangers athletic media publishing software energy"""
)
COURTS = word_set("court courts tribunal bailey")
JUDGING = word_set("convict acquit clear sentence jail imprison fine try")
GENDERED_NOUNS = {
    **dict.fromkeys(word_set("man boy father son brother husband king spokesman chairman congressman"), "he"),
    **dict.fromkeys(word_set("woman girl mother daughter sister wife queen spokeswoman chairwoman"), "she"),
}
IMPERSONAL = word_set("be seem appear take look sound feel become remain turn matter happen mean come make")
"""The "it" before these verbs is seldom anything that the article has named."""
VAGUE = word_set("one other others many some most more much few several both all each same such")
