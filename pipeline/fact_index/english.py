"""The English words that the matching of names needs."""

from ...smoothing.lexicon import word_set
from ..rules import english

TITLES = (english.TITLES - {"head", "chair", "miss", "lady", "editor", "manager"}) | word_set(
    "doctor reverend representative lieutenant colonel sergeant admiral mister madam pm candidate"
)
DOUBTFUL_TITLES = word_set("general major captain judge justice miss lady father bishop rabbi sheikh baron")
"""These also begin other names: General Electric, Justice Department."""
ROLES = word_set("democrat republican anchor host singer actor actress rapper billionaire")
"""Nouns that the parser takes into the name that follows them."""
ROYAL_TITLES = word_set("king queen prince princess pope emperor empress saint")
GENERATIONS = {"jr": "jr", "junior": "jr", "jnr": "jr", "sr": "sr", "senior": "sr", "snr": "sr"} | {
    numeral: numeral for numeral in word_set("ii iii iv vi vii viii ix xiv xvi")
}
HONOURS = word_set("obe mbe cbe kbe qc kc mp phd frs esq")
LEGAL_ENDINGS = english.COMPANY_SUFFIXES | word_set("incorporated limited lp llp fc afc")
TRADE_ENDINGS = word_set(
    """group holdings holding labs systems technologies industries airlines airways motor motors company
    international software entertainment communications pharmaceuticals"""
)
"""A company is known without these."""
NOT_SURNAMES = (
    english.ORGANISATION_ENDINGS
    | TRADE_ENDINGS
    | word_set(
        """city county state states province district island islands river valley street avenue road square
        airport station stadium center centre school college academy hospital museum library foundation prize
        award awards cup show act news times department ministry office administration campaign records club
        court commission service army navy force union league hotel theatre theater festival war"""
    )
)
NOT_GIVEN_NAMES = word_set(
    """north south east west northern southern eastern western central new old upper lower greater great
    little united national royal san santa sao los las el saint fort port mount lake cape hurricane storm
    real anti pro team hey hello"""
)
FAMILY_NAMES_FIRST = word_set(
    """ban chen choi deng guo hu huang jiang kim li lin liu mao moon nguyen park roh tsai wang wen wu xi xu
    yang yoon zhang zhao zhou zhu"""
)
"""Common Chinese, Korean and Vietnamese family names, which may stand before the given name."""
ABBREVIATIONS = {"st": "saint", "mt": "mount", "ft": "fort", "dept": "department", "univ": "university"}
REORDERED = word_set("department ministry")
"""The Department of Justice is the Justice Department."""

_ALIASES = """united states, us, usa, united states of america, america; united nations, un;
    united kingdom, uk, britain, great britain; soviet union, ussr; united arab emirates, uae;
    european union, eu; new york city, nyc"""
ALIASES = {
    name.replace(" ", ""): names[0].replace(" ", "")
    for names in ([name.strip() for name in group.split(",")] for group in _ALIASES.split(";"))
    for name in names
}
"""Acronyms that are too short, or too well known, for an article to spell out."""

_NICKNAMES = """abraham abe, albert al, alexander alex, alexandra alex, andrew andy, anthony tony,
    benjamin ben, bernard bernie, catherine cathy kate, charles charlie chuck, christine chris,
    christopher chris, daniel dan danny, david dave, deborah debbie, donald don, douglas doug,
    edward ed eddie ted, elizabeth liz beth betty, frederick fred, geoffrey geoff, gerald gerry jerry,
    gregory greg, jacob jake, james jim jimmy, jeffrey jeff, jennifer jen jenny, john jack johnny,
    jonathan jon, joseph joe, joshua josh, katherine kathy kate katie, kenneth ken, lawrence larry,
    margaret maggie, matthew matt, michael mike mick, mitchell mitch, nicholas nick, pamela pam,
    patricia pat, patrick pat, peter pete, philip phil, raymond ray, rebecca becky, richard dick rick,
    robert bob bobby rob, ronald ron, samuel sam, stephen steve, steven steve, susan sue, theodore ted teddy,
    thomas tom tommy, timothy tim, william bill billy"""
FORMS_OF_GIVEN_NAME: dict[str, frozenset[str]] = {}
for _forms in map(word_set, _NICKNAMES.split(",")):
    for _form in _forms:
        FORMS_OF_GIVEN_NAME[_form] = FORMS_OF_GIVEN_NAME.get(_form, _forms) | _forms
